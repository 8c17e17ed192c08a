"""From what a player gives away to an Elo rating. `tools/benchmarks/rating.py` checks the line."""

from holecards.bots.built_in.levels import LEVEL_RATINGS
from holecards.bots.roster import rung_called

TOP_RATING = 1550  # for giving nothing away, as far as the coach can tell
RATING_PER_COST = 155


def rating_for(cost: float) -> int:
    """`cost` is what was given away, a round."""
    return max(0, round(TOP_RATING - RATING_PER_COST * cost))


def usual_cost(bot: str) -> float:
    """What a bot of that strength gives away in a round. A plug-in is taken for `normal`."""
    rung = rung_called(bot)
    rating = rung.rating if rung else LEVEL_RATINGS.get(bot, LEVEL_RATINGS["normal"])
    return max(0, TOP_RATING - rating) / RATING_PER_COST
