"""Measures the ladder: each rung against the one below, its rating, and its habit.

python -m tools.benchmarks.ladder [--matches N] [--seed N] [RUNG ...]

Exits with 1 if a rung wins too few, or if the rating that the game shows is not the measured one.
"""

import argparse
import sys
from collections import Counter
from random import Random

from holecards.bots.levels import NormalBot
from holecards.bots.roster import BuiltInBot
from holecards.bots.rungs import RUNGS
from holecards.game.actions import Draw, Knock, Play
from holecards.game.cards import WILD_RANK
from holecards.game.scoring import lead
from tools.benchmarks.duel import Watched, rating_from, wins

LEAST_SHARE = 0.52
SHOWN_TO = 10  # ratings are shown to the nearest ten


def plays(view):
    return [move for move in view.legal if isinstance(move, Play)]


def ahead(view):
    return lead(view.counts, view.seat)


def is_a(kind):
    return lambda move, view: isinstance(move, kind)


def is_single(move, view):
    return isinstance(move, Play) and len(move.cards) == 1


def holds_two(move, view):
    return isinstance(move, Play) and any(card[0] == WILD_RANK for card in move.cards)


def holds_highest(move, view):
    return isinstance(move, Play) and move.cards[-1][0] == view.hand[-1][0]


def open_to(trait):
    """The seat can play either way, and cannot go out."""

    def applies(view):
        options = plays(view)
        can_go_out = any(len(play.cards) == len(view.hand) for play in options)
        return not can_go_out and len({trait(play, view) for play in options}) == 2

    return applies


# By rung: what is counted, when there is occasion for it, and whether a move shows it.
HABITS = {
    1: ("draws when stuck and ahead", lambda v: not plays(v) and ahead(v) > 0, is_a(Draw)),
    2: ("draws when stuck and one ahead", lambda v: not plays(v) and ahead(v) == 1, is_a(Draw)),
    3: ("plays one card when a set fits", open_to(is_single), is_single),
    4: (
        "knocks when ahead and able to play, but not to go out",
        lambda v: ahead(v) > 0 and 0 < max([0] + [len(p.cards) for p in plays(v)]) < len(v.hand),
        is_a(Knock),
    ),
    5: ("plays a 2 when another card fits", open_to(holds_two), holds_two),
    6: ("plays the highest card when another fits", open_to(holds_highest), holds_highest),
    7: (
        "knocks when stuck and level, with no queen or better",
        lambda v: not plays(v) and ahead(v) == 0 and v.hand[-1][0] not in "QKA",
        is_a(Knock),
    ),
    8: ("draws when stuck and three ahead", lambda v: not plays(v) and ahead(v) >= 3, is_a(Draw)),
}


class HabitCount:
    """How often a rung shows its habit, and how often `normal` would in the same positions."""

    def __init__(self, number):
        self.words, self._applies, self._shows = HABITS[number]
        self._counts = Counter()

    def watch(self, view, move):
        if self._applies(view):
            usual = NormalBot(Random(0)).choose(view)
            self._counts.update(
                occasions=1, own=self._shows(move, view), normal=self._shows(usual, view)
            )

    @property
    def occasions(self):
        return self._counts["occasions"]

    def share(self, whose):
        return self._counts[whose] / max(1, self.occasions)


def measure(rung, matches, seed):
    """Print the rung's row, and say whether it holds."""
    habit = HabitCount(rung.number)
    player = Watched(rung.bot, habit.watch)
    share = None
    if rung.number > 1:
        share = wins(player, BuiltInBot(RUNGS[rung.number - 2].bot), matches, seed) / matches
    if rung is RUNGS[-1]:  # it thinks for so long that the same matches have to do
        against_normal = ""
        rating = rating_from(share * matches, matches, RUNGS[-2].rating)
    else:
        won = wins(player, BuiltInBot(NormalBot), matches, seed)
        against_normal, rating = f"{won / matches:.1%}", rating_from(won, matches)
    cells = (
        f"`{rung.label}` {rung.name}",
        "" if share is None else f"{share:.1%}",
        against_normal,
        f"{rating:.0f}",
        habit.words,
        f"{habit.share('own'):.0%} of {habit.occasions:,}",
        f"{habit.share('normal'):.0%}",
    )
    print("|", " | ".join(cells), "|", flush=True)
    return (share is None or share >= LEAST_SHARE) and abs(rating - rung.rating) <= SHOWN_TO / 2


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rungs", type=int, nargs="*", metavar="RUNG")
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    print("| Rung | Beats the one below | Beats `normal` | Rating | Habit | Share | `normal` |")
    print("|---|--:|--:|--:|---|--:|--:|")
    rungs = [rung for rung in RUNGS if rung.number in options.rungs or not options.rungs]
    held = [measure(rung, options.matches, options.seed) for rung in rungs]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
