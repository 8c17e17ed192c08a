"""The `easy` bot."""

from random import Random

from holecards.game.actions import Draw, Knock, Move, Play
from holecards.game.view import SeatView

NOTICES_SETS = 0.4
# The chance of knocking, by how many cards fewer than the next best it holds.
KNOCKS_WHEN_STUCK = {0: 0.1, 1: 0.4, 2: 0.7}
KNOCKS_TOO_SOON = 0.15


class EasyBot:
    """A beginner: it overlooks sets, squanders 2s, never plans, and knocks on a hunch."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: SeatView) -> Move:
        plays = [move for move in view.legal if isinstance(move, Play)]
        if view.knocker is None and self._feels_like_knocking(view, stuck=not plays):
            return Knock(seat=view.seat)
        if not plays:
            return Draw(seat=view.seat)
        sizes = [len(play.cards) for play in plays]
        # Even a beginner sees a play that ends the round.
        notices = max(sizes) == len(view.hand) or self._rng.random() < NOTICES_SETS
        size = max(sizes) if notices else min(sizes)
        return self._rng.choice([play for play in plays if len(play.cards) == size])

    def _feels_like_knocking(self, view: SeatView, stuck: bool) -> bool:
        others = view.counts[: view.seat] + view.counts[view.seat + 1 :]
        lead = min(others) - len(view.hand)
        if stuck:
            return self._rng.random() < KNOCKS_WHEN_STUCK.get(min(lead, 2), 0)
        return lead > 1 and len(view.hand) > 2 and self._rng.random() < KNOCKS_TOO_SOON
