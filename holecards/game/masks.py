"""Cards as bits: bit `i` of a mask is `DECK[i]`, so bit order is deck order.

Matching and scoring are written on masks, so that the reducer and the bots' search share them.
"""

from collections.abc import Iterable
from typing import TypeAlias

from holecards.game.cards import DECK, INDEX, Card

Mask: TypeAlias = int

ALL_CARDS: Mask = (1 << len(DECK)) - 1
TWOS: Mask = 0b1111
CLUBS: Mask = ALL_CARDS // TWOS

# By a card's index: the cards that share its rank, or its suit.
SAME_RANK: tuple[Mask, ...] = tuple(TWOS << (index & ~3) for index in range(len(DECK)))
SAME_SUIT: tuple[Mask, ...] = tuple(CLUBS << (index & 3) for index in range(len(DECK)))


def mask_of(cards: Iterable[Card]) -> Mask:
    mask = 0
    for card in cards:
        mask |= 1 << INDEX[card]
    return mask


def indices(mask: Mask) -> list[int]:
    """The index of each card in the mask, lowest first."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def cards_of(mask: Mask) -> tuple[Card, ...]:
    return tuple([DECK[index] for index in indices(mask)])
