"""The colours. Nothing depends on them: every state also has a shape of its own."""

from functools import cache
from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme


class Palette(NamedTuple):
    dark: bool
    table: str
    bar: str  # behind the title, the keys and dialogs
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    line: str
    face: str
    dim_face: str
    cursor_face: str
    back: str
    back_pattern: str


PALETTES = {
    "felt": Palette(
        dark=True,
        table="#0d3f2c",
        bar="#07271b",
        text="#f2efe4",
        muted="#a9c7b6",
        accent="#ffd75f",
        good="#8ff0a4",
        bad="#ffb0a0",
        line="#84b39b",
        face="#fdfaf0",
        dim_face="#b9c2b6",
        cursor_face="#ffeea8",
        back="#6e1423",
        back_pattern="#f0c3b4",
    ),
    "light": Palette(
        dark=False,
        table="#ebe6d6",
        bar="#d9d2bb",
        text="#1d2420",
        muted="#474f49",
        accent="#00409c",
        good="#0a5a26",
        bad="#a01010",
        line="#4d554f",
        face="#ffffff",
        dim_face="#cfcbbd",
        cursor_face="#ffeea8",
        back="#1f3f7a",
        back_pattern="#c9d8f5",
    ),
    "contrast": Palette(
        dark=True,
        table="#000000",
        bar="#000000",
        text="#ffffff",
        muted="#e0e0e0",
        accent="#ffff00",
        good="#55ff55",
        bad="#ffaaaa",
        line="#ffffff",
        face="#ffffff",
        dim_face="#c0c0c0",
        cursor_face="#ffff55",
        back="#000080",
        back_pattern="#ffffff",
    ),
}

_BLACK, _RED, _DARK_RED = "#14161a", "#c00018", "#980012"
_FOUR_COLOURS = {"♣": "#00561c", "♦": "#0038b0"}


@cache
def inks(theme: str, four_colour: bool) -> dict[str, Style]:
    """The style of each role. One without a background takes its widget's."""
    palette = PALETTES[theme]
    styles = {
        "text": Style(color=palette.text),
        "strong": Style(color=palette.text, bold=True),
        "muted": Style(color=palette.muted),
        "accent": Style(color=palette.accent, bold=True),
        "good": Style(color=palette.good),
        "bad": Style(color=palette.bad, bold=True),
        "line": Style(color=palette.line),
        "chosen": Style(color=palette.bar, bgcolor=palette.accent, bold=True),
        "back": Style(color=palette.back_pattern, bgcolor=palette.back),
    }
    papers = {"face": palette.face, "dim": palette.dim_face, "cursor": palette.cursor_face}
    for paper, ground in papers.items():
        red = _DARK_RED if paper == "dim" else _RED
        suits = {"♣": _BLACK, "♦": red, "♥": red, "♠": _BLACK}
        if four_colour:
            suits |= _FOUR_COLOURS
        styles[paper] = Style(color=_BLACK if paper == "cursor" else "#454b47", bgcolor=ground)
        for suit, colour in suits.items():
            styles[paper + suit] = Style(color=colour, bgcolor=ground, bold=paper != "dim")
    return styles


def textual_theme(name: str) -> Theme:
    """The palette as the stylesheet sees it."""
    palette = PALETTES[name]
    return Theme(
        name=name,
        dark=palette.dark,
        primary=palette.accent,
        foreground=palette.text,
        background=palette.table,
        surface=palette.bar,
        error=palette.bad,
        success=palette.good,
    )
