"""How soon a review opens after a match: python -m tools.benchmarks.review

The review of the whole match takes turns with that of its last round, in one app. Each is timed
from the request to the first frame that has all its decisions. Exits with 1 at over twice the time.
"""

import asyncio
import os
import sys
import tempfile
from random import Random
from statistics import median
from time import perf_counter

from holecards.coach.grade_cache import assessed, moves_made
from holecards.features.play.screens.review import MatchReviewScreen, ReviewScreen
from holecards.match.playback import PlayedMatch
from tests.matches import finish, new_table
from tests.ui.driving import film, running

OPENINGS, GOAL = 21, 2
SEED, TARGET = 5, 60  # a long match


def just_played():
    """A match with its moves graded, as the table grades them during play."""
    table = new_table(seed=SEED, target=TARGET)
    finish(table, Random(SEED))
    table.close()
    for _position, view, move in moves_made(table.timeline, [0]):
        assessed(view, move)
    return PlayedMatch(table.mode.seats, table.timeline)


async def seconds_to_open(game, screen, past):
    def look():
        found = getattr(game.screen, "found", None)
        return perf_counter() if found and found.summary and "Review" in game.lines[0] else None

    frames, since = film(game, look), perf_counter()
    game.app.open(lambda: screen(past))
    while not any(frames):
        await asyncio.sleep(0.002)
    await game.press("escape")
    return next(filter(None, frames)) - since


async def main():
    match = just_played()
    reviews = {MatchReviewScreen: match.all_rounds(0), ReviewScreen: match.past_round()}
    async with running() as game:
        runs = [
            [await seconds_to_open(game, *review) for review in reviews.items()]
            for _ in range(OPENINGS)
        ]
    whole, last = (1000 * median(column) for column in zip(*runs, strict=True))
    moves = [
        len(past.review(0, whole_match=screen is MatchReviewScreen).decisions)
        for screen, past in reviews.items()
    ]
    print(f"{moves[0]} moves in {whole:.0f} ms / {moves[1]} in {last:.0f} ms = {whole / last:.2f}")
    return whole / last > GOAL


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOLECARDS_HOME"] = home
        sys.exit(asyncio.run(main()))
