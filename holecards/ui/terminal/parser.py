"""From what a terminal sends to Textual's messages, in place of Textual's own parser.

That one types out any sequence that it does not know, letter by letter, and some crash it.
Keys come as in xterm, or by https://sw.kovidgoyal.net/kitty/keyboard-protocol/.
"""

import re
import sys
from collections.abc import Iterator
from time import monotonic

from textual.events import Key, Paste
from textual.message import Message

from holecards.ui.input.layouts import key_beneath
from holecards.ui.textual_internals import (
    NUMBERED_KEYS,
    XTERM_KEYS,
    XTermParser,
    key_for_character,
)

_NUMBERED_KEY = re.compile(
    r"""\x1b\[ (?P<code>\d{0,7}) (?: :(?P<shifted>\d{0,7}) (?: :(?P<base>\d{0,7}) )? )?
    (?: ;(?P<held>\d{0,3}) (?: :[12] )?  # pressed or repeated, but not released
        (?: ;(?P<text>\d{1,7} (?: :\d{1,7} )*)? )?
    )? (?P<end>[u~ABCDFHPQS])""",
    re.VERBOSE | re.ASCII,
)
_XTERM_OTHER_KEY = re.compile(r"\A\x1b\[27;(\d+);(\d+)~")
# The mouse's first three buttons and its wheel, the focus, and whether frames can be drawn whole.
_REPORT = re.compile(r"\x1b\[(?:<\d{1,2};\d{1,5};\d{1,5}[Mm]|[IO]|\?2026;\d\$y)", re.ASCII)

_MODIFIERS = ("shift", "alt", "ctrl", "super", "hyper", "meta")  # by bit; the two locks follow
_MODIFIER_KEYS = re.compile(r"(left|right|iso)_.*|.*_lock")
_KEYPAD = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "equal": "=",
    "decimal": ".",
    "separator": ",",
}


class InputParser:
    """It has the two methods that Textual's drivers call."""

    def __init__(self, debug: bool = False) -> None:
        self._splitter, self._reports = Splitter(), XTermParser()

    def feed(self, text: str) -> Iterator[Message]:
        return self._messages(self._splitter.feed(text, monotonic()))

    def tick(self) -> Iterator[Message]:
        return self._messages(self._splitter.expire(monotonic()))

    def _messages(self, pieces: list[str]) -> Iterator[Message]:
        for piece in pieces:
            if _REPORT.fullmatch(piece):
                yield from self._reports.feed(piece)
            elif message := _typed(piece):
                yield message


def _typed(piece: str) -> Key | Paste | None:
    if piece.startswith(PASTE_START):
        pasted = piece.removeprefix(PASTE_START).removesuffix(PASTE_END)
        return Paste(pasted.encode(errors="ignore").decode())
    if parts := _NUMBERED_KEY.fullmatch(_XTERM_OTHER_KEY.sub(r"\033[\2;\1u", piece)):
        return _numbered_key(**parts.groupdict(""))
    match XTERM_KEYS.get(piece, piece):
        case (key,):
            return Key(key.value, piece if len(piece) == 1 else None)
        case str(character) if len(character) == 1:
            return _text(character)
    return None


def _numbered_key(
    code: str, shifted: str, base: str, held: str, text: str, end: str
) -> Key | Paste | None:
    bits = max(int(held or 1) - 1, 0)
    modifiers = {name for bit, name in enumerate(_MODIFIERS) if bits >> bit & 1}
    name = NUMBERED_KEYS.get(f"{code or 1}{end}", "")
    character = _KEYPAD.get(name, name) if name else _character(code) if end == "u" else ""
    typed = "".join(map(_character, text.split(":"))) if end == "u" else ""
    # AltGr and Option type characters of their own, and are then no modifiers.
    if typed and (modifiers <= {"shift"} or typed.lower() != character):
        return _text(typed)
    if not character or _MODIFIER_KEYS.fullmatch(character):
        return None
    if len(character) == 1:
        if modifiers <= {"shift"}:
            return _text(_character(shifted) or character.upper() if modifiers else character)
        character = _shortcut_key(character.lower()[0], _character(base))
    return Key("+".join([*sorted(modifiers), character]), None)


def _shortcut_key(character: str, base: str) -> str:
    """Ctrl+С is Ctrl+C. `base` is what a US keyboard has on that key, if the terminal says."""
    key = key_for_character(character)
    if not character.isascii():
        return key_for_character(base) if base else key_beneath(key) or key
    return "q" if base == "q" and character in ";/" else key  # Greek and Hebrew have those there


