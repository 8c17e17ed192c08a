"""Start-up, keys, memory and idle CPU in a real terminal, interleaved with a bare app. Linux only.

python -m tools.benchmarks.instant [start keys link idle rounds archive]
"""

import compileall
import os
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from tests.terminal.terminal import terminal
from tools.benchmarks.records import fill_home

ROOT = Path(__file__).parents[2]
RIGHT, UP, END = "\x1b[C", "\x1b[A", "\x1b[F"
STARTS, PRESSES = 21, 200
BETWEEN_KEYS = 0.06
PIXELS = "▀"  # any move of a card changes some
SLOW_LINK = 32_000  # bytes a second


def bare():
    return terminal(str(Path(__file__).with_name("bare_app.py")), command=sys.executable)


def staged(scene):
    module = "tools.benchmarks.staged_app"
    return terminal("-m", module, scene, command=sys.executable, folder=ROOT)


def seconds_until(app, words, since):
    marker = words.encode()
    while marker not in app.output:
        assert app.read(60), app.text
    return time.perf_counter() - since


def rest(app, seconds):
    """Let the app finish drawing, and forget what it drew."""
    deadline = time.perf_counter() + seconds
    while (left := deadline - time.perf_counter()) > 0:
        app.read(left)
    app.output = b""


def press(app, key, words, pause=BETWEEN_KEYS):
    rest(app, pause)
    since = time.perf_counter()
    app.send(key)
    return seconds_until(app, words, since)


def megabytes(app):
    pages = int(Path(f"/proc/{app.process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(app):
    fields = Path(f"/proc/{app.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def report(measure, ours, yardstick, unit):
    print(f"{measure:52} {ours:7.1f} / {yardstick:6.1f} {unit:2} = {ours / yardstick:.2f}")


def timed_start(open_app, words):
    since = time.perf_counter()
    with open_app() as app:
        seconds = seconds_until(app, words, since)
        rest(app, 0.2)
        return 1000 * seconds, megabytes(app)


def medians(runs):
    return [median(column) for column in zip(*runs, strict=True)]


def start():
    runs = [
        (*timed_start(terminal, "edit the table"), *timed_start(bare, "Count"))
        for _ in range(STARTS)
    ]
    ours, our_memory, yardstick, its_memory = medians(runs)
    report("start to a usable lobby / bare app", ours, yardstick, "ms")
    report("memory in the lobby / bare app", our_memory, its_memory, "MB")


def keys():
    times = defaultdict(list)
    with bare() as yardstick, staged("table") as table:
        seconds_until(yardstick, "Count", 0)
        seconds_until(table, "Your turn", 0)
        for _ in range(PRESSES // 2):
            times["bare"].append(press(yardstick, RIGHT, "presses"))
            times["play a card, saved and synced"].append(press(table, "\r", PIXELS))
            times["undo"].append(press(table, "u", PIXELS, pause=0.3))
        for _ in range(PRESSES):
            times["bare"].append(press(yardstick, RIGHT, "presses"))
            times["move the cursor"].append(press(table, RIGHT, PIXELS))
        press(table, "h", "coach is thinking")
        for _ in range(PRESSES):
            times["move the cursor while hard thinks"].append(press(table, RIGHT, PIXELS))
    slowest = {name: 1000 * quantiles(found, n=20)[-1] for name, found in times.items()}
    for name, milliseconds in slowest.items():
        if name != "bare":
            report(f"95th percentile: {name}", milliseconds, slowest["bare"], "ms")


def link():
    """In true colour, which takes the most bytes."""

    def table(columns, rows):
        players = "Ann,bot:hard,bot:normal,bot:easy"
        arguments = "play", "--players", players, "--seed", "11"
        return terminal(*arguments, size=(rows, columns), COLORTERM="truecolor")

    for size, goal in (((80, 24), 8000), ((120, 35), 12_000)):
        with table(*size) as app:
            seconds_until(app, "Your turn", 0)
            written = []
            for _ in range(10):
                press(app, RIGHT, PIXELS, pause=0.4)
                while app.read(0.1) and len(app.output) not in written[-1:]:
                    written.append(len(app.output))
            report(f"most bytes for a cursor key at {size} / goal", max(written), goal, "B")
    seconds = []
    for rate in (SLOW_LINK, 10**9):
        with table(200, 50) as app:
            seconds_until(app, "Your turn", 0)
            press(app, "k", "Knock?", pause=1)
            rest(app, 1)
            since = time.perf_counter()
            app.send("y")
            while b"next round" not in app.output:
                app.output += app.process.read_nonblocking(512, 60)
                time.sleep(max(0, since + len(app.output) / rate - time.perf_counter()))
            seconds.append(time.perf_counter() - since)
    report("knock to the reveal's end at 200x50: 32 kB/s / fast", *seconds, "s")


def idle(seconds=60):
    with ExitStack() as stack:
        apps = {
            "lobby": stack.enter_context(terminal()),
            "table": stack.enter_context(terminal("play", "--seed", "1")),
            "paused": stack.enter_context(terminal("watch", "--seed", "1")),
        }
        seconds_until(apps["paused"], "Speed", 0)
        press(apps["paused"], " ", "Paused")
        for app in apps.values():
            rest(app, 2)
        before = {name: cpu_seconds(app) for name, app in apps.items()}
        time.sleep(seconds)
        for name, app in apps.items():
            print(f"CPU, {name}: {(cpu_seconds(app) - before[name]) / seconds:.2%} of a core")


def rounds():
    matches = Path(os.environ["HOLECARDS_HOME"]) / "matches"

    def dealt():
        return sum(1 + path.read_bytes().count(b'"deal"') for path in matches.glob("*.jsonl"))

    memory = []
    with staged("watch") as app:
        for count in (100, 1000):
            while dealt() <= count:
                rest(app, 1)
                assert app.process.isalive()
            memory.append(megabytes(app))
    report("memory after 1,000 watched rounds / after 100", memory[1], memory[0], "MB")


def archive(matches=10_000):
    full = Path(os.environ["HOLECARDS_HOME"]).with_name("full")
    fill_home(full, matches)

    def crowded():
        return terminal(HOLECARDS_HOME=str(full))

    def opening(ups, words):
        with crowded() as app:
            seconds_until(app, "edit the table", 0)
            app.send(END + UP * ups)
            return press(app, "\r", words, pause=0.5)

    print(f"Past matches, first time: {opening(3, 'Played ('):.1f} s")
    for name, ups, words in (("Past matches", 3, "Played ("), ("Statistics", 2, "Against")):
        print(f"{name}, opened before: {median(opening(ups, words) for _ in range(5)):.2f} s")
    runs = [
        [timed_start(open_app, "edit the table")[0] for open_app in (crowded, terminal)]
        for _ in range(STARTS)
    ]
    report(f"lobby with {matches:,} past matches / with none", *medians(runs), "ms")


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "holecards", quiet=1)  # as an installation does
    measures = {measure.__name__: measure for measure in (start, keys, link, idle, rounds, archive)}
    for name in sys.argv[1:] or measures:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(HOLECARDS_HOME=f"{folder}/home", LC_ALL="C.UTF-8")
            measures[name]()
