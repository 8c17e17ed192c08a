"""A match's record: read by folding its lines through the reducer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, TypeAlias

from holecards.game.actions import IllegalActionError
from holecards.game.timeline import Timeline
from holecards.storage.fields import Fields, quoted
from holecards.storage.files.disk import open_regular, read_at_most, write_atomically
from holecards.storage.files.faults import ContentError, cause, located
from holecards.storage.files.text import decode
from holecards.storage.records.json_lines import (
    is_unfinished,
    line_bytes,
    numbered_lines,
    parse_object,
    spell_object,
)
from holecards.storage.records.line_reader import Effect, Handover, Hint, read_header, read_line
from holecards.storage.records.lines import OCCASION_KEYS, Header, Line, Seat, Undo
from holecards.words.errors import UserError
from holecards.words.i18n import _
from holecards.words.refusals import refusal_sentence

MAX_RECORD_MEGABYTES = 20
SUFFIX = ".jsonl"

_NumberedLines: TypeAlias = list[tuple[int, str]]


class RecordError(UserError):
    def __init__(self, path: Path, reason: str, line: int | None = None) -> None:
        super().__init__(path, reason, line)
        self.path = path
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return located(self.path, self.reason, self.line)


@dataclass(frozen=True)
class Record:
    path: Path
    header: Header
    seats: tuple[Seat, ...]  # the header's, after any handover
    timeline: Timeline
    undos: int
    hinted: bool
    cut_off: bool  # whether a half-written last line was left out
    original: bytes = field(repr=False)  # the file as it was read
    plain: bytes = field(repr=False)  # its whole lines in plain UTF-8, spelled as the game does

    @property
    def digest(self) -> str:
        return digest_of(self.original)


def digest_of(data: bytes) -> str:
    """Changes whenever a record's file does, and survives copying it."""
    return sha256(data).hexdigest()[:32]


def read_record(path: Path, *, allow_cut_off: bool = False) -> Record:
    try:
        file = open_regular(path)
    except OSError as error:
        raise RecordError(path, cause(error)) from error
    with file:
        return read_open_record(file, path, allow_cut_off=allow_cut_off)


def read_open_record(file: BinaryIO, path: Path, *, allow_cut_off: bool) -> Record:
    try:
        data = read_at_most(file, MAX_RECORD_MEGABYTES)
        lines, cut_at = _whole_lines(data)
        if not lines and cut_at is None:
            raise ContentError(_("The file is empty."))
        if not lines:
            raise ContentError(_("The record is cut off before its header ends."), cut_at)
        replay = _Replay(lines)
    except OSError as error:
        raise RecordError(path, cause(error)) from error
    except ContentError as error:
        raise RecordError(path, str(error), error.line) from error
    if cut_at is not None and not allow_cut_off:
        reason = _("The last line is cut off. Resuming the match drops that line.")
        raise RecordError(path, reason, cut_at)
    return Record(
        path=path,
        header=replay.header,
        seats=tuple(replay.seats),
        timeline=replay.timeline,
        undos=replay.undos,
        hinted=replay.hinted,
        cut_off=cut_at is not None,
        original=data,
        plain=bytes(replay.plain),
    )


def write_record(path: Path, header: Header, lines: Iterable[Line]) -> None:
    """Write a whole record atomically, making its folder if need be."""
    try:
        write_atomically(path, encoded(header) + b"".join(map(encoded, lines)))
    except OSError as error:
        raise RecordError(path, cause(error)) from error


def encoded(line: Header | Line) -> bytes:
    unset = {key for key in OCCASION_KEYS if isinstance(line, Header) and not getattr(line, key)}
    return line_bytes(spell_object(line.model_dump(exclude=unset or None)))


def _whole_lines(data: bytes) -> tuple[_NumberedLines, int | None]:
    """The lines that were written to their end, and the number of a last one that was not."""
    text, ends_abruptly = decode(data)
    lines = list(numbered_lines(text))
    if lines and is_unfinished(lines[-1][1]):
        return lines[:-1], lines[-1][0]
    return lines, text.count("\n") + 1 if ends_abruptly else None


class _Replay:
    """The match that the lines tell, or a `ContentError` for the first line at fault."""

    def __init__(self, lines: _NumberedLines) -> None:
        self.undos, self.hinted = 0, False
        # A long record says the same few things again and again.
        self._known: dict[str, tuple[Effect, bytes]] = {}
        number, text = lines[0]
        try:
            self._begin(text)
            for number, text in lines[1:]:  # noqa: B007 - the handlers name the line
                self._follow(text)
        except IllegalActionError as error:
            raise ContentError(refusal_sentence(error.action, error.reason), number) from error
        except UserError as error:
            raise ContentError(str(error), number) from error

    def _begin(self, text: str) -> None:
        fields = parse_object(text)
        self.header = read_header(fields)
        self.seats = list(self.header.seats)
        self.timeline = self.header.deal()
        self.plain = bytearray(_plain_spelling(text, fields))

    def _follow(self, text: str) -> None:
        if text not in self._known:
            fields = parse_object(text)
            self._known[text] = read_line(fields, len(self.seats)), _plain_spelling(text, fields)
        effect, spelling = self._known[text]
        self.plain += spelling
        match effect:
            case None:
                pass
            case Hint():
                self.hinted = True
            case Handover(seat, bot):
                self.seats[seat] = Seat(name=self.seats[seat].name, bot=bot)
            case Undo(count=count):
                self._undo(count)
            case _:
                self.timeline.apply(effect)

    def _undo(self, count: int) -> None:
        if count > self.timeline.place:
            raise ContentError(
                _("The undo takes back more actions than stand: {count} of {standing}.").format(
                    count=quoted(count), standing=self.timeline.place
                )
            )
        self.timeline.undo(count)
        self.undos += 1


def _plain_spelling(text: str, respelled: Fields) -> bytes:
    """A line that reading did not respell stays as its writer laid it out."""
    return line_bytes(text if parse_object(text) == respelled else spell_object(respelled))
