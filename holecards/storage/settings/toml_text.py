"""TOML as people type it, read as far as it makes sense."""

import re
import tomllib
from itertools import takewhile

from holecards.storage.files.faults import ContentError
from holecards.storage.files.text import decode
from holecards.storage.validation import Fields
from holecards.words.errors import printable
from holecards.words.i18n import _

MAX_SKIPPED_LINES = 20
MAX_DOTS = 500  # in a line: tomllib's memory grows with the square of a dotted key's parts

# Strings and comments are matched so that nothing inside them is taken for anything else.
_TOKEN = re.compile(
    r"""
      "{3}[\s\S]*?"{3} | '{3}[\s\S]*?'{3} | "(?:[^"\\\n]|\\.)*"? | '[^'\n]*'?
    | (?P<comment> \#.* )
    | (?P<boolean> \b(?i:true|false)\b (?![ \t]*[=.]) )
    | (?P<odd_space> [^\S \t\n] | [\ufeff\u200b] )
    """,
    re.VERBOSE,
)
# Before Python 3.14, tomllib tells the line and the kind of fault only in its English message.
_LINE_NUMBER = re.compile(r"at line (\d+), column \d+\)$")
_DOUBLED = ("Cannot declare", "Cannot overwrite", "Cannot redefine", "Cannot mutate", "Duplicate")


def toml_text(data: bytes) -> str:
    """The file's text, with `True` and no-break spaces respelled as TOML wants them."""
    return _TOKEN.sub(_respelled, decode(data).text)


def comments(text: str) -> list[str]:
    return [token.group().rstrip() for token in _TOKEN.finditer(text) if token["comment"]]


def parse_toml(text: str) -> tuple[Fields, list[ContentError]]:
    """What the sound lines say, and a fault for each line that had to be skipped."""
    lines = text.split("\n")
    too_large = ContentError(_("A value is too large or too deeply nested."))
    if any(line.count(".") > MAX_DOTS for line in lines):
        return {}, [too_large]
    faults: list[ContentError] = []
    while len(faults) < MAX_SKIPPED_LINES:
        try:
            return tomllib.loads("\n".join(lines) + "\n"), faults
        except tomllib.TOMLDecodeError as error:
            index = _faulty_index(error, lines)
            faults.append(ContentError(_reason(error, lines[index]), index + 1))
            _skip(lines, index)
        except (RecursionError, ValueError):
            return {}, [too_large]
    return {}, faults[:1]


def _respelled(token: re.Match[str]) -> str:
    if token["odd_space"]:
        return " "
    return token.group().lower() if token["boolean"] else token.group()


def _faulty_index(error: tomllib.TOMLDecodeError, lines: list[str]) -> int:
    if found := _LINE_NUMBER.search(str(error)):
        return int(found[1]) - 1
    return max(index for index, line in enumerate(lines) if line.strip())


def _reason(error: tomllib.TOMLDecodeError, line: str) -> str:
    if str(error).startswith(_DOUBLED):
        sentence = _("This repeats an earlier key or section: {text}")
    else:
        sentence = _("This is not valid TOML: {text}")
    return sentence.format(text=printable(line.strip(), 40))


def _skip(lines: list[str], index: int) -> None:
    """A section's keys go with its heading, or they would land in the section before."""
    end = index + 1
    if _is_heading(lines[index]):
        end += len(list(takewhile(lambda line: not _is_heading(line), lines[end:])))
    lines[index:end] = [""] * (end - index)


def _is_heading(line: str) -> bool:
    return line.lstrip().startswith("[")
