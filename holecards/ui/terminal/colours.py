"""How many colours a terminal can show, judged by its variables alone.

The terminfo database is not asked: over ssh, this machine often lacks the other's entry.
"""

import re
from collections.abc import Mapping

from rich.color import ColorSystem

_MONOCHROME = re.compile(
    r".*-(m|m1|m2|mono)|vt(?!241|340|525)\d+\b.*|wy\d+\b.*|xterm-(old|r5|r6)|sun|dumb"
)
# A name that states its depth is believed, whichever terminal it belongs to.
_STATED = (
    (re.compile(r"\b(direct\d*|truecolor|24bits?)\b"), ColorSystem.TRUECOLOR),
    (re.compile(r"256"), ColorSystem.EIGHT_BIT),
    (re.compile(r"\b(8|16|88)color\b"), ColorSystem.STANDARD),
)
_KNOWN = {
    ColorSystem.TRUECOLOR: (
        "alacritty contour foot ghostty iterm2 kitty mintty ms-terminal rio vscode wezterm"
    ),
    ColorSystem.EIGHT_BIT: "domterm hterm iterm kmscon mlterm nsterm terminator terminology tmux",
}


def colour_depth(environ: Mapping[str, str]) -> ColorSystem | None:
    """What TERM, COLORTERM and NO_COLOR allow. None is the terminal's own two colours."""
    term = environ.get("TERM", "").strip().lower()
    if environ.get("NO_COLOR") or _MONOCHROME.fullmatch(term):
        return None
    if environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return ColorSystem.TRUECOLOR
    for pattern, depth in _STATED:
        if pattern.search(term):
            return depth
    for depth, names in _KNOWN.items():
        if any(re.match(rf"(xterm-)?{name}\b", term) for name in names.split()):
            return depth
    return ColorSystem.STANDARD
