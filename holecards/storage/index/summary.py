"""A match in brief: as much as lists and statistics need of it."""

import json
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from holecards.storage.records.lines import Seat
from holecards.storage.records.record import Record

# A summary as JSON can hold it.
Row: TypeAlias = list[Any]


class MatchSummary(NamedTuple):
    folder: Path
    file_name: str
    started: datetime  # always with an offset
    seats: tuple[Seat, ...]
    target: int
    round: int
    winner: int | None
    watched: bool  # whether every seat is a bot's
    undone: bool
    # By seat. All count finished rounds alone.
    scores: tuple[int, ...]
    rounds_won: tuple[int, ...]
    knocks: tuple[int, ...]
    knocks_missed: tuple[int, ...]

    @property
    def path(self) -> Path:
        """Made on demand: making thousands takes longer than reading their summaries."""
        return self.folder / self.file_name

    @property
    def can_continue(self) -> bool:
        return self.winner is None and not self.watched


def summarise(record: Record, modified: datetime) -> MatchSummary:
    state = record.timeline.state

    def by_seat(seats: list[int | None]) -> tuple[int, ...]:
        return tuple(map(seats.count, range(len(record.seats))))

    return MatchSummary(
        folder=record.path.parent,
        file_name=record.path.name,
        started=record.header.started or modified,
        seats=record.seats,
        target=state.rules.target,
        round=state.round,
        winner=state.winner,
        watched=all(seat.bot is not None for seat in record.seats),
        undone=record.undos > 0,
        scores=state.scores,
        rounds_won=by_seat([result.winner for result in state.results]),
        knocks=by_seat([result.knocker for result in state.results]),
        knocks_missed=by_seat([result.knocker for result in state.results if result.missed]),
    )


def to_row(summary: MatchSummary) -> Row:
    _folder, _name, started, seats, *figures = summary
    table = json.dumps([(seat.name, seat.bot) for seat in seats])
    return [started.isoformat(), table, *figures]


def from_row(folder: Path, file_name: str, row: Row) -> MatchSummary:
    started, table, target, round_number, winner, watched, undone, *by_seat = row
    return MatchSummary(
        folder,
        file_name,
        datetime.fromisoformat(started),
        _seats(table),
        target,
        round_number,
        winner,
        watched,
        undone,
        *map(tuple, by_seat),
    )


@lru_cache(maxsize=1024)
def _seats(table: str) -> tuple[Seat, ...]:
    """Thousands of matches share a few tables, so a row holds its seats as one text."""
    return tuple(Seat(name=name, bot=bot) for name, bot in json.loads(table))
