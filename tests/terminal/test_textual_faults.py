"""Faults of Textual's that the game works round. When one of these fails, its remedy can go."""

import signal
import sys

import pytest
from rich.console import Console
from rich.segment import Segment
from textual._compositor import ChopsUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.screen import Screen
from textual.strip import Strip

from holecards.ui.textual_internals import _parse_anew
from tests.terminal.terminal import terminal

BARE_APP = (
    "-c",
    "from textual.app import App\n"
    "from textual.widgets import Label\n"
    "class Bare(App):\n"
    "    def compose(self): yield Label(f'width {self.size.width}')\n"
    "Bare().run()",
)


@pytest.mark.parametrize(
    ("sequence", "mistake"),
    [
        ("\x1b]11;rgb:1d1d/1f1f/2121\x1b\\", "d"),
        ("\x1bO5D", "D"),
        ("\x1b\r", "enter"),
        ("\x1b[57413;129;43u", "add"),
        ("\x1b[1089;5u", "ctrl+с"),
        ("\x1b[0;;26862:30000:33457:23376:27096u", "colon"),
    ],
)
def test_ui_input_parser_is_needed(sequence, mistake):
    parser = XTermParser()
    assert mistake in [key.key for key in (*parser.feed(sequence), *parser.feed(""))]


def test_keeping_parsed_stylesheets_is_needed():
    def rules(parse):
        return parse(Stylesheet(), "Label { height: 1; }", ("", ""))

    assert rules(_parse_anew) is not rules(_parse_anew)
    assert rules(Stylesheet._parse_rules) is rules(Stylesheet._parse_rules)


def test_our_own_reading_of_no_color_is_needed(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    assert App().no_color


def test_the_drivers_own_size_decoding_and_crash_handling_are_needed():
    with terminal(*BARE_APP, command=sys.executable, COLUMNS="120") as app:
        app.sees("width 120")
        app.send(b"\xfc")
        assert app.exit_status() == 0
    assert "UnicodeDecodeError" in app.written


def test_hanging_up_is_needed():
    def ignore_sighup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    with terminal(*BARE_APP, command=sys.executable, prepare=ignore_sighup) as app:
        app.sees("width")
        app.close_window()
        app.read(0.5)
        assert app.process.isalive()


def test_our_own_update_is_needed():
    row = Strip([Segment("unchanged new")])
    update = ChopsUpdate([{0: row}], [(0, 10, 13)], [[13]])
    assert "unchanged" in update.render_segments(Console())


async def test_ignoring_covered_screens_is_needed():
    async with App().run_test() as pilot:
        covered = pilot.app.screen
        await pilot.app.push_screen(Screen())
        assert covered.is_current
