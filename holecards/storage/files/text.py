"""Text as editors save it: in UTF-8, UTF-16 or UTF-32, with any line ending."""

import codecs
from typing import NamedTuple

from holecards.storage.files.faults import ContentError
from holecards.words.i18n import _

BYTE_ORDER_MARK = "\ufeff"

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


class Decoded(NamedTuple):
    text: str  # with "\n" for every line ending
    ends_abruptly: bool  # inside a character, or in the zeros that a power cut can leave


def decode(data: bytes) -> Decoded:
    encoding = _encoding_of(data)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        text = decoder.decode(data)
    except UnicodeDecodeError as error:
        before = _with_plain_line_ends(data[: error.start].decode(encoding, "replace"))
        raise ContentError(
            _("This is not UTF-8 text. If you edited the file, save it again as UTF-8."),
            line=before.count("\n") + 1,
        ) from None
    undecoded, _flags = decoder.getstate()
    return Decoded(
        _with_plain_line_ends(text.lstrip(BYTE_ORDER_MARK).rstrip("\0")),
        ends_abruptly=bool(undecoded) or text.endswith("\0"),
    )


def _encoding_of(data: bytes) -> str:
    """Without a mark, the zeros in the first character tell: our files all begin in ASCII."""
    for encoding in _WIDE_ENCODINGS:
        first = data[:4].decode(encoding, "replace")[:1]
        if first == BYTE_ORDER_MARK or "\0" < first < "\x7f":
            return encoding
    return "utf-8"


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
