"""A guest's session, by ssh or on the page: an app on their terminal, or line mode."""

import asyncio
import io
import re
import time
from codecs import getincrementaldecoder
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import Context
from functools import partial
from threading import Condition, Thread
from typing import ClassVar, TextIO, cast

from holecards.base.errors import UserError
from holecards.base.i18n import N_, Voice, _, as_shown, speaking, use_voice
from holecards.base.jobs import Job, JobCancelledError
from holecards.features.hosting import limits
from holecards.features.hosting.attendee import Attendee
from holecards.features.hosting.codes import Holder, Role
from holecards.features.hosting.door import Door, Newcomer
from holecards.features.hosting.guest_front_end import guest_voice
from holecards.features.hosting.lines.guest import GuestLines
from holecards.features.hosting.loop import Lane, SharedLoop
from holecards.features.hosting.party import CLOSED
from holecards.features.hosting.screens.guest_app import Browser, GuestApp
from holecards.plain.console import LONGEST_LINE, Console
from holecards.plain.editor import LineEditor
from holecards.storage.logs import log_crash
from holecards.ui.terminal.remote import RESTORE, RemoteTerminal
from holecards.ui.timing import Timing

TIMING = Timing()

_KEY_IN_LINES = 0.1  # of a line, in the limit on keys
_RETURN = re.compile("\r[\n\0]?")  # what clients send for Enter, beside a line feed

CRASHED = N_("Your game crashed. The table goes on, and the same line takes you back.")
LEFT = N_("You have left the table. The same line takes you back.")
_LEFT_THE_DOOR = N_("You have left the table.")


