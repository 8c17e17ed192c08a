"""What a score is worth: the chance of winning the match from it, among equal players."""

from collections.abc import Sequence
from math import exp, fsum, sqrt

from holecards.game.scoring import match_winner

STEEPNESS = 1.0
HEAD_START = 4.0  # a round is worth several points, so the last few count for less
OPENING = 1.0  # the points that opening the next round is worth


def match_chance(scores: Sequence[int], seat: int, target: int, opener: int) -> float:
    """The seat's chance between rounds, with `opener` to open the next."""
    winner = match_winner(scores, target)
    if winner is not None:
        return float(winner == seat)
    goal = max(target, max(scores) + 1)
    # In a race, a lead counts in proportion to the square root of the distance left.
    odds = [
        exp(-STEEPNESS * sqrt(goal - score + HEAD_START - OPENING * (rival == opener)))
        for rival, score in enumerate(scores)
    ]
    # Rounded, since the last digit of `exp` differs between machines.
    return round(odds[seat] / fsum(odds), 6)
