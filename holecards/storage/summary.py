"""A match in brief: as much as lists and statistics need of it."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from holecards.storage.lines import Seat
from holecards.storage.record import Record

# A summary as JSON can hold it.
Row: TypeAlias = list[Any]


class MatchSummary(NamedTuple):
    path: Path
    started: datetime  # always with an offset
    seats: tuple[Seat, ...]
    target: int
    round: int
    winner: int | None
    undone: bool
    # By seat. All count finished rounds alone.
    scores: tuple[int, ...]
    rounds_won: tuple[int, ...]
    knocks: tuple[int, ...]
    knocks_missed: tuple[int, ...]

    @property
    def watched(self) -> bool:
        return all(seat.bot is not None for seat in self.seats)

    @property
    def can_continue(self) -> bool:
        return self.winner is None and not self.watched


def summarise(record: Record, modified: datetime) -> MatchSummary:
    state = record.timeline.state

    def by_seat(seats: list[int | None]) -> tuple[int, ...]:
        return tuple(map(seats.count, range(len(record.seats))))

    return MatchSummary(
        path=record.path,
        started=record.header.started or modified,
        seats=record.seats,
        target=state.rules.target,
        round=state.round,
        winner=state.winner,
        undone=record.undos > 0,
        scores=state.scores,
        rounds_won=by_seat([result.winner for result in state.results]),
        knocks=by_seat([result.knocker for result in state.results]),
        knocks_missed=by_seat([result.knocker for result in state.results if result.missed]),
    )


def to_row(summary: MatchSummary) -> Row:
    _path, started, seats, *figures = summary
    return [started.isoformat(), [(seat.name, seat.bot) for seat in seats], *figures]


def from_row(path: Path, row: Row) -> MatchSummary:
    started, seats, target, round_number, winner, undone, *by_seat = row
    return MatchSummary(
        path,
        datetime.fromisoformat(started),
        tuple([_seat(name, bot) for name, bot in seats]),
        target,
        round_number,
        winner,
        undone,
        *map(tuple, by_seat),
    )


@lru_cache(maxsize=1024)
def _seat(name: str, bot: str | None) -> Seat:
    """Thousands of matches have the same few players."""
    return Seat(name=name, bot=bot)
