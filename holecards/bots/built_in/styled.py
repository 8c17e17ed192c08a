"""`normal`'s rules of thumb, bent by a style: other weights, other times to knock, and slips."""

from random import Random
from typing import NamedTuple

from holecards.bots.simulation.playout import DRAW, KNOCK, MaskMove, Table, as_action
from holecards.bots.simulation.policy import (
    WEIGHTS,
    Weights,
    knock_wins_the_match,
    plausible_plays,
    worth,
    would_knock,
)
from holecards.game.actions import Move
from holecards.game.masks import Mask, mask_of
from holecards.game.view import SeatView

NEVER = 99  # a lead that nobody has


class Style(NamedTuple):
    """The defaults are `normal`'s. A lead is how many cards fewer it holds than the next best."""

    weights: Weights = WEIGHTS
    least_lead: int = 0  # with less, it never knocks
    hasty_lead: int = NEVER  # with this much, it knocks although it could play
    overlooks_sets: float = 0.0  # the share of its turns in which it sees single cards alone
    slips: float = 0.0  # the share of its plays that are any card or set that fits


class StyledBot:
    def __init__(self, style: Style, rng: Random) -> None:
        self._style = style
        self._rng = rng

    def choose(self, view: SeatView) -> Move:
        return as_action(self._move(mask_of(view.hand), Table.of(view)), view.seat)

    def _move(self, hand: Mask, table: Table) -> MaskMove:
        style, rng = self._style, self._rng
        options = plausible_plays(hand, table)
        # Anyone sees a play that ends the round.
        if last := next((play for play in options if play[0] == hand), None):
            return last
        if self._knocks(hand, table, stuck=not options):
            return KNOCK
        if not options:
            return DRAW
        if rng.random() < style.overlooks_sets:
            options = [play for play in options if play[0].bit_count() == 1] or options
        if rng.random() < style.slips:
            return rng.choice(options)
        return max(options, key=lambda play: worth(play, hand, table, style.weights))

    def _knocks(self, hand: Mask, table: Table, stuck: bool) -> bool:
        style, lead = self._style, table.lead()
        if table.knocker is not None or lead < style.least_lead:
            return False
        if stuck:
            return would_knock(hand, table, style.weights)
        return lead - table.rules.last_lap >= style.hasty_lead or knock_wins_the_match(table)
