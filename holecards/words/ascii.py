"""Stand-ins for terminals that show only ASCII."""

import codecs
import unicodedata

ERROR_HANDLER = "holecards-ascii"

_LOOKALIKES = {
    "c": "♣",
    "d": "♦",
    "h": "♥",
    "s": "♠ß",
    "-": "─╌–—−·",
    "=": "━═▅▆",
    "|": "│▏▕▌▐▎▊",
    "#": "┃║┏┓┗┛╔╗╚╝█▓▇▉▮",
    ":": "░▒",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    "*": "•★●",
    "o": "○",
    "_": "▁▂",
    "~": "▃▄",
    ".": "…",
    "<": "‹←◂",
    ">": "›→▸",
    "^": "↑▲",
    "v": "↓▼",
    "x": "×✓",
    "'": "‘’‚",
    '"': "“”„«»",
}
_STAND_INS = {char: plain for plain, chars in _LOOKALIKES.items() for char in chars}
_SPELLINGS = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss", "…": "..."}
    | {"à": "a'", "è": "e'", "é": "e'", "ì": "i'", "ò": "o'", "ù": "u'", "È": "E'"}
)


def stand_in(character: str) -> str:
    """One ASCII character for any character."""
    if character in _STAND_INS:
        return _STAND_INS[character]
    base = unicodedata.normalize("NFKD", character)[0]
    return base if base.isascii() else "?"


def spelled_in_ascii(text: str) -> str:
    """German and Italian letters as a typewriter spells them. The text may grow."""
    return text.translate(_SPELLINGS)


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = spelled_in_ascii(error.object[error.start : error.end])
    return "".join(map(stand_in, text)), error.end


codecs.register_error(ERROR_HANDLER, _replace)