class GuestSession:
    """One guest's stay, and the front end on it. Its methods run in the server's thread.

    A subclass is the transport.
    """

    ON_PAGE: ClassVar[bool] = False

    def __init__(self, door: Door, code: str, holder: Holder, address: str) -> None:
        self._door, self.code, self.holder, self._address = door, code, holder, address
        self.has_started = self._has_ended = False
        self.loop = cast(SharedLoop, asyncio.get_running_loop())
        self._voice = Voice()
        self._guest: Attendee | Newcomer | None = None
        self._front: _Screens | _Lines | None = None
        self._blocked_by: set[str] = set()

    # What a transport fills in.

    @property
    def has_terminal(self) -> bool:
        """Whether single keys arrive, and nothing at the other end echoes them."""
        return False

    @property
    def may_be_raw(self) -> bool:
        """Whether that may be so, although the client has asked for no terminal."""
        return False

    def transmit(self, text: str) -> None:
        raise NotImplementedError

    def say_goodbye(self, last_words: str, farewell: str, status: int) -> None:
        """Tell them why it ends, and close. `farewell` is marked for translation."""
        raise NotImplementedError

    def asked_size(self) -> tuple[int, int]:
        raise NotImplementedError

    def hand_over_code(self, attendee: Attendee) -> None:
        """See that a newcomer gets `code`, which is their own from now on. Any thread calls it."""
        raise NotImplementedError

    # What it is given.

    @property
    def is_running(self) -> bool:
        return self.has_started and not self._has_ended

    @property
    def newline(self) -> str:
        return "\r\n" if self.has_terminal or self.may_be_raw else "\n"

    @property
    def attendee(self) -> Attendee | None:
        return self._guest.attendee if isinstance(self._guest, Newcomer) else self._guest

    def is_still_invited(self) -> bool:
        party = self._door.party
        return party.codes.holder_of(self.code, party.roster, self.ON_PAGE) is not None

    def begin(
        self, environ: Mapping[str, str], in_lines: bool, browser: Browser | None = None
    ) -> None:
        self.has_started, self._voice = True, guest_voice(environ)
        # In a context of its own, since it inherits that of whichever task read from the socket.
        Context().run(self._join, environ, in_lines, browser)

    def feed(self, data: bytes) -> None:
        if self._front:
            self._front.feed(data)

    def follow_size(self) -> None:
        if isinstance(self._front, _Screens):
            self._front.resize_soon()

    def end_of_input(self) -> None:
        if self._front and self.holder is not Role.WATCH:  # a watcher need have nothing to type
            self._front.hang_up()

    def set_blocked(self, by: str, is_blocked: bool) -> None:
        """Note that the guest has stopped reading, or goes on."""
        if is_blocked:
            self._blocked_by.add(by)
        else:
            self._blocked_by.discard(by)
        if self._front:
            self._front.set_blocked(bool(self._blocked_by))

    def end(self, farewell: str, status: int = 0) -> None:
        """Restore their terminal, say the sentence, and close. It waits for nothing."""
        if self._has_ended:
            return
        front, guest, self._front = self._front, self._guest, None
        with speaking(self._voice):
            self.say_goodbye(front.last_words if front else "", farewell, status)
        self._has_ended, self._guest = True, None
        if front:
            front.stop()
        if guest:
            guest.leave()

    def write(self, text: str) -> None:
        if not self._has_ended:
            self.transmit(text)

    def soon(self, call: Callable[..., object], *arguments: object) -> None:
        """From any thread, have the call made in the server's."""
        with suppress(RuntimeError):  # the server has closed
            self.loop.call_soon_threadsafe(call, *arguments, context=Context())

    def window_size(self) -> tuple[int, int]:
        (width, height), (widest, highest) = self.asked_size(), limits.LARGEST_WINDOW
        return min(width or 80, widest), min(height or 24, highest)

    def finish(self, has_crashed: bool = False) -> None:
        """End the session of a guest whose front end has ended by itself."""
        if has_crashed:
            self.end(CRASHED, status=1)
        else:
            self.end(_LEFT_THE_DOOR if self.holder is Role.JOIN else LEFT)

    def farewell_lines(self, farewell: str) -> str:
        """The sentence in their words, and any code that they must not lose."""
        attendee, sentences = self.attendee, [_(farewell)]
        if farewell == CLOSED and not self._code_outlasts_the_table:
            sentences = [_("The host has closed the table.")]
        elif attendee and attendee.new_code and self.is_still_invited():
            sentences.append(attendee.code_sentence())
        return "".join(as_shown(sentence) + self.newline for sentence in sentences)

    @property
    def _code_outlasts_the_table(self) -> bool:
        """The table's own code and a visitor's come back only with an unfinished match."""
        attendee = self.attendee
        is_lasting = attendee and not (attendee.sitter and attendee.sitter.player.visitor)
        return bool(is_lasting) or self._door.party.roster.has_hands_out

    def _join(self, environ: Mapping[str, str], in_lines: bool, browser: Browser | None) -> None:
        use_voice(self._voice)
        try:
            self._guest = guest = self._arrive()
        except UserError as refusal:
            self.end(str(refusal), status=1)
            return
        if in_lines:
            self._front = _Lines(self, guest, environ)
        else:
            self._front = _Screens(self, guest, environ, browser)
        self._voice = self._front.voice

    def _arrive(self) -> Attendee | Newcomer:
        on_end = partial(self.soon, self.end)
        if self.holder is Role.JOIN:
            return Newcomer(self._door, self._address, self.ON_PAGE, on_end, self._take_seat)
        who = None if isinstance(self.holder, Role) else self.holder
        return Attendee(self._door.party, who, self._address, on_end, self.ON_PAGE)

    def _take_seat(self, attendee: Attendee) -> None:
        assert attendee.id is not None
        self.code = self._door.party.codes.of(attendee.id, self.ON_PAGE)
        self.hand_over_code(attendee)


class _Screens:
    """A guest's app, as a task of the server's loop."""

    last_words = RESTORE

    def __init__(
        self,
        session: GuestSession,
        guest: Attendee | Newcomer,
        environ: Mapping[str, str],
        browser: Browser | None,
    ) -> None:
        self._session, self._is_resizing = session, False
        keys = limits.Allowance(limits.KEYS_A_SECOND, limits.KEYS_AT_ONCE)
        self._terminal = RemoteTerminal(session.write, session.window_size(), keys.take)
        self._app = GuestApp(guest, environ, self._terminal, TIMING, browser)
        self.voice, self.set_blocked = self._app.voice, self._terminal.set_blocked
        self._lane = Lane(session.loop)
        self._task = asyncio.create_task(self._run(), context=self._lane.context)

    def feed(self, data: bytes) -> None:
        self._lane.hurry()
        self._terminal.feed(data)

    def resize_soon(self) -> None:
        """Follow the window after a moment: one that is dragged sends many sizes."""

        def resize() -> None:
            self._is_resizing = False
            self._terminal.resize(self._session.window_size())

        if not self._is_resizing:
            self._is_resizing = True
            asyncio.get_running_loop().call_later(limits.BETWEEN_RESIZES, resize)

    def hang_up(self) -> None:
        self._session.finish()

    def stop(self) -> None:
        self._terminal.close()

    async def _run(self) -> None:
        use_voice(self.voice)
        crash = await self._app.run_remotely()
        if crash:
            await asyncio.to_thread(log_crash, crash)
        self._session.finish(has_crashed=crash is not None)
        self._session.loop.note_ended_app()


