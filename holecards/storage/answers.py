"""Everyone's answers to puzzles, one on each line of a file that only grows."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, BinaryIO

from pydantic import BeforeValidator, StrictBool, StrictStr

from holecards.game.model import Frozen
from holecards.storage.files.disk import (
    append_whole,
    back_up,
    decode,
    open_regular,
    read_at_most,
    require_writable,
    write_atomically,
)
from holecards.storage.files.faults import ContentError, cause, located
from holecards.storage.files.locks import make_replaceable, taking_turns, wait_for
from holecards.storage.files.places import answers_path
from holecards.storage.records.json_lines import (
    is_unfinished,
    line_bytes,
    numbered_lines,
    parse_object,
    spell_object,
)
from holecards.storage.records.lines import Name, moment
from holecards.storage.validation import folded, respell_keys, validated
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _

MAX_MEGABYTES = 20

_Word = Annotated[StrictStr, BeforeValidator(folded)]


class Answer(Frozen):
    name: Name
    puzzle: _Word
    right: StrictBool
    move: StrictStr = ""
    at: Annotated[datetime | None, BeforeValidator(moment)] = None


class AnswerFile:
    """What cannot be written is kept, and tried again with the next answer."""

    def __init__(self) -> None:
        """Raises `UserError` if the file cannot be read at all. A faulty line is only left out."""
        self.path = answers_path()
        self.problem: str | None = None  # why an answer is not on the disk
        self._unsaved = b""
        self.answers, self.faults = read_answers(self.path)

    def add(self, answer: Answer) -> None:
        self.answers.append(answer)
        self._unsaved += line_bytes(spell_object(answer.model_dump()))
        try:
            _append(self.path, self._unsaved)
        except (OSError, ContentError) as error:
            reason = cause(error) if isinstance(error, OSError) else str(error)
            sentence = _("Your answer is not saved to {file}. {cause}")
            self.problem = sentence.format(file=printable(self.path), cause=reason)
        else:
            self._unsaved, self.problem = b"", None


def read_answers(path: Path) -> tuple[list[Answer], list[str]]:
    """The answers, and a sentence for each line that is none."""
    try:
        with open_regular(path) as file:
            text = _whole_lines(read_at_most(file, MAX_MEGABYTES))
    except (FileNotFoundError, NotADirectoryError):
        return [], []
    except OSError as error:
        raise UserError(located(path, cause(error))) from error
    except ContentError as error:
        raise UserError(located(path, str(error), error.line)) from error
    answers, faults = [], []
    for number, line in numbered_lines(text):
        try:
            fields = parse_object(line)
            respell_keys(fields, Answer.model_fields)
            answers.append(validated(Answer, fields))
        except ContentError as error:
            faults.append(located(path, str(error), number))
    return answers, faults


def _whole_lines(data: bytes) -> str:
    """Without a last line that was only half written."""
    text = decode(data).text
    for _number, last in list(numbered_lines(text))[-1:]:
        if is_unfinished(last):
            text = text[: text.rindex(last)]
    return text if text.endswith("\n") or not text else text + "\n"


def _append(path: Path, lines: bytes) -> None:
    """A file that an editor saved otherwise, or that was cut off, is backed up and made plain."""
    with taking_turns(path), _held(path) as file:
        data = read_at_most(file, MAX_MEGABYTES)
        plain = _whole_lines(data).encode()
        if plain == data:
            append_whole(path, lines)
            return
        require_writable(path)
        back_up(path, data)
        make_replaceable(file)
        write_atomically(path, plain + lines)


def _held(path: Path) -> BinaryIO:
    if not path.exists():
        path.touch()
    return wait_for(path)
