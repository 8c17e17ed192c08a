"""From a record's JSON objects to its header and lines.

Reading respells an object in place, as the game would have written it, and leaves alone the keys
that it does not know. That is what a record is rewritten from.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from holecards.game.actions import Deal, Draw, Knock, Play
from holecards.game.cards import Card, UnknownCardError, parse_card
from holecards.game.rules import MAX_SEED, Rules
from holecards.storage import fields as check
from holecards.storage.fields import Fields, folded, quoted, required
from holecards.storage.files.faults import ContentError
from holecards.storage.records.json_lines import line_bytes, parse_object, spell_object
from holecards.storage.records.lines import FORMAT, TOP_RUNG, Header, Seat, Undo
from holecards.words.errors import UserError
from holecards.words.i18n import _
from holecards.words.names import check_showable

_LONGEST_REMEMBERED = 200
_HEADER_KEYS = ("format", "seed", "opener", "rules", "seats", "started")
_KEYS_BY_TYPE = {
    "play": ("seat", "cards"),
    "draw": ("seat",),
    "knock": ("seat",),
    "deal": (),
    "undo": ("count",),
    "note": (),
}


class Handover(NamedTuple):
    seat: int
    bot: str | None
    type: Literal["handover"] = "handover"


class Hint(NamedTuple):
    type: Literal["hint"] = "hint"


# What a line does to the match; None for a note that does nothing.
Effect: TypeAlias = Play | Draw | Knock | Deal | Undo | Handover | Hint | None


def read_header(fields: Fields) -> Header:
    _fold_keys(fields, _HEADER_KEYS)
    _check_format(fields)
    seed = check.whole_number("seed", required(fields, "seed"), 0, MAX_SEED)
    seats = tuple(map(_seat, check.seat_list(required(fields, "seats"))))
    opener = check.whole_number("opener", fields.get("opener", 0), 0, len(seats) - 1)
    rules = _rules(check.section("rules", fields.get("rules", {})))
    check.check_enough_cards(len(seats), rules.hand_size)
    started = moment(fields.get("started"))
    return Header(
        seed=seed, opener=opener, rules=rules, seats=seats, started=started, **_occasion(fields)
    )


def meaning(text: str, seats: int) -> tuple[Effect, bytes]:
    """What a line after the header does, and its plain spelling."""
    return (_remembered if len(text) < _LONGEST_REMEMBERED else _meaning)(text, seats)


def plain_spelling(text: str, respelled: Fields) -> bytes:
    """A line that reading did not respell stays as its writer laid it out."""
    return line_bytes(text if parse_object(text) == respelled else spell_object(respelled))


def _meaning(text: str, seats: int) -> tuple[Effect, bytes]:
    fields = parse_object(text)
    return _effect(fields, seats), plain_spelling(text, fields)


# Records say the same few things again and again.
_remembered = lru_cache(maxsize=8192)(_meaning)


def _effect(fields: Fields, seats: int) -> Effect:
    _fold_keys(fields, ("type",))
    kind = fields["type"] = check.choice("type", required(fields, "type"), _KEYS_BY_TYPE)
    _fold_keys(fields, _KEYS_BY_TYPE[kind])
    match kind:
        case "play":
            seat = _seat_number(fields, seats)
            fields["cards"] = _cards(required(fields, "cards"))
            return Play(seat=seat, cards=fields["cards"])
        case "draw":
            return Draw(seat=_seat_number(fields, seats))
        case "knock":
            return Knock(seat=_seat_number(fields, seats))
        case "deal":
            return Deal()
        case "undo":
            return Undo(count=_undo_count(required(fields, "count")))
        case _:
            return _note(fields, seats)


def _fold_keys(fields: Fields, known: Collection[str]) -> None:
    respelled: Fields = {}
    for spelling, value in fields.items():
        key = folded(spelling) if folded(spelling) in known else spelling
        if key in respelled:
            raise ContentError(check.doubled_key(key))
        respelled[key] = value
    fields.clear()
    fields.update(respelled)


def _check_format(fields: Fields) -> None:
    if "format" not in fields:
        raise ContentError(_('A record must begin with a header that gives its "format".'))
    number = fields["format"]
    if type(number) is int and number > FORMAT:
        raise ContentError(
            _("The record has the newer format {number}. Update Hole Cards to open it.").format(
                number=quoted(number)
            )
        )
    if type(number) is not int or number != FORMAT:
        sentence = _('"format" must be the whole number {format}, not {value}.')
        raise ContentError(sentence.format(format=FORMAT, value=quoted(number)))


def _seat(fields: Fields) -> Seat:
    _fold_keys(fields, check.SEAT_KEYS)
    name = check.text("name", required(fields, "name"))
    check_showable(name)
    return Seat(name=name, bot=check.bot_label(fields.get("bot")))


def _rules(fields: Fields) -> Rules:
    _fold_keys(fields, check.RULE_KEYS)
    return Rules.model_validate({key: check.rule(key, value) for key, value in fields.items()})


def moment(value: object) -> datetime | None:
    """No reader requires the time, so one that makes no sense is only left out."""
    try:
        parsed = datetime.fromisoformat(str(value).strip().upper())
        local = parsed.astimezone()  # fails at the edges of the calendar
    except (ValueError, OverflowError, OSError):
        return None
    return parsed if parsed.tzinfo else local


def _occasion(fields: Fields) -> Fields:
    """These keys were once unknown, and could hold anything: what makes no sense is left out."""
    loose = {folded(key): value for key, value in fields.items()}
    occasion: Fields = {"practice": loose.get("practice") is True}
    with suppress(UserError):
        occasion["ladder"] = check.whole_number("ladder", loose.get("ladder"), 1, TOP_RUNG)
    with suppress(TypeError, ValueError):
        occasion["daily"] = date.fromisoformat(loose.get("daily", ""))
    return occasion


def _seat_number(fields: Fields, seats: int) -> int:
    return check.whole_number("seat", required(fields, "seat"), 0, seats - 1)


def _cards(value: object) -> list[Card]:
    try:
        cards = [parse_card(card) for card in check.items("cards", value)]
    except UnknownCardError as error:
        raise ContentError(
            _('{value} is not a card. Write rank and suit, as in "QH".').format(
                value=quoted(error.text)
            )
        ) from None
    if not cards:
        raise ContentError(_("A play needs at least one card."))
    return cards


def _undo_count(value: object) -> int:
    if type(value) is int and value >= 1:
        return value
    raise ContentError(
        _('"count" must be a whole number of at least 1, not {value}.').format(value=quoted(value))
    )


def _note(fields: Fields, seats: int) -> Handover | Hint | None:
    """A note may hold anything, so one that is no sound handover is no fault either."""
    note = {folded(key): value for key, value in fields.items()}
    try:
        if check.choice("kind", note.get("kind"), ("handover", "hint")) == "hint":
            return Hint()
        return Handover(_seat_number(note, seats), check.bot_label(required(note, "bot")))
    except UserError:
        return None
