"""The colours. Nothing depends on them: every state also has a shape of its own.

Each is chosen so that its nearest of 256 colours, and of 16, still reads.
"""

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
        table="#033a20",
        bar="#022414",
        text="#f2efe4",
        muted="#b4d6c0",
        accent="#ffd75f",
        good="#78f888",
        bad="#ffb8a8",
        line="#9cc4ac",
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
        text="#101412",
        muted="#242a26",
        accent="#00409c",
        good="#003c14",
        bad="#a01010",
        line="#242a26",
        face="#ffffff",
        dim_face="#cfcbbd",
        cursor_face="#ffeea8",
        back="#10308c",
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

_BLACK = "#14161a"
# Red, green and blue for the suits: on bright paper, and on the paper of a dimmed card.
_BRIGHT, _DEEP = ("#c00018", "#006a10", "#0038c0"), ("#980012", "#003c00", "#001890")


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
        red, green, blue = _DEEP if paper == "dim" else _BRIGHT
        suits = {"♣": _BLACK, "♦": red, "♥": red, "♠": _BLACK}
        if four_colour:
            suits |= {"♣": green, "♦": blue}
        styles[paper] = Style(color=_BLACK, bgcolor=ground)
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
