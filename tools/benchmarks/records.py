"""How reading grows with a record's length, and what a large archive costs.

Run with `python -m tools.benchmarks.records`. Times are CPU time, unless they say otherwise.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

from holecards.bots.levels import LEVELS
from holecards.features.statistics.statistics import statistics
from holecards.game.actions import Deal
from holecards.game.legal import legal_actions
from holecards.game.rules import Rules
from holecards.match.people import People
from holecards.storage.index.archive import list_matches
from holecards.storage.journal import Journal
from holecards.storage.records.lines import Header, Player, Undo, hint_note
from holecards.storage.records.record import encoded, read_record, write_record

ANN, BOB = Player(name="Ann"), Player(name="Bob")
MIRA, OTTO = Player(name="Mira", bot="hard"), Player(name="Otto", bot="normal")
TABLES = [(ANN, OTTO), (ANN, MIRA), (ANN, BOB), (BOB, MIRA, OTTO), (MIRA, OTTO)]
DIFFERENT_MATCHES = 100
USUAL_LENGTH = 100

LARGEST = 450_000
READ = """
import sys, time
from pathlib import Path
from holecards.storage.records.record import read_record
read_record(Path(sys.argv[1]))
print(time.process_time(), open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
# In a process of its own, and after the settings, as at a start: no earlier call has warmed it.
LOBBY = """
import time
from holecards.match.continuing import match_to_continue
from holecards.match.people import People
from holecards.storage.index.archive import list_matches
from holecards.storage.settings.store import load_settings
people = People(load_settings().settings)
began = time.process_time()
match_to_continue(list_matches(), people)
print(time.process_time() - began)
"""


def fill_home(home, matches, unfinished_every=10):
    """Write past matches under a `HOLECARDS_HOME`, an hour apart. With 0, all are finished."""
    folder = Path(home) / "matches"
    folder.mkdir(parents=True, exist_ok=True)
    samples = [_whole_match(seed) for seed in range(min(matches, DIFFERENT_MATCHES))]
    for number in range(matches):
        header, lines = samples[number % len(samples)]
        if unfinished_every and number % unfinished_every == 0:
            lines = lines[: len(lines) // 2]
        started = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(hours=number)
        path = folder / f"{started:%Y-%m-%d-%H%M%S}-{number:08x}.jsonl"
        path.write_bytes(encoded(header.model_copy(update={"started": started})) + b"".join(lines))
        os.utime(path, (started.timestamp(),) * 2)


def _whole_match(seed):
    header = Header(seed=seed, seats=TABLES[seed % len(TABLES)])
    timeline, bot = header.deal(), LEVELS["normal"](Random(seed))
    while timeline.state.winner is None:
        turn = timeline.state.turn
        timeline.apply(Deal() if turn is None else bot.choose(timeline.seat_view(turn)))
    return header, [encoded(step.action) for step in timeline.steps[1:]]


def long_match(length, undos):
    """A match of so many lines. With `undos`, every fourth line is one."""
    header = Header(seed=1, seats=(ANN, OTTO), rules=Rules(target=500, free_draw=True))
    timeline, rng, lines = header.deal(), Random(1), []
    while len(lines) < length:
        if undos and len(lines) % 4 == 3:
            timeline.undo(2)
            lines.append(Undo(count=2))
            continue
        # Nobody knocks or plays a last card, so the match lasts as long as it is asked to.
        *moves, _knock = legal_actions(timeline.state)
        held = len(timeline.state.hands[timeline.state.turn])
        staying = [move for move in moves if len(getattr(move, "cards", ())) < held]
        lines.append(timeline.apply(rng.choice(staying)).action)
    return header, lines


def milliseconds(work, repeats=5, clock=time.process_time):
    times = []
    for _ in range(repeats):
        began = clock()
        work()
        times.append(clock() - began)
    return 1000 * median(times)


def peak_megabytes(work):
    tracemalloc.start()
    work()
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def lobby_milliseconds(repeats=9):
    command = [sys.executable, "-c", LOBBY]
    return 1000 * median(float(subprocess.check_output(command)) for _ in range(repeats))


def measure_lengths(home):
    print(f"{'lines':>8} {'undos':>7} {'ms':>9} {'µs/line':>8} {'peak MB':>8}")
    path = home / "long.jsonl"
    for undos in (False, True):
        for length in (USUAL_LENGTH * 10**power for power in range(3)):
            write_record(path, *long_match(length, undos))
            spent = milliseconds(lambda: read_record(path), repeats=3)
            peak = peak_megabytes(lambda: read_record(path))
            count = length // 4 if undos else 0
            print(f"{length:8} {count:7} {spent:9.1f} {1000 * spent / length:8.1f} {peak:8.1f}")


def measure_largest(home):
    path = home / "largest.jsonl"
    write_record(path, *long_match(LARGEST, undos=False))
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", READ, path]).split()
    size = path.stat().st_size / 1e6
    print(f"{LARGEST} lines, {size:.1f} MB: {float(seconds):.1f} s, {int(kilobytes) / 1000:.0f} MB")


def measure_watching(home, matches=1500):
    os.environ["HOLECARDS_HOME"] = str(home)
    bots = OTTO, OTTO.model_copy(update={"name": "Mira"})
    for seed, seats in enumerate([(ANN, OTTO), *[bots] * matches]):
        Journal.create(Header(seed=seed, seats=seats)).close()
    print(f"Continue after {matches} watched: {lobby_milliseconds(repeats=1):.1f} ms")


def measure_appending():
    journal = Journal.create(Header(seed=1, seats=(ANN, OTTO)))
    spent = milliseconds(lambda: journal.append(hint_note(0)), 200, time.perf_counter)
    journal.close()
    journal.path.unlink()
    print(f"\nappending and syncing a line, by the wall clock: {spent:.2f} ms")


def measure_archive(home, matches, unfinished_every):
    os.environ["HOLECARDS_HOME"] = str(home)
    figures = {"Continue, no matches": lobby_milliseconds()}
    fill_home(home, matches, unfinished_every)
    figures["Continue, no index"] = lobby_milliseconds(repeats=1)
    figures["list_matches"] = milliseconds(list_matches)
    archive = list_matches()
    figures["statistics"] = milliseconds(lambda: statistics(archive, People()))
    figures["Continue"] = lobby_milliseconds()
    unfinished = sum(match.can_continue for match in archive.played)
    print(f"\n{matches} matches, {unfinished} of them unfinished")
    for name, spent in figures.items():
        print(f"  {name:32}{spent:9.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    matches = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOLECARDS_HOME"] = folder
        measure_lengths(Path(folder))
        measure_largest(Path(folder))
        measure_appending()
        measure_watching(Path(folder) / "watched")
        measure_archive(Path(folder) / "finished", matches, unfinished_every=0)


if __name__ == "__main__":
    main()
