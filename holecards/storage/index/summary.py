"""A match in brief: as much as lists and statistics need of it."""

import json
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from holecards.game.actions import Action
from holecards.game.rules import Rules
from holecards.storage.records.lines import CupMatch, Header, Player
from holecards.storage.records.record import Record, digest_of


class MatchSummary(NamedTuple):
    folder: Path
    file_name: str
    started: datetime  # always with an offset
    seats: tuple[Player, ...]
    rules: Rules
    daily: date | None
    cup: CupMatch | None
    picks: tuple[tuple[str, int], ...]  # each a name and a seat
    has_begun: bool
    practice: bool
    ladder: int | None
    digest: str  # the record's
    lines: int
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
    copies: tuple[str, ...] = ()  # the names of the other files that hold this match

    @property
    def path(self) -> Path:
        """The record's path, made on demand: making thousands would slow the listing."""
        return self.folder / self.file_name

    @property
    def files(self) -> list[Path]:
        """Its record and every copy. Deleting in this order never brings back an earlier state."""
        return [*(self.folder / name for name in self.copies), self.path]

    @property
    def target(self) -> int:
        return self.rules.target

    @property
    def can_continue(self) -> bool:
        return self.winner is None and not self.watched


def is_watched(seats: Iterable[Player]) -> bool:
    return all(seat.bot is not None for seat in seats)


def identity_of(header: Header, actions: Iterable[Action]) -> str:
    """A hash of what copies of a match share: the header and, if it has no time, round 1."""
    first_round = takewhile(lambda action: action.type != "deal", () if header.started else actions)
    moves = "".join([move.model_dump_json() for move in first_round])
    return digest_of((header.model_dump_json() + moves).encode())


def summary_text(record: Record) -> str:
    """The summary as the index keeps it: the fields from `started` on, in their order."""
    header, state = record.header, record.timeline.state

    def by_seat(seats: list[int | None]) -> list[int]:
        return list(map(seats.count, range(len(record.seats))))

    seats = [(seat.name, seat.bot) for seat in record.seats]
    fields = {
        "started": header.started and header.started.isoformat(),
        "seats and rules": json.dumps([seats, header.rules.model_dump(exclude_defaults=True)]),
        "daily": header.daily and header.daily.isoformat(),
        "cup": header.cup and header.cup.model_dump(),
        "picks": record.picks,
        "has_begun": record.has_begun,
        "practice": header.practice,
        "ladder": header.ladder,
        "digest": record.digest,
        "lines": record.plain.count(b"\n"),
        "round": state.round,
        "winner": state.winner,
        "watched": is_watched(record.seats),
        "undone": record.undos > 0,
        "hinted": record.hinted,
        "scores": state.scores,
        "rounds_won": by_seat([result.winner for result in state.results]),
        "knocks": by_seat([result.knocker for result in state.results]),
        "knocks_missed": by_seat([result.knocker for result in state.results if result.missed]),
    }
    return json.dumps(list(fields.values()), separators=(",", ":"))


def from_text(
    folder: Path, file_name: str, text: str, modified: Callable[[str], datetime]
) -> MatchSummary:
    """The summary in a `summary_text`. `modified` dates a record that has no time of its own."""
    started, table, daily, cup, picks, *figures = json.loads(text)
    figures[-4:] = map(tuple, figures[-4:])
    when = datetime.fromisoformat(started) if started else modified(file_name)
    day = daily and date.fromisoformat(daily)
    cup, picks = cup and _cup_match(**cup), tuple(map(tuple, picks))
    return MatchSummary(folder, file_name, when, *_table(table), day, cup, picks, *figures)


def _cup_match(entrants: list[dict[str, str]], **others: Any) -> CupMatch:
    return CupMatch(entrants=tuple(_entrant(**entrant) for entrant in entrants), **others)


# Hundreds of cups share a few entrants.
_entrant = lru_cache(maxsize=256)(Player)


@lru_cache(maxsize=1024)
def _table(table: str) -> tuple[tuple[Player, ...], Rules]:
    """Thousands of matches share a few tables, so seats and rules are kept as one text."""
    seats, rules = json.loads(table)
    return tuple(Player(name=name, bot=bot) for name, bot in seats), Rules(**rules)
