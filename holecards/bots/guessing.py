"""Deals the hidden cards at random, in ways that agree with all that has been seen."""

from collections.abc import Iterator
from random import Random

from holecards.bots.breathing import breathe
from holecards.bots.deduction import deduce
from holecards.bots.playout import Guess
from holecards.game.masks import Mask, indices, mask_of
from holecards.game.view import SeatView, TableView


def guesses(view: TableView, rng: Random) -> Iterator[Guess]:
    """Guesses without end, each to be given the same weight. A `SeatView`'s own hand is kept."""
    deduction = deduce(view)
    places = sorted(
        (lot.may_be.bit_count(), seat, lot.may_be)
        for seat, lots in enumerate(deduction.lots)
        for lot in lots
        for _ in range(lot.size)
    )
    allowed = [may_be for _, _, may_be in places]
    known = [0] * len(view.counts)
    if isinstance(view, SeatView):
        known[view.seat] = mask_of(view.hand)
    while True:
        breathe()
        free = indices(deduction.unseen)
        rng.shuffle(free)
        dealt: list[int] = []
        for place in range(len(places)):
            dealt.append(-1)
            if not _fill(place, allowed, dealt, free, set()):
                dealt[place] = free.pop()
        hands = known[:]
        for (_, seat, _), card in zip(places, dealt, strict=True):
            hands[seat] |= 1 << card
        rng.shuffle(free)
        yield Guess(hands, free[: view.stock])


def _fill(
    place: int, allowed: list[Mask], dealt: list[int], free: list[int], tried: set[int]
) -> bool:
    """Find the place a card, if need be from another place that can then find itself a new one."""
    for card in free:
        if allowed[place] >> card & 1:
            free.remove(card)
            dealt[place] = card
            return True
    tried.add(place)
    for other, card in enumerate(dealt):
        if other in tried or not allowed[place] >> card & 1:
            continue
        if _fill(other, allowed, dealt, free, tried):
            dealt[place] = card
            return True
    return False
