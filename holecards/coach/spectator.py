"""Who is winning, as a spectator sees it: from the public cards, or with the x-ray."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from holecards.bots.background import give_way
from holecards.bots.inference.guessing import guesses
from holecards.bots.simulation.playout import DRAW, Guess, MaskMove, MaskTable, Policy, play_out
from holecards.bots.simulation.policy import rule_of_thumb
from holecards.coach.analysis import (
    PUBLIC_DOUBT,
    affordable,
    generator_for,
    rate_options,
    tempered,
    xray_doubt,
)
from holecards.coach.commentary import Hands, Moment, comment_on
from holecards.coach.hint import Option, option
from holecards.game.masks import ALL_CARDS, Mask, indices, mask_of
from holecards.game.matching import plays
from holecards.game.timeline import Timeline
from holecards.game.view import TableView

CHANCE_PLAYOUTS = 150
OPTION_PLAYOUTS = 500
WHIMS = 0.25  # the share of a playout's moves that are made at random


class Outlook(NamedTuple):
    chances: tuple[float, ...]  # of winning the round, by seat
    comment: str | None
    options: tuple[Option, ...]  # with the x-ray: the moves of the seat to move, best first


def outlook(timeline: Timeline, position: int, names: Sequence[str], xray: bool) -> Outlook:
    now = _moment(timeline, position, xray)
    before = (
        _moment(timeline, position - 1, xray)
        if timeline.steps[position].dealt_at < position
        else None
    )
    options: tuple[Option, ...] = ()
    if xray and now.table.turn is not None:
        view = timeline.seat_view(now.table.turn, position)
        options = tuple(option(rating, view) for rating in rate_options(view, OPTION_PLAYOUTS))
    advice = options[0].move if options else None
    return Outlook(now.chances, comment_on(before, now, advice, names), options)


def chances(timeline: Timeline, position: int, xray: bool) -> tuple[float, ...]:
    """Each seat's chance of winning the round at that position."""
    return _moment(timeline, position, xray).chances


def _moment(timeline: Timeline, position: int, xray: bool) -> Moment:
    state, table = timeline.steps[position].state, timeline.table_view(position)
    hands = state.hands if xray else None
    if state.turn is None:
        winner = state.results[-1].winner
        return Moment(
            table, hands, tuple(float(seat == winner) for seat in range(len(table.counts)))
        )
    return Moment(table, hands, _estimate(table, hands))


# The commentary compares each position with the last, and the graph asks for both again.
@lru_cache(maxsize=64)
def _estimate(view: TableView, hands: Hands | None) -> tuple[float, ...]:
    table, rng = MaskTable.of(view), generator_for(view)
    policy: Policy
    if hands is None:
        deals, policy = guesses(view, rng), rule_of_thumb
    else:
        deals, policy = _any_stock(view, hands, rng), partial(_with_whims, rng)
    playouts = affordable(view, CHANCE_PLAYOUTS)
    wins = Counter(play_out(table, deal, policy, rng).winner for deal in islice(deals, playouts))
    shares = [wins[seat] / playouts for seat in range(len(view.counts))]
    doubt = PUBLIC_DOUBT if hands is None else xray_doubt(shares)
    return tuple(tempered(share, len(shares), doubt) for share in shares)


def _with_whims(rng: Random, hand: Mask, table: MaskTable) -> MaskMove:
    """Nobody keeps to the rules of thumb. If all did, open hands would leave little to chance."""
    if rng.random() >= WHIMS:
        return rule_of_thumb(hand, table)
    return rng.choice(plays(hand, table.pile, table.rules) or [DRAW])


def _any_stock(view: TableView, hands: Hands, rng: Random) -> Iterator[Guess]:
    """The x-ray shows the hands. The order of the stock would be a look into the future."""
    held = [mask_of(hand) for hand in hands]
    stock = indices(ALL_CARDS ^ sum(held) ^ mask_of(view.pile))
    while True:
        give_way()
        rng.shuffle(stock)
        yield Guess(held, stock[: view.stock])
