"""How long `hard` thinks, in matches against `normal`.

python -m tools.benchmarks.thinking [--moves N]
"""

import argparse
import time
from itertools import count, islice
from random import Random
from statistics import fmean

from holecards.bots.levels import HardBot, NormalBot
from holecards.game.actions import Deal
from holecards.game.reducer import start
from holecards.game.rules import Rules, usual_target
from holecards.game.timeline import Timeline


def thinking_times(seats):
    """The CPU milliseconds of each move that `hard` makes in seat 0, forced ones included."""
    for seed in count():
        timeline, rng = (
            Timeline(*start(seed, seats, Rules(target=usual_target(seats)))),
            Random(seed),
        )
        while timeline.state.winner is None:
            seat = timeline.state.turn
            if seat is None:
                timeline.apply(Deal())
                continue
            view, bot = timeline.seat_view(seat), NormalBot(rng) if seat else HardBot(rng)
            began = time.process_time()
            move = bot.choose(view)
            if seat == 0:
                yield 1000 * (time.process_time() - began)
            timeline.apply(move)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--moves", type=int, default=500)
    moves = parser.parse_args().moves
    for seats in (2, 4, 8):
        times = list(islice(thinking_times(seats), moves))
        print(f"{seats} seats: {fmean(times):.0f} ms a move, at most {max(times):.0f} ms")


if __name__ == "__main__":
    main()
