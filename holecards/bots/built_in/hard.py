"""The `hard` bot."""

from random import Random

from holecards.bots.search import best_move
from holecards.game.actions import Move
from holecards.game.view import SeatView

PLAYOUTS = 2400
FEWEST_PLAYOUTS = 100
USUAL_CARDS = 12


class HardBot:
    """Guesses the hidden cards, plays each move out, and takes the best chance of the match."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: SeatView) -> Move:
        # The more cards are held, the longer each playout takes.
        playouts = PLAYOUTS * USUAL_CARDS // max(USUAL_CARDS, sum(view.counts))
        return best_move(view, self._rng, max(FEWEST_PLAYOUTS, playouts))
