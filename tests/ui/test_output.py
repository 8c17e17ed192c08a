"""What is sent to a terminal: how many colours, and text whose width terminals disagree on."""

import unicodedata

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style

from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.text import cell_len, shortened
from holecards.ui.output import SentRows, colour_depth

DEPTHS = {
    ColorSystem.TRUECOLOR: "alacritty foot foot-extra wezterm xterm-direct tmux-direct xterm-kitty "
    "xterm-ghostty contour rio xterm-direct256 iTerm2.app",
    ColorSystem.EIGHT_BIT: "xterm-256color screen.xterm-256color rxvt-unicode-256color tmux "
    "screen-256color-bce konsole-256color putty-256color mlterm nsterm",
    ColorSystem.STANDARD: "xterm linux screen ansi rxvt xterm-16color nsterm-16color footer",
    None: "vt52 vt100 vt100-am vt102 vt220 vt320 vt420 xterm-mono linux-m ansi-m xterm-r6 wy60",
}


@pytest.mark.parametrize("depth", DEPTHS)
def test_a_terminal_is_known_by_its_name_alone(depth):
    for name in DEPTHS[depth].split():
        assert colour_depth({"TERM": name}) is depth, name


@pytest.mark.parametrize(
    ("environ", "depth"),
    [
        ({}, ColorSystem.STANDARD),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, ColorSystem.TRUECOLOR),
        ({"TERM": "xterm-256color", "COLORTERM": "yes"}, ColorSystem.EIGHT_BIT),
        ({"TERM": "vt100", "COLORTERM": "truecolor"}, None),
        ({"TERM": "foot", "COLORTERM": "24bit", "NO_COLOR": "1"}, None),
        ({"TERM": "foot", "NO_COLOR": ""}, ColorSystem.TRUECOLOR),
    ],
)
def test_colorterm_raises_the_depth_and_no_color_takes_it_away(environ, depth):
    assert colour_depth(environ) is depth


NAMES = [
    "सीता रानी",
    "Ann❤️",
    "தமிழ்",
    "กำลัง",
    "👩‍👩‍👧",
    "👍🏽",
    "🇮🇹",
    "1️⃣",
    "森田",
    "a\xadb",
    "👍🏽 Zoe",
]
# Imitations of terminals: how many cells each gives a character.
WIDTHS = {
    "each apart": lambda c: (
        0 if unicodedata.category(c) in ("Mn", "Me", "Cf") and c != "\xad" else
        2 if unicodedata.east_asian_width(c) == "W" else 1
    ),
    "all narrow": lambda c: int(unicodedata.category(c)[0] not in "MC"),
}  # fmt: skip


def shown(rows, width_of, monkeypatch):
    """The cells of a terminal that was sent one row after the other, each in place of the last."""
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda c: width_of(c) or 0)
    screen, sent = pyte.Screen(40, 1), SentRows(lambda style: "1")
    for text in rows:
        canvas = Canvas(40, 1)
        canvas.put(0, 0, "." * 40)
        canvas.write(1, 0, text, "strong", 30)
        x, segments = 0, {}
        for run, ink, _ground in canvas.runs(0):
            segments[x] = Segment(run, Style(bold=ink == "strong"))
            x += segments[x].cell_length
        output = sent.update(0, segments)
        pyte.Stream(screen).feed("".join(filter(lambda c: c.isascii() or width_of(c), output)))
    return [screen.buffer[0][x].data for x in range(40)]


@pytest.mark.parametrize("terminal", WIDTHS)
@pytest.mark.parametrize("name", NAMES)
def test_a_name_shows_whole_and_moves_nothing_however_wide_it_is_drawn(name, terminal, monkeypatch):
    width_of, end = WIDTHS[terminal], 1 + cell_len(name)
    cells = shown(["x" * 30, f"{name} knocked"], width_of, monkeypatch)
    assert "".join(cells[end:]) == " knocked".ljust(40 - end, ".")
    assert "".join(cells[1:end]).rstrip() == "".join(filter(width_of, name))
    assert "".join(shown([name, "Bob"], width_of, monkeypatch)) == ".Bob".ljust(40, ".")


@given(st.lists(st.sampled_from([*NAMES, " ", "x", "\u0301", "\u200d"])), st.integers(0, 20))
def test_shortened_text_fits_the_widest_terminal(parts, width):
    assert cell_len(shortened("".join(parts), width)) <= width


def test_only_the_stretches_that_changed_are_sent():
    sent = SentRows(lambda style: "")
    sent.update(2, {0: Segment("same "), 5: Segment("old")})
    assert sent.update(2, {0: Segment("same "), 5: Segment("new")}) == "\x1b[3;6Hnew"
    assert sent.update(2, {0: Segment("same "), 5: Segment("new")}) == ""
