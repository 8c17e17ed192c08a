"""What fits on the pile. A pile here is card indices, bottom to top; its top four are enough."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import TypeAlias

from holecards.game.masks import ALL_CARDS, CLUBS, SAME_RANK, SAME_SUIT, TWOS, Mask, indices
from holecards.game.rules import Rules

LARGEST_SET = 4

# The cards of one play, and the index of the one that lies on top.
MaskPlay: TypeAlias = tuple[Mask, int]

# By the top card's index: the single cards that fit on it.
FITS_ON: tuple[Mask, ...] = tuple(
    ALL_CARDS if rank == TWOS else rank | suit | TWOS
    for rank, suit in zip(SAME_RANK, SAME_SUIT, strict=True)
)


def fitting(pile: Sequence[int], size: int, rules: Rules) -> Mask:
    """A play of `size` cards fits if one of its natural cards is in this mask."""
    top = pile[-1]
    if size == 1:
        return FITS_ON[top]
    ranks = 0
    for card in pile[-size:]:
        ranks |= SAME_RANK[card]
    on_a_set = ranks == SAME_RANK[top] and len(pile) >= size
    if on_a_set or SAME_RANK[top] == TWOS:
        return ALL_CARDS
    return ranks | TWOS | (SAME_SUIT[top] if rules.suit_sets else 0)


def naturals(cards: Mask) -> Mask:
    """The cards that give a play its rank: all but the 2s that fill a wild set."""
    return cards & ~TWOS or cards


def is_set(cards: Mask, rules: Rules) -> bool:
    """Whether the cards may be played together, whatever the pile. One card always may."""
    core = naturals(cards) if rules.wild_sets else cards
    return cards.bit_count() <= LARGEST_SET and not core & ~SAME_RANK[core.bit_length() - 1]


def fits(cards: Mask, pile: Sequence[int], rules: Rules) -> bool:
    return is_set(cards, rules) and bool(naturals(cards) & fitting(pile, cards.bit_count(), rules))


def plays(hand: Mask, pile: Sequence[int], rules: Rules) -> list[MaskPlay]:
    """Every play that the hand can make: singles first, each set once per card that may top it."""
    found = [*_singles(hand & FITS_ON[pile[-1]])]
    fillers = hand & TWOS if rules.wild_sets else 0
    ranks = ranks_held(hand) if fillers else ranks_paired(hand)
    while ranks:
        club = ranks & -ranks
        ranks ^= club
        group = hand & club * TWOS
        for size, sets in _sets_of(group, fillers):
            wanted = fitting(pile, size, rules)
            if group & wanted:
                found += [play for core, play in sets if core & wanted]
    return found


def ranks_held(hand: Mask) -> Mask:
    """The club of each rank in the hand."""
    return (hand | hand >> 1 | hand >> 2 | hand >> 3) & CLUBS


def ranks_paired(hand: Mask) -> Mask:
    """The club of each rank that the hand holds twice or more."""
    # Fold hearts and spades onto clubs and diamonds. A pair now overlaps, or fills both places.
    folded = hand >> 2
    both, either = hand & folded, hand | folded
    return (both | (both | either & either << 1) >> 1) & CLUBS


@lru_cache(maxsize=4096)
def _singles(cards: Mask) -> list[MaskPlay]:
    return [(1 << card, card) for card in indices(cards)]


@cache
def _sets_of(group: Mask, fillers: Mask) -> list[tuple[int, list[tuple[Mask, MaskPlay]]]]:
    """By size, the sets made of one rank's cards and some 2s, each with its natural cards."""
    bits = [1 << card for card in indices(group | fillers)]
    return [
        (
            size,
            [
                (cards & group, (cards, top))
                for cards in map(sum, combinations(bits, size))
                for top in indices(cards & group)
            ],
        )
        for size in range(2, min(len(bits), LARGEST_SET) + 1)
    ]
