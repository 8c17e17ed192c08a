"""The arena's bots at one table, playing match after match."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from holecards.arena.plan import Fixture, Plan
from holecards.bots.protocol import Fault, SeatedBot
from holecards.match.flow import Flow, Wait
from holecards.match.modes import Mode
from holecards.match.session import Session
from holecards.match.tables import new_header
from holecards.storage.records.lines import Header, Line, Note, Player
from holecards.words.names import BOT_NAMES

MOST_TURNS = 2000


@dataclass
class Transcript:
    """A record in memory. The arena's own process saves it, so it saves just what it counts."""

    header: Header
    lines: list[Line] = field(default_factory=list)
    path: None = None
    problem: None = None

    def append(self, line: Line) -> None:
        self.lines.append(line)

    def close(self) -> None:
        """There is no file to close."""


class MatchOutcome(NamedTuple):
    number: int
    winner: int | None  # a bot; none if the match was abandoned
    faults: list[tuple[int, Fault]]  # each with its bot
    record: Transcript | None


def play_match(plan: Plan, fixture: Fixture, players: Sequence[SeatedBot]) -> MatchOutcome:
    """`players` are by bot. They stay open, since starting a plug-in takes longer than a match."""
    seating = fixture.seating
    seats = [Player(name=BOT_NAMES[bot], bot=plan.labels[bot]) for bot in seating]
    header = new_header(seats, plan.rules, fixture.seed)
    record = Transcript(header) if plan.keep_records else None
    for player in players:
        player.forget()
    in_seat_order = (players[bot] for bot in seating)
    session = Session(seats, header.deal(), lambda _label: next(in_seat_order))
    if record:
        session.record_in(record)
    flow = Flow(Mode(session.seats, recorded=plan.keep_records), session)

    faults: list[tuple[int, Fault]] = []
    turns = 0
    while (winner := flow.timeline.state.winner) is None:
        if flow.phase.wait is not Wait.BOT:
            flow.proceed()
            turns = 0
        elif turns == MOST_TURNS:
            # The rules give such a round no result, so the match cannot go on either.
            session.record(Note.model_validate({"kind": "abandoned", "turns": turns}))
            return MatchOutcome(fixture.number, None, faults, record)
        else:
            decision = flow.bot_question()()
            flow.answer(decision)
            turns += 1
            if decision.fault:
                faults.append((seating[decision.move.seat], decision.fault))
    return MatchOutcome(fixture.number, seating[winner], faults, record)
