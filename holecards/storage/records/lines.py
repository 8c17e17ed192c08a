"""The lines of a record, format 1."""

from datetime import date, datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import ConfigDict, Field, StrictInt, StrictStr

from holecards.game.actions import Deal, Draw, Knock, Play
from holecards.game.model import Frozen
from holecards.game.reducer import start
from holecards.game.rules import MAX_SEATS, MAX_SEED, MIN_SEATS, Rules
from holecards.game.timeline import Timeline

FORMAT = 1
TOP_RUNG = 8
# What a match is played for. A header has these keys only where they are set.
OCCASION_KEYS = ("ladder", "daily", "practice")


class Seat(Frozen):
    name: StrictStr
    bot: StrictStr | None = None  # a label only: reading a record never loads a bot


class Header(Frozen):
    format: StrictInt = FORMAT
    seed: StrictInt = Field(ge=0, le=MAX_SEED)
    opener: StrictInt = 0
    rules: Rules = Field(default_factory=Rules)
    seats: tuple[Seat, ...] = Field(min_length=MIN_SEATS, max_length=MAX_SEATS)
    started: datetime | None = None
    ladder: int | None = None  # the rung
    daily: date | None = None
    practice: bool = False  # a daily deal that is begun late, or played again

    def deal(self) -> Timeline:
        return Timeline(*start(self.seed, len(self.seats), self.rules, self.opener))


class Undo(Frozen):
    type: Literal["undo"] = "undo"
    count: StrictInt


class Note(Frozen):
    """What is no action. The game's own notes have a `kind`: hint, fault or handover."""

    model_config = ConfigDict(extra="allow")

    type: Literal["note"] = "note"


def hint_note(seat: int) -> Note:
    return Note.model_validate({"kind": "hint", "seat": seat})


def fault_note(seat: int, fault: str) -> Note:
    return Note.model_validate({"kind": "fault", "seat": seat, "fault": fault})


def handover_note(seat: int, bot: str) -> Note:
    return Note.model_validate({"kind": "handover", "seat": seat, "bot": bot})


Line: TypeAlias = Annotated[Play | Draw | Knock | Deal | Undo | Note, Field(discriminator="type")]
