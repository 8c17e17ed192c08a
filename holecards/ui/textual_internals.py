"""Every use of a name that Textual keeps private. Check this file when Textual is upgraded."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rich.console import Console, RenderableType
from rich.control import Control
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS as XTERM_KEYS
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._keyboard_protocol import FUNCTIONAL_KEYS as NUMBERED_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers._writer_thread import WriterThread
from textual.keys import _character_to_key as key_for_character
from textual.notifications import Notification
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as SystemDriver
else:
    from textual.drivers.linux_driver import LinuxDriver as SystemDriver

__all__ = [
    "NUMBERED_KEYS",
    "XTERM_KEYS",
    "MendedApp",
    "OpenDriver",
    "WriterThread",
    "XTermParser",
    "forget_rendered_lines",
    "key_for_character",
    "showing_notices",
    "terminal_is_behind",
]


class MendedApp(App[None], inherit_bindings=False):
    crash: BaseException | None = None

    def _fatal_error(self) -> None:
        """Keeps the error. Textual would print every local variable, hidden hands included."""
        self.crash = self._exception
        self.panic()

    def __init__(self) -> None:
        super().__init__()
        self.sent_rows: dict[int, str] = {}  # clear it when the terminal may have lost its picture

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate | LayoutUpdate):
            renderable = _ThriftyUpdate(renderable, self.sent_rows)
        super()._display(screen, renderable)


class _ThriftyUpdate(ChopsUpdate):
    """Textual sends a new screen three times, and a change from its widget's left edge on."""

    def __init__(self, update: ChopsUpdate | LayoutUpdate, sent_rows: dict[int, str]) -> None:
        self._update, self._sent = update, sent_rows

    def render_segments(self, console: Console) -> str:
        rows: dict[int, str] = defaultdict(str)
        for x, y, strip in self._stretches():
            rows[y] += Control.move_to(x, y).segment.text + strip.render(console)
        news = "".join([row for y, row in rows.items() if row != self._sent.get(y)])
        self._sent.update(rows)
        return news

    def _stretches(self) -> Iterator[tuple[int, int, Strip]]:
        update = self._update
        if isinstance(update, LayoutUpdate):
            for y, strips in enumerate(update.strips, start=update.region.y):
                x = update.region.x
                for strip in strips:
                    yield x, y, strip
                    x += strip.cell_length
            return
        for y, first, last in update.spans:
            chops = zip(update.chops[y].items(), update.chop_ends[y], strict=False)
            for (x, chop), end in chops:
                if chop is not None and (start := max(x, first)) < (stop := min(end, last)):
                    yield start, y, chop.crop(start - x, stop - x)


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
