"""The terminal that the game is drawn on. Asking about it does not load Textual."""

import os
import shutil
import sys
from contextlib import suppress
from typing import TextIO


def drawn_stream() -> TextIO | None:
    """Textual chooses it."""
    return sys.__stdout__ if sys.platform == "win32" else sys.__stderr__


def terminal_size() -> tuple[int, int]:
    """COLUMNS and LINES are often left over, so they count only if the terminal does not say."""
    with suppress(OSError, ValueError):
        if (stream := drawn_stream()) and all(size := os.get_terminal_size(stream.fileno())):
            return size.columns, size.lines
    columns, lines = shutil.get_terminal_size()
    return columns, lines
