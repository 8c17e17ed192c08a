"""From parsed TOML to settings. A bad value costs only itself, and is reported."""

from typing import Any, TypeAlias

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from holecards.storage.records.lines import Seat
from holecards.storage.settings.preferences import Settings
from holecards.storage.validation import Fields, doubled_key, folded, reason_for, unknown
from holecards.words.errors import printable
from holecards.words.i18n import _

_Place: TypeAlias = tuple[str, ...]  # the keys that lead to a value
_DEEPEST = 4  # lineups, a mode, rules, a rule


def read_settings(document: Fields) -> tuple[Settings, list[str]]:
    """The settings, and what is wrong. Each faulty value is taken out, until the rest is sound."""
    problems: list[str] = []
    document = _folded_keys(document, (), problems)
    while True:
        try:
            return Settings.model_validate(document), problems
        except ValidationError as failure:
            # An unknown key comes first: it may be the misspelling of one that is missing.
            for error in sorted(failure.errors(), key=lambda e: e["type"] != "extra_forbidden"):
                section, place = _blame(error)
                if _take_out(document, place):
                    problems.append(in_section(section, reason_for(error, Settings)))


def in_section(section: _Place, reason: str) -> str:
    sentence = _("In [{section}]: {reason}") if section else "{reason}"
    return sentence.format(section=printable(".".join(section)), reason=reason)


def _folded_keys(value: Any, place: _Place, problems: list[str]) -> Any:
    """The value with its keys in lower case. Of two that are then the same, the first holds."""
    if isinstance(value, list) and place[2:] == ("seats",):
        return [_folded_keys(seat, (*place, ""), problems) for seat in value]
    if not isinstance(value, dict) or len(place) > _DEEPEST:
        return value
    entries: Fields = {}
    for spelling, inner in value.items():
        key = folded(spelling)
        if key in entries:
            problems.append(in_section(_section_of(place), doubled_key(key)))
        elif place[2:] == ("seats", "") and key not in Seat.model_fields:  # a record's may hold any
            problems.append(in_section(_section_of(place), unknown(spelling, Seat.model_fields)))
        else:
            entries[key] = _folded_keys(inner, (*place, key), problems)
    return entries


def _section_of(place: _Place) -> _Place:
    return place[:2] if place[2:3] == ("seats",) else place


def _blame(error: ErrorDetails) -> tuple[_Place, _Place]:
    """The section to name, and the value that has to go."""
    place = tuple(map(str, error["loc"]))
    if place[2:3] == ("seats",):  # no table without its seats
        return place[:2], place[:2]
    if place[2:] == ("rules",) and error["type"] == "value_error":  # too few cards
        return place, (*place, "hand_size")
    return place[:-1], place


def _take_out(document: Fields, place: _Place) -> bool:
    """False if it has gone already, for another fault."""
    *sections, key = place
    for section in sections:
        document = document.get(section, {})
    return document.pop(key, None) is not None
