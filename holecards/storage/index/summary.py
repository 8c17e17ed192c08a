"""A match in brief: as much as lists and statistics need of it."""

import json
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from holecards.game.rules import Rules
from holecards.storage.records.lines import Seat
from holecards.storage.records.record import Record

# A summary as JSON can hold it.
Row: TypeAlias = list[Any]


class MatchSummary(NamedTuple):
    folder: Path
    file_name: str
    started: datetime  # always with an offset
    seats: tuple[Seat, ...]
    rules: Rules
    daily: date | None
    practice: bool
    ladder: int | None
    digest: str  # the record's
    round: int
    winner: int | None
    watched: bool  # whether every seat is a bot's
    undone: bool
    hinted: bool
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
    def target(self) -> int:
        return self.rules.target

    @property
    def can_continue(self) -> bool:
        return self.winner is None and not self.watched


def summarise(record: Record, modified: datetime) -> MatchSummary:
    header, state = record.header, record.timeline.state

    def by_seat(seats: list[int | None]) -> tuple[int, ...]:
        return tuple(map(seats.count, range(len(record.seats))))

    return MatchSummary(
        folder=record.path.parent,
        file_name=record.path.name,
        started=header.started or modified,
        seats=record.seats,
        rules=header.rules,
        daily=header.daily,
        practice=header.practice,
        ladder=header.ladder,
        digest=record.digest,
        round=state.round,
        winner=state.winner,
        watched=all(seat.bot is not None for seat in record.seats),
        undone=record.undos > 0,
        hinted=record.hinted,
        scores=state.scores,
        rounds_won=by_seat([result.winner for result in state.results]),
        knocks=by_seat([result.knocker for result in state.results]),
        knocks_missed=by_seat([result.knocker for result in state.results if result.missed]),
    )


def to_row(summary: MatchSummary) -> Row:
    _folder, _name, started, seats, rules, daily, *figures = summary
    changed = rules.model_dump(exclude_defaults=True)
    table = json.dumps([[(seat.name, seat.bot) for seat in seats], changed])
    return [started.isoformat(), table, daily and daily.isoformat(), *figures]


def from_row(folder: Path, file_name: str, row: Row) -> MatchSummary:
    started, table, daily, *figures = row
    figures[-4:] = map(tuple, figures[-4:])
    when = datetime.fromisoformat(started)
    day = daily and date.fromisoformat(daily)
    return MatchSummary(folder, file_name, when, *_table(table), day, *figures)


@lru_cache(maxsize=1024)
def _table(table: str) -> tuple[tuple[Seat, ...], Rules]:
    """Thousands of matches share a few tables, so a row holds its seats and rules as one text."""
    seats, rules = json.loads(table)
    return tuple(Seat(name=name, bot=bot) for name, bot in seats), Rules(**rules)
