"""What the settings are, with their defaults."""

from typing import Literal, TypeAlias

from pydantic import Field

from holecards.game.model import Frozen
from holecards.game.rules import Rules
from holecards.storage.records.lines import Seat

Pace: TypeAlias = Literal["slow", "normal", "fast"]
Language: TypeAlias = Literal["auto", "en", "it", "de"]
Theme: TypeAlias = Literal["felt", "light", "contrast"]


class Lineup(Frozen):
    seats: tuple[Seat, ...]
    rules: Rules


class Lineups(Frozen):
    """The last table of each mode."""

    bots: Lineup | None = None
    hot_seat: Lineup | None = None
    watch: Lineup | None = None


class Settings(Frozen):
    name: str = ""  # empty until the player chooses one
    pace: Pace = "normal"
    language: Language = "auto"
    theme: Theme = "felt"
    four_colour: bool = False
    ascii: bool = False
    bell: bool = False
    animations: bool = True
    plain: bool = False  # line mode, unless the command says otherwise
    text_look: bool = False  # for fonts that leave gaps between half blocks
    tutorial_done: bool = False
    keys: dict[str, str] = Field(default_factory=dict)  # an action's id: its keys, with commas
    lineups: Lineups = Field(default_factory=Lineups)
