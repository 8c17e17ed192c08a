"""What the settings are, with their defaults."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from pydantic import Field

from holecards.game.model import Frozen
from holecards.game.rules import Rules
from holecards.storage.records.lines import Seat
from holecards.words.names import name_key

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
    aliases: dict[str, str] = Field(default_factory=dict)  # a former name's key: the next name

    def present_name(self, name: str) -> str:
        """What the player who once had that name is called now."""
        passed = set()
        while (key := name_key(name)) in self.aliases and key not in passed:
            passed.add(key)
            name = self.aliases[key]
        return name

    def player_key(self, name: str) -> str:
        """Names with the same key are the same player."""
        return name_key(self.present_name(name))

    def seat_of(self, name: str, seats: Sequence[Seat]) -> int | None:
        """Where that person sits. Someone who is there twice counts once, in the first seat."""
        wanted = self.player_key(name)
        people = (place for place, seat in enumerate(seats) if seat.bot is None)
        return next((p for p in people if self.player_key(seats[p].name) == wanted), None)
