"""Checks on the values that records and settings hold. Each raises with a sentence of its own."""

import json
from collections.abc import Collection
from typing import Any, TypeAlias

from holecards.game import rules as limits
from holecards.storage.files.faults import ContentError
from holecards.words.errors import is_control, printable
from holecards.words.house_rules import hand_size_problem, seat_count_problem
from holecards.words.i18n import _

Fields: TypeAlias = dict[str, Any]

SEAT_KEYS = ("name", "bot")
RULE_KEYS = ("target", "hand_size", *limits.SWITCHES)

_RULE_RANGES = {
    "target": (limits.MIN_TARGET, limits.MAX_TARGET),
    "hand_size": (limits.MIN_HAND_SIZE, limits.MAX_HAND_SIZE),
}
# The format's own labels. Any other may be a path or a plug-in, where letter case counts.
_BUILT_IN_BOTS = ("random", "easy", "normal", "hard")


def folded(word: str) -> str:
    return word.strip().lower()


def quoted(value: object) -> str:
    """A value much as the file spells it, short and safe to show."""
    try:
        return printable(json.dumps(value, ensure_ascii=False, default=str), 40)
    except (RecursionError, ValueError):  # nested too deeply, or a number of too many digits
        return "…"


def doubled_key(key: str) -> str:
    return _("{key} is given twice.").format(key=quoted(key))


def unknown_key(key: str, known: Collection[str]) -> str:
    from difflib import get_close_matches  # only a faulty file pays for the import

    if close := get_close_matches(folded(key), known, n=1):
        return _("{key} is unknown. Did you mean {guess}?").format(
            key=quoted(key), guess=quoted(close[0])
        )
    return _("{key} is unknown. Choose from: {choices}.").format(
        key=quoted(key), choices=", ".join(known)
    )


def required(fields: Fields, key: str) -> Any:
    if key not in fields:
        raise ContentError(_("{key} is missing.").format(key=quoted(key)))
    return fields[key]


def whole_number(key: str, value: object, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:  # isinstance would let true and false in
        return value
    sentence = _("{key} must be a whole number from {low} to {high}, not {value}.")
    raise _wrong(sentence, key, value, low=low, high=high)


def switch(key: str, value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise _wrong(_("{key} must be true or false, not {value}."), key, value)


def text(key: str, value: object) -> str:
    if isinstance(value, str):
        return value
    raise _wrong(_("{key} must be text in quotes, not {value}."), key, value)


def choice(key: str, value: object, choices: Collection[str]) -> str:
    if isinstance(value, str) and folded(value) in choices:
        return folded(value)
    sentence = _("{key} cannot be {value}. Choose from: {choices}.")
    raise _wrong(sentence, key, value, choices=", ".join(choices))


def items(key: str, value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    raise _wrong(_("{key} must be a list in square brackets, not {value}."), key, value)


def section(key: str, value: object) -> Fields:
    if isinstance(value, dict):
        return value
    raise _wrong(_("{key} must hold keys with their values, not {value}."), key, value)


def rule(key: str, value: object) -> int | bool:
    if key in _RULE_RANGES:
        return whole_number(key, value, *_RULE_RANGES[key])
    if key in limits.SWITCHES:
        return switch(key, value)
    raise ContentError(unknown_key(key, RULE_KEYS))


def bot_label(value: object) -> str | None:
    """None stands for a person."""
    if value is None:
        return None
    label = text("bot", value)
    if not label.strip() or any(map(is_control, label)):
        raise ContentError(_("{value} cannot be the label of a bot.").format(value=quoted(label)))
    return folded(label) if folded(label) in _BUILT_IN_BOTS else label


def seat_list(value: object) -> list[Fields]:
    seats = items("seats", value)
    if not limits.MIN_SEATS <= len(seats) <= limits.MAX_SEATS:
        raise ContentError(seat_count_problem(len(seats)))
    return [section("seats", seat) for seat in seats]


def check_enough_cards(seats: int, hand_size: int) -> None:
    if hand_size > limits.largest_hand_size(seats):
        raise ContentError(hand_size_problem(seats, hand_size))


def _wrong(sentence: str, key: str, value: object, **details: object) -> ContentError:
    return ContentError(sentence.format(key=quoted(key), value=quoted(value), **details))
