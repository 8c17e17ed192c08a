"""A terminal at the far end of a connection, and Textual's driver for it."""

import asyncio
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterator
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from holecards.ui.terminal.parser import InputParser
from holecards.ui.terminal.splitter import ESCAPE_SECONDS, SEQUENCE_SECONDS

# The second screen, clicks but not the mouse's every movement, and bracketed pastes.
_MODES = (1049, 1000, 1006, 2004)
# With those, no cursor and no wrapping.
PREPARE = "".join(f"\x1b[?{mode}h" for mode in _MODES) + "\x1b[?25l\x1b[?7l"
RESTORE = "\x1b[0m\x1b[?7h" + "".join(f"\x1b[?{mode}l" for mode in _MODES[::-1]) + "\x1b[?25h"


class RemoteTerminal:
    """Whoever holds the connection feeds it, in the app's own loop, and sends `RESTORE` last."""

    def __init__(
        self, send: Callable[[str], object], size: tuple[int, int], may_take_key: Callable[[], bool]
    ) -> None:
        self._send, self.size, self._may_take_key = send, size, may_take_key
        self.is_blocked = self.is_closed = False
        self.on_unblocked: Callable[[], object] = lambda: None
        self.on_close: Callable[[], object] = lambda: None
        self.driver: Driver | None = None
        self._parser, self._decoder = InputParser(), getincrementaldecoder("utf-8")("replace")
        self._timer: asyncio.TimerHandle | None = None

    def write(self, text: str) -> None:
        """While they do not read, frames are dropped."""
        if not (self.is_blocked or self.is_closed):
            self._send(text)

    def feed(self, data: bytes) -> None:
        self._deliver(self._parser.feed(self._decoder.decode(data)))
        self._expire_after(ESCAPE_SECONDS, SEQUENCE_SECONDS)

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        if self.driver:
            self.driver.send_message(events.Resize(Size(*size), Size(*size)))

    def set_blocked(self, is_blocked: bool) -> None:
        was_blocked, self.is_blocked = self.is_blocked, is_blocked
        if was_blocked and not is_blocked:
            self.on_unblocked()

    def close(self) -> None:
        self.is_closed, self.driver = True, None
        self.on_close()

    def _deliver(self, messages: Iterator[Message]) -> None:
        for message in messages:
            if not (self.driver and self._may_take_key()):
                break  # the rest of a flood is not even parsed
            self.driver.process_message(message)

    def _expire_after(self, *waits: float) -> None:
        """A lone Esc, or a sequence that never ends, is known only by the silence after it."""

        def expire() -> None:
            self._deliver(self._parser.tick())
            self._expire_after(*waits[1:])

        if self._timer:
            self._timer.cancel()
        if waits:
            self._timer = asyncio.get_running_loop().call_later(waits[0] + 0.02, expire)


class RemoteDriver(Driver):
    """Unlike Textual's own, it has no thread and handles no signal."""

    def __init__(self, terminal: RemoteTerminal, app: App[Any], **options: Any) -> None:
        options["size"] = terminal.size
        super().__init__(app, **options)
        self._terminal = terminal

    def write(self, data: str) -> None:
        self._terminal.write(data)

    def start_application_mode(self) -> None:
        self._terminal.driver = self
        self.write(PREPARE)
        self._terminal.resize(self._terminal.size)

    def disable_input(self) -> None:
        self._terminal.driver = None

    def stop_application_mode(self) -> None:
        self.disable_input()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Textual's would open the host's browser."""