def _text(text: str) -> Key | Paste | None:
    """Several characters at once come from an input method. They are text, never commands."""
    if len(text) > 1:
        return Paste(text)
    return Key(key_for_character(text), text) if _is_text(text) else None


def _character(number: str) -> str:
    character = chr(int(number)) if number and int(number) <= sys.maxunicode else ""
    return character if _is_text(character) else ""


def _is_text(character: str) -> bool:
    return character.isprintable() or character in "\xa0\u200c\u200d\u3000"  # spaces and joiners


# Cuts what a terminal sends into single characters and whole escape sequences.
#
# A sequence that means nothing to us must still be taken whole: its letters are no key presses.

ESCAPE = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"

# How long the rest of a sequence may take. A lone Esc is a key, so it cannot wait as long.
ESCAPE_SECONDS, SEQUENCE_SECONDS = 0.1, 1.0
_LONGEST = 4096  # of a longer paste or report, only the two ends are kept

_PLAIN = r"[^\x00-\x1f]"
_PARAMETERS = r"[^\x00-\x1f@-~]*"
_STRING = r"[\]PX^_] [^\x03\x07\x11\x1b]*"  # a report, which Ctrl+C and Ctrl+Q break off
_PIECE = re.compile(
    rf"""\x1b (?:
        \[200~ .*? (?: \x1b\[201~ | \Z )
      | \[M {_PLAIN}{{0,3}}                 # the mouse, as old terminals tell of it
      | \[\[ {_PLAIN}?                      # F1 to F5 on the Linux console
      | \[ [0-9]+ \$                        # shifted keys in rxvt
      | [\[NO] {_PARAMETERS} [@-~]?
      | {_STRING} (?: \x07 | \x1b\\ )?
      | [ -/]+ [0-~]?
      | [^\x03\x11\x1b]                     # a key with Alt
    )? | .""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(
    rf"""\x1b (?:
        \[200~ (?! .* \x1b\[201~ ) .*
      | \[M {_PLAIN}{{0,2}}
      | \[\[
      | (?! \[ [0-9]+ \$ ) [\[NO] {_PARAMETERS}
      | {_STRING} \x1b?
      | [ -/]+
    )? \Z""",
    re.VERBOSE | re.DOTALL,
)
_LATE_TAIL = re.compile(r"[\[\]O]|[PX^_].")
_QUIT_KEYS = re.compile(r"[\x03\x11]|\x1b\[(?:99|113);5u")
# The one-byte forms of ESC O, ESC P, ESC [ and so on, whether or not they could be decoded.
_SHORT_FORM = re.compile(r"[\x8f\x90\x9b\x9d\udc8f\udc90\udc9b\udc9d](?=[ -~])|[\x9c\udc9c]")


class Splitter:
    def __init__(self) -> None:
        self._unfinished = ""
        self._heard = 0.0
        self._after_escape = False

    def feed(self, text: str, now: float) -> list[str]:
        """The pieces that `text` completes."""
        if self._after_escape and now < self._heard + SEQUENCE_SECONDS and _LATE_TAIL.match(text):
            self._unfinished = ESCAPE  # a slow line made it look like the Esc key
        if _QUIT_KEYS.fullmatch(text):
            self._unfinished = ""  # even a paste that never ends leaves a way out
        self._heard, self._after_escape = now, False
        text = self._unfinished + _SHORT_FORM.sub(_long_form, text)
        self._unfinished = ""
        pieces = []
        for piece in _PIECE.finditer(text):
            if _UNFINISHED.match(text, piece.start()):
                rest = text[piece.start() :]
                self._unfinished = rest[:_LONGEST] + rest[_LONGEST:][-len(PASTE_END) :]
                break
            pieces.append(piece[0])
        return pieces

    def expire(self, now: float) -> list[str]:
        """The unfinished piece, once it has waited long enough."""
        piece = self._unfinished
        patience = ESCAPE_SECONDS if piece == ESCAPE else SEQUENCE_SECONDS
        if not piece or now < self._heard + patience:
            return []
        self._unfinished, self._after_escape = "", piece == ESCAPE
        return [piece]


def _long_form(short: re.Match[str]) -> str:
    return ESCAPE + chr(ord(short[0]) % 0x100 - 0x40)
