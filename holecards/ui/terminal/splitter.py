"""Cuts what a terminal sends into single characters and whole escape sequences.

A sequence that means nothing to us must still be taken whole: its letters are no key presses.
"""

import re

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
    """Holds back the start of a sequence until the rest comes, or has taken too long."""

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
