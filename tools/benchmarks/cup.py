"""Whole cups: whether the stated chances hold, and the app's keys and memory. Linux only.

python -m tools.benchmarks.cup [chances keys memory]

Exits with 1 if a figure misses its goal.
"""

import os
import shutil
import sys
import tempfile
from collections import defaultdict
from statistics import fmean, quantiles

from holecards.career.cup.picks import stated_chance
from holecards.career.cup.running import begin_cup, play_out
from holecards.storage.files.places import matches_folder
from holecards.storage.settings.preferences import Settings
from tools.benchmarks.instant import (
    END,
    PIXELS,
    RIGHT,
    megabytes,
    press,
    report,
    rest,
    seconds_until,
    staged,
)

CUPS, FIRST_SEED = 300, 1_000_000  # `cup_odds` fits on other deals
ENOUGH_CASES, MOST_POINTS_OFF = 300, 5
PRESSES = 100


def chances():
    """Each match counts once, for the side that comes first in the draw."""
    fifths = defaultdict(list)
    for seed in range(FIRST_SEED, FIRST_SEED + CUPS):
        run = begin_cup(seed=seed)
        while pairing := (cup := run.read(Settings()).cup).upcoming:
            play_out(run.open_match(pairing).seat())
        for pairing in cup.pairings:
            stated = stated_chance(pairing, pairing.sides[0])
            fifths[stated // 20].append((stated, 100 * (pairing.winner == pairing.sides[0])))
        shutil.rmtree(matches_folder())
    holds = True
    for fifth, cases in sorted(fifths.items()):
        stated, won = map(fmean, zip(*cases, strict=True))
        span = f"{20 * fifth}-{20 * fifth + 19}%"
        print(f"{span:7} {len(cases):5} matches, stated {stated:.1f}%, won {won:.1f}%")
        holds &= len(cases) < ENOUGH_CASES or abs(stated - won) <= MOST_POINTS_OFF
    return holds


def keys():
    """Against the table's cursor. The match is paused at the top speed, with the bots in play."""
    times = defaultdict(list)
    with staged("table") as table, staged("cup") as cup:
        seconds_until(table, "Your turn", 0)
        seconds_until(cup, "who wins?", 0)
        for number in range(PRESSES):
            times["table"].append(press(table, RIGHT, PIXELS))
            times["point at a side"].append(press(cup, "12"[number % 2], "pays"))
        press(cup, "\r", "Speed")
        cup.send("++++")
        for _ in range(PRESSES):
            rest(cup, 0.15)
            if "Speed" not in cup.text:  # the match is over
                press(cup, "\r", "Speed", pause=0.5)
            times["pause a match at full speed"].append(press(cup, " ", "Paused", pause=0))
            times["table"].append(press(table, RIGHT, PIXELS))
            press(cup, " ", "Speed")
    slowest = {name: 1000 * quantiles(found, n=20)[-1] for name, found in times.items()}
    table_time = slowest.pop("table")
    for name, milliseconds in slowest.items():
        report(f"95th percentile: {name} / cursor", milliseconds, table_time, "ms")
    return max(slowest.values()) <= 1.25 * table_time


def memory():
    """In one sitting. Each cup's first match is opened to watch, and the others are skipped."""
    used = {}
    with staged("cup") as app:
        seconds_until(app, "who wins?", 0)
        for cup in range(1, 101):
            press(app, "1\r", "Speed")
            press(app, END, "who wins?")
            for _ in range(5):
                press(app, "1s", "beats")
            press(app, "1s", "next cup")
            used[cup] = megabytes(app)
            press(app, "\r", "Make the draw")
            press(app, "\r", "who wins?")
    report("memory after 100 cups / after 10", used[100], used[10], "MB")
    return used[100] <= 1.1 * used[10]


if __name__ == "__main__":
    measures, holds = {measure.__name__: measure for measure in (chances, keys, memory)}, []
    for name in sys.argv[1:] or measures:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(HOLECARDS_HOME=f"{folder}/home", LC_ALL="C.UTF-8")
            holds.append(measures[name]())
    sys.exit(not all(holds))
