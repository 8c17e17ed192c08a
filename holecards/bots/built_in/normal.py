"""The `normal` bot."""

from random import Random

from holecards.bots.simulation.playout import Table, as_action
from holecards.bots.simulation.policy import rule_of_thumb
from holecards.game.actions import Move
from holecards.game.masks import mask_of
from holecards.game.view import SeatView


class NormalBot:
    """Plays by rules of thumb, with no look ahead."""

    def __init__(self, rng: Random) -> None:
        """Rules of thumb leave nothing to chance."""

    def choose(self, view: SeatView) -> Move:
        return as_action(rule_of_thumb(mask_of(view.hand), Table.of(view)), view.seat)
