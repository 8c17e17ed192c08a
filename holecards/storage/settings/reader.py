"""From parsed TOML to settings. A bad value costs only itself, and is reported."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, get_args

from holecards.game.rules import Rules, usual_target
from holecards.storage import fields as check
from holecards.storage.fields import Fields, folded, required
from holecards.storage.records.lines import Seat
from holecards.storage.settings.preferences import Language, Lineup, Lineups, Pace, Settings, Theme
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _
from holecards.words.names import checked_name, name_key

_CHOICES = {"pace": get_args(Pace), "language": get_args(Language), "theme": get_args(Theme)}


class SettingsReader:
    """Methods take `where`, the dotted name of the section being read, to name it in problems."""

    def __init__(self) -> None:
        self.problems: list[str] = []

    def read(self, document: Fields) -> Settings:
        values = {}
        for key, value in self._entries("", document, Settings.model_fields).items():
            with self._reporting(""):
                values[key] = self._setting(key, value)
        return Settings(**values)

    def _setting(self, key: str, value: object) -> Any:
        if key in _CHOICES:
            return check.choice(key, value, _CHOICES[key])
        match key:
            case "name":
                return self._name(check.text(key, value))
            case "keys":
                return self._keys(check.section(key, value))
            case "aliases":
                names = check.section(key, value).items()
                return {name_key(old): checked_name(check.text(old, new)) for old, new in names}
            case "lineups":
                return self._lineups(check.section(key, value))
            case _:
                return check.switch(key, value)

    def _name(self, name: str) -> str:
        try:
            return checked_name(name) if name.strip() else ""
        except UserError as error:
            raise UserError(_('"name" cannot be used. {reason}').format(reason=error)) from error

    def _keys(self, section: Fields) -> dict[str, str]:
        keys = {}
        for action, value in self._entries("keys", section).items():
            with self._reporting("keys"):
                keys[action] = ",".join(map(folded, check.text(action, value).split(",")))
        return keys

    def _lineups(self, section: Fields) -> Lineups:
        lineups = {}
        for mode, value in self._entries("lineups", section, Lineups.model_fields).items():
            where = f"lineups.{mode}"
            with self._reporting(where):
                lineups[mode] = self._lineup(where, check.section(mode, value))
        return Lineups(**lineups)

    def _lineup(self, where: str, section: Fields) -> Lineup:
        entries = self._entries(where, section, Lineup.model_fields)
        seats: list[Seat] = []
        for listed in check.seat_list(required(entries, "seats")):
            seat = self._entries(where, listed, check.SEAT_KEYS)
            name = check.text("name", required(seat, "name"))
            name = checked_name(name, taken=[other.name for other in seats])
            seats.append(Seat(name=name, bot=check.bot_label(seat.get("bot"))))
        rules = self._rules(f"{where}.rules", entries.get("rules", {}), len(seats))
        return Lineup(seats=tuple(seats), rules=rules)

    def _rules(self, where: str, section: object, seats: int) -> Rules:
        rules: Fields = {"target": usual_target(seats)}
        entries = self._entries(where, check.section("rules", section), check.RULE_KEYS)
        for key, value in entries.items():
            with self._reporting(where):
                chosen = check.rule(key, value)
                if key == "hand_size":
                    check.check_enough_cards(seats, chosen)
                rules[key] = chosen
        return Rules(**rules)

    def _entries(self, where: str, section: Fields, known: Collection[str] = ()) -> Fields:
        """The section by lower-case key, without doubled keys or any but the `known`, if given."""
        entries: Fields = {}
        for spelling, value in section.items():
            key = folded(spelling)
            if known and key not in known:
                self._report(where, check.unknown_key(spelling, known))
            elif key in entries:
                self._report(where, check.doubled_key(key))
            else:
                entries[key] = value
        return entries

    @contextmanager
    def _reporting(self, where: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._report(where, str(error))

    def _report(self, where: str, reason: str) -> None:
        if where:
            reason = _("In [{section}]: {reason}").format(section=printable(where), reason=reason)
        self.problems.append(reason)
