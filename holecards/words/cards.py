"""Cards as a player reads them."""

from collections.abc import Iterable

from holecards.game.cards import SUIT_SYMBOLS, SUITS, Card
from holecards.words.i18n import _

_SYMBOLS = dict(zip(SUITS, SUIT_SYMBOLS, strict=True))


def rank_label(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def suit_symbol(card: Card) -> str:
    return _SYMBOLS[card[-1]]


def card_label(card: Card) -> str:
    return rank_label(card) + suit_symbol(card)


def cards_label(cards: Iterable[Card]) -> str:
    return " ".join(map(card_label, cards))


def suit_name(card: Card) -> str:
    return {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}[card[-1]]
