"""Two bots at one table, on the deals that `holecards arena` would give them."""

from math import log10

from holecards.arena.plan import Plan
from holecards.arena.table import play_match
from holecards.bots.roster import BuiltInBot
from holecards.game.rules import Rules

NORMAL_RATING = 1500


class Watched(BuiltInBot):
    """A bot that shows each of its decisions to `watch(view, move)`."""

    def __init__(self, bot, watch):
        super().__init__(bot)
        self._watch = watch

    def decide(self, view, seed):
        decision = super().decide(view, seed)
        self._watch(view, decision.move)
        return decision


def outcomes(first, second, matches, seed, keep_records=False):
    plan = Plan(("first", "second"), Rules(), matches, seed, keep_records)
    for deal in range(plan.deals):
        for fixture in plan.fixtures(deal):
            yield play_match(plan, fixture, (first, second))


def wins(first, second, matches, seed):
    return sum(outcome.winner == 0 for outcome in outcomes(first, second, matches, seed))


def rating_from(won, matches, opponent=NORMAL_RATING):
    """A clean sweep either way counts as half a match less, since it has no finite rating."""
    won = min(max(won, 0.5), matches - 0.5)
    return opponent + 400 * log10(won / (matches - won))
