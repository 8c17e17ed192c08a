"""Writes changed settings into a file's text, and keeps all else that a person put there."""

from holecards.storage.files.faults import ContentError
from holecards.storage.settings.preferences import Settings
from holecards.storage.settings.toml_text import parse_toml
from holecards.storage.settings.toml_writer import rewritten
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
