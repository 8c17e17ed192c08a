"""Cards as bits: bit `i` of a mask is `DECK[i]`, so bit order is deck order.

Matching and scoring are written on masks, so that the reducer and the bots' search share them.
"""

from collections.abc import Iterable
from typing import TypeAlias

from holecards.game.cards import DECK, Card

Mask: TypeAlias = int

ALL_CARDS: Mask = (1 << len(DECK)) - 1
TWOS: Mask = 0b1111
CLUBS: Mask = ALL_CARDS // TWOS

# By a card's index: the card alone, and the cards that share its rank, or its suit.
BIT: tuple[Mask, ...] = tuple(1 << index for index in range(len(DECK)))
SAME_RANK: tuple[Mask, ...] = tuple(TWOS << (index & ~3) for index in range(len(DECK)))
SAME_SUIT: tuple[Mask, ...] = tuple(CLUBS << (index & 3) for index in range(len(DECK)))

_BIT_OF_CARD = dict(zip(DECK, BIT, strict=True))


def mask_of(cards: Iterable[Card]) -> Mask:
    mask = 0
    for card in cards:
        mask |= _BIT_OF_CARD[card]
    return mask


def indices(mask: Mask) -> list[int]:
    """The index of each card in the mask, lowest first."""
    found = []
    while mask:
        highest = mask.bit_length() - 1
        found.append(highest)
        mask ^= BIT[highest]
    found.reverse()
    return found


def cards_of(mask: Mask) -> tuple[Card, ...]:
    return tuple([DECK[index] for index in indices(mask)])