class _Lines(io.TextIOBase):
    """A guest's line mode, in a thread of its own, and the stream that it reads and writes."""

    def __init__(
        self, session: GuestSession, guest: Attendee | Newcomer, environ: Mapping[str, str]
    ) -> None:
        self._session = session
        self._typed = ""
        self._decoder = getincrementaldecoder("utf-8")("replace")
        self._ended_in_return = False
        self._changed = Condition()
        self._is_blocked = self._is_hung_up = self._is_stopped = False
        self._lines = limits.Allowance(limits.KEYS_A_SECOND, limits.KEYS_AT_ONCE)
        self.last_words = ""
        stream = cast(TextIO, self)
        self._editor = LineEditor(LONGEST_LINE) if session.may_be_raw else None
        console = Console(stream, stream, self.read_key if session.has_terminal else None)
        lines = GuestLines(console, guest, environ)
        self.voice = lines.front.voice
        Thread(target=self._run, args=(lines,), name="guest", daemon=True).start()

    # In the server's thread.

    def feed(self, data: bytes) -> None:
        text = self._decoder.decode(data)
        if self._ended_in_return and text.startswith(("\n", "\0")):
            text = text[1:]
        self._ended_in_return = data.endswith(b"\r")
        text = _RETURN.sub("\n", text)
        if b"\n" in data:  # it sends whole lines after all
            self._editor = None
        if self._editor:
            text = self._echoed(text, self._editor)
        with self._changed:
            self._typed += text[: max(0, limits.MOST_UNREAD - len(self._typed))]
            self._changed.notify_all()

    def set_blocked(self, is_blocked: bool) -> None:
        with self._changed:
            self._is_blocked = is_blocked
            self._changed.notify_all()

    def hang_up(self) -> None:
        """End the input. What they have typed is still obeyed."""
        with self._changed:
            self._is_hung_up = True
            self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self._typed = ""
            self.hang_up()

    def _echoed(self, keys: str, editor: LineEditor) -> str:
        """Do a terminal's work of echoing and editing. Returns the lines that are complete."""
        lines = echo = ""
        for key in keys:
            line = editor.press(key)
            if line == "":
                self.hang_up()
            lines += line or ""
            echo += "\n" if line else editor.changes()
        if echo and not self._is_blocked:
            self._send(echo)
        return lines

    def _send(self, text: str) -> None:
        self.last_words = "" if text.endswith("\n") else self._session.newline
        self._session.write(text.replace("\n", self._session.newline))

    # In the guest's threads.

    def isatty(self) -> bool:
        """Most likely a terminal at the other end has echoed the line. Nothing tells."""
        return True

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._take(size, cost=1)

    def read_key(self) -> str:
        return self._take(1, cost=_KEY_IN_LINES)

    def _take(self, size: int, cost: float) -> str:
        """So many characters, or fewer at the end of a line or of the input."""
        # A line is delayed and not dropped, since a program may be playing.
        time.sleep(self._lines.borrow(cost))
        with self._changed:
            self._changed.wait_for(
                lambda: "\n" in self._typed or len(self._typed) >= size or self._is_hung_up
            )
            end = self._typed.find("\n", 0, size) + 1 or size
            taken, self._typed = self._typed[:end], self._typed[end:]
        return taken

    def write(self, text: str, /) -> int:
        with self._changed:
            self._changed.wait_for(lambda: not self._is_blocked or self._is_stopped)
        self._session.soon(self._send, text)
        return len(text)

    def _run(self, lines: GuestLines) -> None:
        has_crashed = False
        try:
            with suppress(JobCancelledError), Job(is_cancelled=lambda: self._is_stopped):
                lines.run()
        except Exception as error:  # it ends only this connection
            log_crash(error)
            has_crashed = True
        self._session.soon(self._session.finish, has_crashed)
