"""Setting a table up: from a line-up, a record, a lesson or a past position to its flow."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeAlias

from holecards.bots.protocol import decision_seed
from holecards.bots.roster import open_bot
from holecards.game.rules import MAX_SEED, Rules
from holecards.game.timeline import Timeline
from holecards.match.flow import Flow
from holecards.match.lessons import ROUNDS, TEACHER_NAME, Teacher
from holecards.match.lineups import can_seat
from holecards.match.modes import After, Mode, mode_of, second_try_mode, tutorial_mode
from holecards.match.past_round import PastRound
from holecards.match.session import Session, VacantSeatError
from holecards.storage.journal import Journal
from holecards.storage.records.lines import Header, Player, handover_note
from holecards.storage.records.record import Record
from holecards.words.errors import printable
from holecards.words.i18n import _
from holecards.words.names import name_key


def new_header(
    seats: Sequence[Player], rules: Rules, seed: int | None = None, opener: int | None = None
) -> Header:
    """Without a seed, the cards and the opener are chosen by lot. With one, seat 0 opens."""
    if opener is None:
        opener = secrets.randbelow(len(seats)) if seed is None else 0
    return Header(
        seed=secrets.randbelow(MAX_SEED + 1) if seed is None else seed,
        opener=opener,
        rules=rules,
        seats=tuple(seats),
        started=datetime.now().astimezone().replace(microsecond=0),
    )


def seated_match(header: Header) -> Flow:
    """A new match with no record yet. Raises a `UserError` if a bot cannot be loaded."""
    return _seated(mode_of(header), header.deal())


def _seated(mode: Mode, timeline: Timeline) -> Flow:
    open_seated = partial(open_bot, on_ladder=mode.rung is not None)
    return Flow(mode, Session(mode.seats, timeline, open_seated))


def new_match(header: Header) -> Flow:
    """The bots come first, so that one that fails to load leaves no record."""
    flow = seated_match(header)
    flow.session.record_in(Journal.create(header))
    return flow


def second_try(past: PastRound, seat: int, place: int) -> Flow:
    """The position played again, to the end of its round."""
    mode = second_try_mode(past.seats, seat)
    return Flow(mode, Session(mode.seats, past.timeline.until(place)), show_deal=False)


def tutorial(name: str, round_index: int = 0, scores: tuple[int, ...] = (0, 0)) -> Flow:
    name = _("Player") if name_key(name) == name_key(TEACHER_NAME) else name
    mode, script = tutorial_mode(name, round_index), ROUNDS[round_index]
    timeline = script.deal(round_index + 1, scores)
    return Flow(mode, Session(mode.seats, timeline, lambda _label: Teacher(script)))


def sequel(flow: Flow) -> Flow | None:
    """The flow that comes after one that is over, if one does."""
    state, seats = flow.timeline.state, flow.mode.seats
    if flow.mode.after is After.NEXT_LESSON:
        return tutorial(seats[0].name, state.round, state.scores)
    if flow.mode.after is After.REMATCH:
        # The next seat opens. A seeded match has a seeded rematch.
        seed = decision_seed(state.seed, position=-1) % (MAX_SEED + 1)
        opener = (flow.timeline.steps[0].state.opener + 1) % len(seats)
        return new_match(new_header(seats, state.rules, seed, opener))
    return None


def cut_off_notice(record: Record) -> str | None:
    notice = _("The last line of {file} was only half written, and is left out.")
    return notice.format(file=printable(record.path)) if record.cut_off else None


class Resumption:
    """A record that is open to go on with. Until `flow` succeeds, it must be closed."""

    def __init__(self, path: Path) -> None:
        self._journal, self.record = Journal.reopen(path)
        self.seats = list(self.record.seats)

    def flow(self) -> Flow:
        """Raises `VacantSeatError` for a seat that has to be handed over first."""
        for place, seat in enumerate(self.seats):
            if not can_seat(seat.bot):
                raise VacantSeatError(place)
        flow = _seated(mode_of(self.record.header, self.seats), self.record.timeline)
        flow.session.record_in(self._journal)
        return flow

    def hand_over(self, place: int, bot: str) -> None:
        self._journal.append(handover_note(place, bot))
        self.seats[place] = Player(name=self.seats[place].name, bot=bot)

    def close(self) -> None:
        self._journal.close()


# What a front end can be started on: a match to play, one to resume, or a record to replay.
Opening: TypeAlias = Flow | Resumption | Record
