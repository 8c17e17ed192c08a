"""What a POSIX shell and locale would have seen to."""

import glob
import io
import os
import sys
from collections.abc import Sequence


def expanded(arguments: Sequence[str]) -> list[str]:
    """With `~` and wildcards replaced. A pattern that matches nothing stays as it is."""
    found = []
    for argument in map(os.path.expanduser, arguments):
        is_pattern = "*" in argument or "?" in argument
        pattern = argument.replace("[", "[[]")  # a bracket is a letter like any other there
        found += (is_pattern and sorted(glob.glob(pattern))) or [argument]  # noqa: PTH207
    return found


def use_utf8_for_files() -> None:
    """A file or a pipe would get the system's code page, which lacks the suits and many names."""
    for stream in () if os.environ.get("PYTHONIOENCODING") else (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
