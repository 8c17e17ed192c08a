"""Writes changed settings into a file's text, and keeps all else that a person put there."""

from collections import Counter
from collections.abc import MutableMapping
from typing import Any, TypeAlias

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable

from holecards.storage import fields as check
from holecards.storage.faults import ContentError
from holecards.storage.fields import Fields, folded
from holecards.storage.preferences import Settings
from holecards.storage.toml_text import comments, parse_toml
from holecards.words.i18n import _

_Section: TypeAlias = MutableMapping[str, Any]


def edited(text: str, old: Settings, new: Settings) -> str:
    """The text with what differs between `old` and `new`. Raises `ContentError` if it cannot."""
    _document, faults = parse_toml(text)
    if faults:
        raise faults[0]
    try:
        document = tomlkit.parse(text)
        _write_changes(document, old.model_dump(), new.model_dump())
        result = _with_comments_of(text, tomlkit.dumps(document))
    except (TOMLKitError, RecursionError, ValueError) as error:
        raise _layout_fault() from error
    _document, faults = parse_toml(result)
    if faults:
        raise _layout_fault()
    return result


def _write_changes(document: _Section, old: Fields, new: Fields) -> None:
    for key, value in _changes(old, new).items():
        if key == "keys":
            for action, keys in _changes(old[key], value).items():
                _put(_section(document, key), action, keys)
        elif key == "lineups":
            for mode, lineup in _changes(old[key], value).items():
                _put_lineup(_section(document, key, only_sections=True), mode, lineup)
        else:
            _put(document, key, value)


def _changes(old: Fields, new: Fields) -> Fields:
    """The new value of each key that differs; None for one that is gone."""
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}


def _put_lineup(lineups: _Section, mode: str, lineup: Fields | None) -> None:
    """A line-up is written whole: one copy's seats may not suit another's rules."""
    if lineup is None:
        _put(lineups, mode, None)
        return
    section = _section(lineups, mode)
    _put_seats(section, lineup["seats"])
    for rule, value in lineup["rules"].items():
        _put(_section(section, "rules"), rule, value)


def _put_seats(lineup: _Section, seats: tuple[Fields, ...]) -> None:
    """Seats are changed where they stand, so that their comments stay beside them."""
    key = _spelling(lineup, "seats")
    listed = lineup.get(key)
    if not isinstance(listed, list) or not all(isinstance(seat, dict) for seat in listed):
        lineup[key] = tomlkit.array().multiline(True)
        listed = lineup[key]
    while len(listed) > len(seats):
        del listed[-1]
    for index, seat in enumerate(seats):
        if index < len(listed):
            for name, value in seat.items():
                _put(listed[index], name, value)
        else:
            row = tomlkit.inline_table() if isinstance(listed, Array) else tomlkit.table()
            row.update({name: value for name, value in seat.items() if value is not None})
            listed.append(row)


def _section(parent: _Section, name: str, *, only_sections: bool = False) -> _Section:
    key = _spelling(parent, name)
    if key not in parent:
        inline = isinstance(parent, InlineTable)
        parent[key] = tomlkit.inline_table() if inline else tomlkit.table(only_sections)
    return check.section(name, parent[key])


def _put(section: _Section, name: str, value: object) -> None:
    """TOML has no null, so None removes the key."""
    key = _spelling(section, name)
    if value is None:
        section.pop(key, None)
    elif section.get(key) != value or isinstance(section[key], bool) != isinstance(value, bool):
        section[key] = value


def _spelling(section: _Section, name: str) -> str:
    return next((key for key in section if folded(key) == folded(name)), name)


def _with_comments_of(original: str, text: str) -> str:
    """The comments on what was removed move to the end."""
    lost = list((Counter(comments(original)) - Counter(comments(text))).elements())
    return "\n".join([text.rstrip("\n"), *lost]) + "\n"


def _layout_fault() -> ContentError:
    return ContentError(_("The change does not fit the way that the file is laid out."))
