"""Writes changed settings into a file's text, and keeps all else that a person put there."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable

from holecards.storage.files.faults import ContentError
from holecards.storage.settings.preferences import Settings
from holecards.storage.settings.reader import comments, parse_toml
from holecards.storage.validation import Fields, quoted
from holecards.words.i18n import _
from holecards.words.names import name_key


def edited(text: str, old: Settings, new: Settings) -> str:
    """The text with what differs between `old` and `new`. Raises `ContentError` if it is faulty."""
    document, faults = parse_toml(text)
    if faults:
        raise faults[0]
    before = old.model_dump()
    for key, value in _changes(before, new.model_dump()).items():
        if key in ("keys", "aliases"):
            for name, entry in _changes(before[key], value).items():
                _put(_section(document, key), name, entry)
        elif key == "lineups":
            for mode, lineup in _changes(before[key], value).items():
                _put_lineup(_section(document, key), mode, lineup)
        else:
            _put(document, key, value)
    return rewritten(text, document)


def _changes(old: Fields, new: Fields) -> Fields:
    """The new value of each key that differs; None for one that is gone."""
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}


def _put_lineup(lineups: Fields, mode: str, lineup: Fields | None) -> None:
    """A line-up is written whole: one copy's seats may not suit another's rules."""
    if lineup is None:
        _put(lineups, mode, None)
        return
    section = _section(lineups, mode)
    seats = [
        {key: value for key, value in seat.items() if value is not None} for seat in lineup["seats"]
    ]
    _put(section, "seats", seats)
    for rule, value in lineup["rules"].items():
        _put(_section(section, "rules"), rule, value)


def _section(parent: Fields, name: str) -> Fields:
    if isinstance(section := parent.setdefault(_spelling(parent, name), {}), dict):
        return section
    sentence = _("{key} must hold keys with their values, not {value}.")
    raise ContentError(sentence.format(key=quoted(name), value=quoted(section)))


def _put(section: Fields, name: str, value: object) -> None:
    """TOML has no null, so None removes the key."""
    if value is None:
        section.pop(_spelling(section, name), None)
    else:
        section[_spelling(section, name)] = value


def _spelling(section: Fields, name: str) -> str:
    return next((key for key in section if name_key(key) == name_key(name)), name)


def rewritten(text: str, wanted: Fields) -> str:
    # tomlkit misplaces some edits among dotted keys. So the result is read back, and if it is
    # wrong, the values are laid out afresh.
    for layout in (text, ""):
        with suppress(TOMLKitError, RecursionError, ValueError):
            document = tomlkit.parse(layout)
            _update(document, wanted)
            result = _with_comments_of(text, tomlkit.dumps(document))
            found, faults = parse_toml(result)
            if not faults and _same(found, wanted):
                return result
    raise ContentError(_("The change does not fit the way that the file is laid out."))


def _update(table: Any, wanted: Fields) -> None:
    present = table.unwrap()
    for key in present.keys() - wanted.keys():
        del table[key]
    for key, value in wanted.items():
        old = present.get(key)
        if _same(old, value):
            continue
        if isinstance(old, dict) and isinstance(value, dict):
            _update(table[key], value)
        elif _is_rows(old) and _is_rows(value):
            _update_rows(table[key], value)
        else:
            table[key] = _item(value, inline=isinstance(table, InlineTable))


def _update_rows(rows: Any, wanted: list[Fields]) -> None:
    """Rows are changed where they stand, so that their comments stay beside them."""
    while len(rows) > len(wanted):
        del rows[-1]
    while len(rows) < len(wanted):
        rows.append(tomlkit.inline_table() if isinstance(rows, Array) else tomlkit.table())
    for row, value in zip(rows, wanted, strict=True):
        _update(row, value)


def _item(value: Any, *, inline: bool) -> Any:
    if _is_rows(value):
        rows = tomlkit.array().multiline(not inline)
        _update_rows(rows, value)
        return rows
    if isinstance(value, dict):
        table = tomlkit.inline_table() if inline else tomlkit.table()
        _update(table, value)
        return table
    return value


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _same(one: object, other: object) -> bool:
    """Unlike `==`, this tells 1 from true, and takes nan for nan."""
    return len({json.dumps(value, sort_keys=True, default=str) for value in (one, other)}) == 1


def _with_comments_of(original: str, text: str) -> str:
    """The comments on what was removed move to the end."""
    lost = Counter(comments(original)) - Counter(comments(text))
    return "\n".join([text.rstrip("\n"), *lost.elements()]) + "\n"
