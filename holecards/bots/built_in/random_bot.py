"""The `random` bot."""

from random import Random

from holecards.game.actions import Knock, Move
from holecards.game.view import SeatView


class RandomBot:
    """Picks evenly among the plays and draws on offer, and never knocks."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: SeatView) -> Move:
        return self._rng.choice([move for move in view.legal if not isinstance(move, Knock)])
