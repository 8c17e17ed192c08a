"""A shared table in line mode, which goes on while the player reads or types."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from holecards.base.i18n import _
from holecards.features.evening.lines import ending_for
from holecards.features.hosting.attendee import Attendee, deal_sentence
from holecards.features.hosting.shared_seat import SharedSeat
from holecards.features.play.lines.table import Teller
from holecards.match.modes import Aid
from holecards.match.scene import Events
from holecards.match.seat import Wait
from holecards.plain import words
from holecards.plain.commands import Commands, obey
from holecards.plain.console import Leave
from holecards.plain.line_mode import LineMode

_HURRY = 10  # seconds on the clock, at which that is said


class Room(Protocol):
    """What the party's room adds to a table: its news, its newcomers and its words."""

    lines: LineMode
    attendee: Attendee

    def keep_up(self) -> None: ...
    def tell_news(self) -> None: ...
    def put_request(self) -> None: ...
    def commands(self) -> Commands: ...


class SharedTeller(Teller):
    """A teller that goes on telling while it waits for a line."""

    _seat: SharedSeat

    def __init__(self, room: Room, seat: SharedSeat) -> None:
        make_ending = partial(ending_for, add_up=room.attendee.evening_of)
        super().__init__(room.lines, room.attendee.table_of(seat), make_ending)
        self._room = room
        self._is_hurried = self._knows_of_deal = False
        self._is_called = False  # whether they have heard that this phase waits for them

    def _hear(self, heard: Events) -> None:
        self._is_hurried = self._is_called = False
        self._knows_of_deal = self._knows_of_deal and not heard
        self._room.tell_news()  # that time ran out, before the move that was made
        super()._hear(heard)

    def _announce(self) -> None:
        seat, self._is_called = self._seat, True
        if seat.phase.wait in (Wait.OTHERS, Wait.READY):
            self._say(seat.waiting_sentence())
            return
        if seat.phase.wait is Wait.CHOICE and self._lines.settings.bell:
            self._console.ring()
        super()._announce()

    def _answer(self) -> None:
        seat, wait = self._seat, self._seat.phase.wait
        if self._room.attendee.farewell:
            raise Leave
        if seat.has_news:
            seat.wait()  # one step at a time, so that no result goes untold
        elif wait is Wait.DEAL or (seat.played and not seat.numbers):
            seat.proceed()
        elif self._room.attendee.has_next_match:
            raise NextMatch
        else:
            self._room.tell_news()
            self._room.put_request()
            self._hurry()
            if not self._console.listen(prompt=self._is_asked):
                return
            # The line answers what they have been told, even if the table has gone on since.
            with self._console.meanwhile(self._keep_up):
                if self._is_asked:
                    super()._answer()
                else:
                    obey(self._console, self._commands(), lambda _line: self._say(self._not_now()))
            if self._is_asked and not (self._console.has_answered or self._is_new_phase):
                # They are back from a menu.
                self._say(_("Your turn.") if seat.phase.wait is Wait.CHOICE else self._onward())

    def _keep_up(self) -> None:
        """While a menu or a question waits: tell what happens, but offer no numbered moves."""
        seat = self._seat
        while seat.has_news or seat.phase.wait is Wait.DEAL:
            if seat.phase.wait is Wait.DEAL:
                seat.proceed()
            else:
                seat.wait()
            if seat.phase.wait is Wait.REVEAL and self._is_new_phase:
                self._is_new_phase = False
                self._announce()
                self._say(_("Finish here first, or type back."))
        if seat.phase.wait is Wait.CHOICE and not self._is_called:
            self._is_called = True
            if self._lines.settings.bell:
                self._console.ring()
            self._say(_("Your turn.") + " " + _("Finish here first, or type back."))
        self._room.keep_up()
        self._hurry()

    def _take_move(self, line: str) -> None:
        self._in_this_turn(partial(super()._take_move, line))

    def _turn_commands(self) -> Commands:
        usual = super()._turn_commands()
        return {word: partial(self._in_this_turn, run) for word, run in usual.items()}

    def _in_this_turn(self, act: Callable[[], object]) -> None:
        """Do it. A question that it asks, such as a knock's, is withdrawn when the turn ends."""

        def keep_up() -> None:
            while self._seat.has_news and not self._is_new_phase:
                self._seat.wait()
            if self._is_new_phase:
                self._console.drop_answer()
                self._say(_("That turn is over, and so is the question."))
                raise _TurnOver
            self._room.tell_news()
            self._hurry()

        with suppress(_TurnOver), self._console.meanwhile(keep_up):
            act()

    @property
    def _is_asked(self) -> bool:
        """Whether the table waits for this player."""
        return bool(self._seat.numbers) and self._seat.phase.wait in (Wait.CHOICE, Wait.REVEAL)

    def _hurry(self) -> None:
        left = self._seat.seconds_left()
        is_time = left is not None and _HURRY - 2 < left <= _HURRY
        if is_time and self._is_asked and not self._is_hurried:
            self._is_hurried = True
            self._say(_("{seconds} seconds are left.").format(seconds=_HURRY))
        if left and self._seat.scene().turn is None and not self._knows_of_deal:
            self._knows_of_deal = True
            self._say(deal_sentence(left))

    def _not_now(self) -> str:
        return self._seat.waiting_sentence() or _("It is not your turn.")

    def _commands(self) -> Commands:
        usual = {word: run for word, run in super()._commands().items() if word != words.BACK}
        return {**usual, **self._room.commands()}

    def _why_not(self, aid: Aid) -> str:
        is_waiting = self._seat.phase.wait in (Wait.OTHERS, Wait.READY)
        if is_waiting and aid in self._seat.mode.aids and aid is not Aid.REVIEW:
            return self._not_now()
        return super()._why_not(aid)


class NextMatch(Exception):  # noqa: N818 - it is no error
    """A match has been dealt while the player was at the last result, or at a question."""


class _TurnOver(Exception):  # noqa: N818 - it is no error
    """The clock has made the move that the player was being asked about."""
