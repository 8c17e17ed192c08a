"""Every use of a name that Textual keeps private. Check this file when Textual is upgraded."""

import sys
from typing import Any

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS as XTERM_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS as NUMBERED_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers._writer_thread import WriterThread
from textual.keys import _character_to_key as key_for_character
from textual.notifications import Notification
from textual.widget import Widget

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as SystemDriver
else:
    from textual.drivers.linux_driver import LinuxDriver as SystemDriver

__all__ = [
    "NUMBERED_KEYS",
    "XTERM_KEYS",
    "CrashKeepingApp",
    "OpenDriver",
    "WriterThread",
    "XTermParser",
    "forget_rendered_lines",
    "key_for_character",
    "showing_notices",
    "terminal_is_behind",
]


class CrashKeepingApp(App[None], inherit_bindings=False):
    """Keeps the error. Textual would print every local variable, hidden hands included."""

    crash: BaseException | None = None

    def _fatal_error(self) -> None:
        self.crash = self._exception
        self.panic()


def showing_notices(app: App[Any]) -> list[Notification]:
    return list(app._notifications)


def terminal_is_behind(app: App[object]) -> bool:
    """Whether earlier frames are still waiting to be written."""
    writer = getattr(app._driver, "_writer_thread", None)
    return writer is not None and not writer._queue.empty()


class OpenDriver(SystemDriver):
    """Textual's driver, with the terminal's size left to a subclass."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._size = self.terminal_size()

    def terminal_size(self) -> tuple[int, int]:
        raise NotImplementedError

    def _get_terminal_size(self) -> tuple[int, int]:
        return self.terminal_size()

    def _run_input_thread(self) -> None:
        """Textual would catch a crash, print it, and exit with status 0."""
        if sys.platform != "win32":
            self.run_input_thread()


def forget_rendered_lines(widget: Widget) -> None:
    """Textual keeps those of its last thousand widgets, which adds up over a night of watching."""
    widget._styles_cache.clear()
