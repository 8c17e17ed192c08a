"""The arena as a real process: its signals and its terminal."""

import json
import os
import signal
import subprocess
import sys

import pexpect
import pytest

from tests.arena.plugin_tools import (
    is_running,
    signed_in,
    tell_bots_their_worker,
    wait_until,
    wait_until_all_have_ended,
    write_bot,
)
from tests.systems import not_on_windows

ENDLESS = ["-m", "holecards", "arena", "--matches", "1000000000", "--jobs", "1"]

SPINS_WHEN_TOLD = """
    if (HERE / "spin").exists():
        sign_in(os.environ["WORKER"])
        sign_in()
        sum(itertools.repeat(0))
    return view.legal[0]
"""


@pytest.fixture
def stuck_arena(tmp_path, monkeypatch):
    """An arena with some matches done, whose plug-in is now stuck in C code."""
    tell_bots_their_worker(tmp_path, monkeypatch)
    line = [write_bot(tmp_path, SPINS_WHEN_TOLD), "random", "--json", "--save", tmp_path]
    with subprocess.Popen(
        [sys.executable, *ENDLESS, *line],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as arena:
        try:
            wait_until(lambda: any(tmp_path.glob("*.jsonl")))
            (tmp_path / "spin").touch()
            wait_until(lambda: len(signed_in(tmp_path)) >= 2)
            yield arena
        finally:
            arena.kill()


@not_on_windows("signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name)
def test_stopping_prints_the_results_so_far_and_leaves_no_process(stuck_arena, tmp_path, number):
    os.killpg(stuck_arena.pid, number)
    out, err = stuck_arena.communicate(timeout=60)
    results = json.loads(out)
    assert stuck_arena.returncode == 128 + number
    assert results["matches"] == sum(bot["wins"] for bot in results["bots"]) > 0
    assert results["matches"] == len(list(tmp_path.glob("*.jsonl")))
    assert err == f"Stopped after {results['matches']} of 1000000000 matches.\n"
    assert not any(map(is_running, signed_in(tmp_path)))


@pytest.mark.skipif(sys.platform == "darwin", reason="nothing ends a child stuck in C code there")
def test_no_process_outlives_a_killed_arena(stuck_arena, tmp_path):
    stuck_arena.kill()
    wait_until_all_have_ended(tmp_path)


@not_on_windows("a terminal")
def test_a_terminal_shows_progress_and_gets_its_cursor_back_and_textual_stays_out(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    line = ["-X", "importtime", *ENDLESS, "easy", "random"]
    with pexpect.spawn(sys.executable, line, encoding="utf-8", timeout=60) as terminal:
        terminal.expect(r"[ m][1-9]\d*/1000000000")
        assert "holecards.arena.run" in terminal.before
        assert "textual" not in terminal.before
        terminal.sendintr()
        terminal.expect_exact("\x1b[?25h")
        terminal.expect("Stopped after")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130
