"""The `hard` bot."""

from random import Random

from holecards.bots.search import best_move
from holecards.game.actions import Move
from holecards.game.view import SeatView

PLAYOUTS = 1200


class HardBot:
    """Guesses the hidden cards, plays each move out, and takes the best chance of the match."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: SeatView) -> Move:
        return best_move(view, self._rng, PLAYOUTS)
