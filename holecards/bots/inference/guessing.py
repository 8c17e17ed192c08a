"""Deals the hidden cards at random: never against a deduction, and the more often the better a
deal explains what the others chose to do.
"""

from collections.abc import Iterator, Sequence
from random import Random

from holecards.bots.background import give_way
from holecards.bots.inference.deduction import CardGroup, Deduction, deduce
from holecards.bots.inference.history import past_turns
from holecards.bots.inference.plausibility import plausibility
from holecards.bots.simulation.playout import Guess
from holecards.game.masks import Mask, indices, mask_of
from holecards.game.view import SeatView, TableView

WARM_UP = 3
LONGEST_RUN = 30


def guesses(view: TableView, rng: Random) -> Iterator[Guess]:
    """Guesses without end, each to be given the same weight. A `SeatView`'s own hand is kept.

    They come from a Metropolis walk. At each step every hidden hand is offered a new deal from
    itself and the stock, and takes it with the odds of the new hand's plausibility to the old.
    """
    deduction, turns = deduce(view), past_turns(view)
    hidden = {
        seat: [turn for turn in turns if turn.table.turn == seat]
        for seat, groups in enumerate(deduction.groups)
        if groups
    }
    while True:
        hands = _any_deal(deduction, rng)
        stock = deduction.unseen ^ sum(hands)
        if isinstance(view, SeatView):
            hands[view.seat] = mask_of(view.hand)
        chances = dict.fromkeys(hidden, 0.0)
        # Cards change hands only through the stock, so with a small stock the walk restarts soon.
        for step in range(-WARM_UP, min(LONGEST_RUN, 2 * view.stock + 1)):
            give_way()
            for seat, own_turns in hidden.items():
                pool = stock | hands[seat]
                hand = _deal_hand(deduction.groups[seat], pool, rng) or hands[seat]
                chance = plausibility(hand, own_turns, rng)
                if rng.random() * chances[seat] < chance:
                    hands[seat], chances[seat], stock = hand, chance, pool ^ hand
            if step >= 0:
                shuffled = sorted(indices(stock), key=lambda _: rng.random())
                yield Guess(hands[:], shuffled[: view.stock])


def _deal_hand(groups: Sequence[CardGroup], pool: Mask, rng: Random) -> Mask | None:
    hand = 0
    for group in groups:
        cards = indices(pool & group.may_be & ~hand)
        if len(cards) < group.size:
            return None
        for _ in range(group.size):
            hand |= 1 << cards.pop(int(rng.random() * len(cards)))
    return hand


def _any_deal(deduction: Deduction, rng: Random) -> list[Mask]:
    """By seat, hands that agree with the deduction, however few such deals there are."""
    places = [
        (seat, group.may_be)
        for seat, groups in enumerate(deduction.groups)
        for group in groups
        for _ in range(group.size)
    ]
    rng.shuffle(places)
    dealer = _Dealer([may_be for _, may_be in places], deduction.unseen, rng)
    for place in range(len(places)):
        # Only a history that could not have happened leaves a place with no card at all.
        if not dealer.fill(place, set()):
            dealer.give(place, dealer.free)
    hands = [0] * len(deduction.groups)
    for place, card in dealer.cards.items():
        hands[places[place][0]] |= card
    return hands


class _Dealer:
    """Matches cards to places in the hands, each of which allows only some cards."""

    def __init__(self, allowed: list[Mask], free: Mask, rng: Random) -> None:
        self.allowed, self.free, self.rng = allowed, free, rng
        self.cards: dict[int, Mask] = {}

    def fill(self, place: int, asked: set[int]) -> bool:
        """Find the place a card, if need be from another place that can find itself a new one."""
        if choice := self.free & self.allowed[place]:
            self.give(place, choice)
            return True
        asked.add(place)
        for other, card in list(self.cards.items()):
            if other not in asked and card & self.allowed[place] and self.fill(other, asked):
                self.cards[place] = card
                return True
        return False

    def give(self, place: int, choice: Mask) -> None:
        self.cards[place] = 1 << self.rng.choice(indices(choice))
        self.free ^= self.cards[place]
