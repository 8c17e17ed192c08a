"""A match in brief: as much as lists and statistics need of it."""

import json
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Self, TypeAlias

from pydantic import AfterValidator, PlainSerializer, PlainValidator, TypeAdapter

from holecards.game.rules import Rules
from holecards.storage.files.places import matches_folder
from holecards.storage.records.lines import CupMatch, Player
from holecards.storage.records.record import Record
from holecards.storage.records.turnout import PlayedRound

UNDATED = datetime.fromtimestamp(0, UTC)  # for a record without a time; a listing takes the file's


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    """Pydantic's codec for the type. It is built on first use, to keep it out of the start."""
    return TypeAdapter(kind)


@lru_cache(maxsize=1024)
def _from_text(kind: Hashable, text: str) -> object:
    return _adapter(kind).validate_json(text)


def _as_text(kind: Hashable, value: object) -> str:
    return _adapter(kind).dump_json(value, exclude_defaults=True).decode()


@lru_cache(maxsize=256)
def _first_equal(player: Player) -> Player:
    """The first of all equal players, so that only one is kept."""
    return player


def _with_shared_entrants(cup: CupMatch) -> CupMatch:
    return cup.model_copy(update={"entrants": tuple(map(_first_equal, cup.entrants))})


# Thousands of matches share a few tables. Kept as texts, each of these is validated only once.
_Seats: TypeAlias = Annotated[
    tuple[Player, ...],
    PlainValidator(lambda text: _from_text(tuple[Player, ...], text)),
    PlainSerializer(lambda seats: _as_text(tuple[Player, ...], seats)),
]
_Rules: TypeAlias = Annotated[
    Rules,
    PlainValidator(lambda text: _from_text(Rules, text)),
    PlainSerializer(lambda rules: _as_text(Rules, rules)),
]


@dataclass(frozen=True, slots=True)
class Stint:
    """Finished rounds in a row that count for the same players. The counts are by seat."""

    seats: _Seats
    rounds_won: tuple[int, ...]
    knocks: tuple[int, ...]
    knocks_missed: tuple[int, ...]

    @classmethod
    def of(cls, rounds: Sequence[PlayedRound]) -> Self:
        seats = rounds[0].seats

        def count_by_seat(numbers: list[int | None]) -> tuple[int, ...]:
            return tuple(numbers.count(seat) for seat in range(len(seats)))

        return cls(
            seats,
            rounds_won=count_by_seat([each.winner for each in rounds]),
            knocks=count_by_seat([each.knocker for each in rounds]),
            knocks_missed=count_by_seat([each.knocker for each in rounds if each.missed]),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchSummary:
    """What a record says, in brief. Pydantic turns it into the index's JSON, and back."""

    file_name: str  # in the folder of matches
    started: datetime  # always with an offset
    seats: _Seats  # as they are now
    played_by: _Seats  # whom the result counts for
    rules: _Rules
    daily: date | None = None
    cup: Annotated[CupMatch, AfterValidator(_with_shared_entrants)] | None = None
    picks: tuple[tuple[str, int], ...] = ()  # each a name and a seat
    has_begun: bool = True
    practice: bool = False
    ladder: int | None = None
    digest: str  # the record's
    identity: str  # the same for all its copies
    lines: int
    round: int
    winner: int | None = None
    undone: bool = False
    hinted: bool = False
    is_hosted: bool = False
    scores: tuple[int, ...]
    stints: tuple[Stint, ...]  # one, unless a seat changed hands; none before a round is finished
    copies: tuple[str, ...] = ()  # the names of the other files that hold this match

    @classmethod
    def of(cls, record: Record) -> Self:
        header, state = record.header, record.timeline.state
        in_a_row = groupby(record.turnout.rounds, key=lambda each: each.seats)
        return cls(
            file_name=record.path.name,
            started=header.started or UNDATED,
            seats=record.seats,
            played_by=record.turnout.seats,
            rules=header.rules,
            daily=header.daily,
            cup=header.cup,
            picks=record.picks,
            has_begun=record.has_begun,
            practice=header.practice,
            ladder=header.ladder,
            digest=record.digest,
            identity=record.identity,
            lines=record.plain.count(b"\n"),
            round=state.round,
            winner=state.winner,
            undone=record.undos > 0,
            hinted=record.hinted,
            scores=state.scores,
            is_hosted=record.is_hosted,
            stints=tuple(Stint.of(list(rounds)) for _seats, rounds in in_a_row),
        )

    @staticmethod
    def from_json(text: str) -> "MatchSummary":
        summary: MatchSummary = _adapter(MatchSummary).validate_python(json.loads(text))
        return summary

    def as_json(self) -> str:
        # Pydantic's own JSON has no room for a file's name that is not valid text.
        fields = _adapter(MatchSummary).dump_python(self, exclude_defaults=True)
        return json.dumps(fields, separators=(",", ":"), default=str)

    @property
    def path(self) -> Path:
        """The record's path, made on demand: making thousands would slow the listing."""
        return matches_folder() / self.file_name

    @property
    def files(self) -> list[Path]:
        """Its record and every copy. Deleting in this order never brings back an earlier state."""
        return [matches_folder() / name for name in (*self.copies, self.file_name)]

    @property
    def target(self) -> int:
        return self.rules.target

    @property
    def watched(self) -> bool:
        """Whether every seat is a bot's."""
        return all(seat.bot is not None for seat in self.seats)

    def is_whole_for(self, seat: int) -> bool:
        """Whether every round counts for whoever has that seat now."""
        return all(stint.seats[seat] == self.seats[seat] for stint in self.stints)

    @property
    def can_continue(self) -> bool:
        return self.winner is None and not self.watched
