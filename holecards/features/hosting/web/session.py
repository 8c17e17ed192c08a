"""A guest's socket to the page.

The browser sends JSON lists: first `hello`, then `stdin`, `resize` and `answer`. It is sent the
terminal's bytes as binary messages, and JSON lists: `text` in line mode, `code`, `ask`, `beat`
and `end`.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, ClassVar, Literal, TypeAlias

from aiohttp import WSMsgType, web
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from holecards.base.i18n import N_, _
from holecards.features.hosting import limits
from holecards.features.hosting.attendee import Attendee
from holecards.features.hosting.codes import NEW_LINE, Holder, Role
from holecards.features.hosting.door import Door, Newcomer, Wish
from holecards.features.hosting.party import CLOSED
from holecards.features.hosting.screens.guest_app import Browser
from holecards.features.hosting.session import CRASHED, LEFT, GuestSession
from holecards.frontend.menus import TextQuestion

NO_CODE = N_("This code opens no seat here. Scan the host's screen again.")
# On a page nobody has a line.
_FAREWELLS = {
    NEW_LINE: NO_CODE,
    LEFT: N_("You have left the table."),
    CRASHED: N_("Your game crashed. The table goes on."),
}
_TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}

_Message: TypeAlias = bytes | list[object]
_Cells: TypeAlias = Annotated[int, Field(ge=0)]


class _Size(BaseModel):
    width: _Cells = 0
    height: _Cells = 0


class Hello(_Size):
    """A socket's first message."""

    codes: list[str] = Field(max_length=3)  # the one that was scanned, and those given earlier
    # The browser's own invention, by which it is known again before it has a code.
    ticket: str = Field("", pattern="^([0-9a-f]{32})?$")
    language: str = ""  # the page's
    lines: bool = False
    touch: bool = False

    @classmethod
    def read(cls, text: str) -> "Hello | None":
        with suppress(ValidationError):
            return _HELLO.validate_json(text)[1]
        return None


_HELLO = TypeAdapter(tuple[Literal["hello"], Hello])
_INPUT: TypeAdapter[tuple[str, str | _Size]] = TypeAdapter(
    tuple[Literal["stdin", "answer"], str] | tuple[Literal["resize"], _Size]
)


def goodbye(sentence: str, comes_back: bool) -> list[object]:
    """The last message. With `comes_back` the page tries again by itself."""
    return ["end", {"sentence": sentence, "comesBack": comes_back}]


class PageSession(GuestSession):
    ON_PAGE: ClassVar[bool] = True

    def __init__(
        self,
        door: Door,
        code: str,
        holder: Holder,
        address: str,
        hello: Hello,
        open_wish: Wish | None,
    ) -> None:
        super().__init__(door, code, holder, address)
        self._hello, self._size = hello, _Size(width=hello.width, height=hello.height)
        self._outbox: asyncio.Queue[_Message | None] = asyncio.Queue()
        self._on_answer: Callable[[str], object] | None = None
        self.open_wish = open_wish  # one that the host had yet to answer when a socket died

    async def run(self, link: web.WebSocketResponse, language: str) -> None:
        """Until the guest leaves, is sent away, or is gone."""
        self._settle_code()
        browser = Browser(self._hello.touch, self._ask)
        self.begin(_TERMINAL | {"LANG": language}, self._hello.lines, browser)
        sending = asyncio.create_task(self._send_all(link))
        try:
            async for message in link:
                if message.type is WSMsgType.TEXT:
                    self._take(message.data)
        finally:
            self.end(LEFT)
            await sending

    def end(self, farewell: str, status: int = 0) -> None:
        guest = self._guest
        self._on_answer = None  # it would keep the guest's app in memory
        super().end(farewell, status)
        if isinstance(guest, Newcomer):
            was_waiting = guest.name and farewell == LEFT and not (guest.farewell or guest.attendee)
            self.open_wish = Wish(guest.name, guest.face) if was_waiting else None

    def _arrive(self) -> Attendee | Newcomer:
        guest = super()._arrive()
        if isinstance(guest, Newcomer):
            guest.earlier_wish = self.open_wish
        return guest

    # As a transport.

    def transmit(self, text: str) -> None:
        self._outbox.put_nowait(
            ["text", text] if self._hello.lines else text.encode(errors="replace")
        )

    def say_goodbye(self, last_words: str, farewell: str, status: int) -> None:
        sentence = _(_FAREWELLS.get(farewell, farewell))
        self._outbox.put_nowait(goodbye(sentence, comes_back=farewell == CLOSED))
        self._outbox.put_nowait(None)

    def asked_size(self) -> tuple[int, int]:
        return self._size.width, self._size.height

    def hand_over_code(self, attendee: Attendee) -> None:
        self.soon(self._outbox.put_nowait, ["code", self.code])

    # The messages.

    def _settle_code(self) -> None:
        """Give the browser the code to come back with. One that works once is replaced."""
        party = self._door.party
        if self.holder in party.codes.single_use:
            party.codes.renew_for_page(self.holder)
            party.save_soon()
            self.code = party.codes.of(self.holder, on_page=True)
        if not isinstance(self.holder, Role):
            self._outbox.put_nowait(["code", self.code])

    def _ask(
        self, question: TextQuestion, problem: str, on_answer: Callable[[str], object]
    ) -> None:
        self._on_answer = on_answer
        asked = {"caption": question.caption, "text": question.text, "problem": problem}
        self._outbox.put_nowait(["ask", asked])

    def _take(self, text: str) -> None:
        with suppress(ValidationError):  # the terminal's script also tells of its focus
            kind, value = _INPUT.validate_json(text)
            if isinstance(value, _Size):
                self._size = value
                self.follow_size()
            elif kind == "stdin":
                self.feed(value.encode())
            elif on_answer := self._on_answer:
                self._on_answer = None
                on_answer(value)

    async def _send_all(self, link: web.WebSocketResponse) -> None:
        """A beat now and then lets the page tell a dead socket from a quiet table."""
        with suppress(ConnectionError):
            while (message := await self._next_message()) is not None:
                if isinstance(message, bytes):
                    await link.send_bytes(message)
                else:
                    await link.send_str(json.dumps(message))
        await link.close()

    async def _next_message(self) -> _Message | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.KEEPALIVE_SECONDS):
                return await self._outbox.get()
        return ["beat"]
