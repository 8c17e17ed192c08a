"""Whole cups: whether the stated chances hold, and the app's keys and memory. Linux only.

python -m tools.benchmarks.cup [chances keys memory]

Exits with 1 if a figure misses its goal.
"""

import asyncio
import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from statistics import fmean, quantiles
from types import SimpleNamespace

from holecards.features.cup.draw import begin_cup
from holecards.features.cup.picks import stated_chance
from holecards.features.cup.screens.cup import CupScreen
from holecards.features.cup.sitting import CupSitting, skip_to_result
from holecards.features.people.screens import WhoScreen
from holecards.match.people import People
from holecards.storage.files.places import matches_folder
from tests.ui import driving
from tests.ui.tour import Stop
from tools.benchmarks.instant import (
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
        sitting = CupSitting(begin_cup(seed=seed))
        while pairing := (cup := sitting.read(People()).cup).upcoming:
            skip_to_result(sitting.open_match(pairing).resumption.seat())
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


def pressed_until(app, key, *words, pause):
    """The seconds until one of the words shows. A key between two screens is pressed again."""
    rest(app, pause)
    since = time.perf_counter()
    while True:
        app.send(key)
        again = time.perf_counter() + 2
        while time.perf_counter() < again:
            assert app.read(0.05), app.text
            if any(word.encode() in app.output for word in words):
                return time.perf_counter() - since


def keys():
    """Against the table's cursor. Ilse, who thinks longest, plays in the match that is watched."""
    times = defaultdict(list)
    with staged("table") as table, staged("cup") as cup:
        seconds_until(table, "Your turn", 0)
        seconds_until(cup, "Next:", 0)
        press(cup, "\r", "who wins?", pause=0.5)
        for number in range(PRESSES):
            times["table"].append(press(table, RIGHT, PIXELS))
            times["point at a side"].append(press(cup, "12"[number % 2], "to pick"))
        press(cup, "\r", "Highlights")
        press(cup, "++++", "16", pause=0.5)
        for _ in range(PRESSES):
            times["pause at full speed"].append(pressed_until(cup, " ", "Paused", pause=0.15))
            times["table"].append(press(table, RIGHT, PIXELS, pause=0.3))
            pressed_until(cup, " ", "Highlights", "Speed", pause=0)  # at the table, or a reveal
    slowest = {name: 1000 * quantiles(found, n=20)[-1] for name, found in times.items()}
    table_time = slowest.pop("table")
    for name, milliseconds in slowest.items():
        report(f"95th percentile: {name} / cursor", milliseconds, table_time, "ms")
    return max(slowest.values()) <= 1.25 * table_time


def memory():
    """One sitting, without a terminal. A match of each tenth cup is watched, the others skipped."""

    async def sitting():
        async with driving.running(begin_cup(seed=0)) as game:
            for cup in range(1, 101):
                await game.sees("Who picks the winners?")
                await Stop(CupScreen, keys="enter").go(game)
                to_skip = 7
                if cup % 10 == 1:
                    to_skip -= 1
                    await Stop(CupScreen, keys="1").go(game)
                    await game.press("enter")
                    await game.sees("beats")
                await Stop(CupScreen, keys="1 s " * to_skip).go(game)
                assert "wins the cup!" in game.words
                used[cup] = megabytes(SimpleNamespace(process=SimpleNamespace(pid=os.getpid())))
                await Stop(WhoScreen, keys="enter enter").go(game)

    used, driving.GIVE_UP_AFTER = {}, 900  # at a low priority, a match may wait long for a core
    asyncio.run(sitting())
    report("memory after 100 cups / after 20", used[100], used[20], "MB")
    return used[100] <= 1.1 * used[20]


if __name__ == "__main__":
    measures, holds = {measure.__name__: measure for measure in (chances, keys, memory)}, []
    for name in sys.argv[1:] or measures:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(HOLECARDS_HOME=f"{folder}/home", LC_ALL="C.UTF-8")
            holds.append(measures[name]())
    sys.exit(not all(holds))
