"""A match's record: read by folding its lines through the reducer."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, TypeAlias

from holecards.game.actions import IllegalActionError
from holecards.game.timeline import Timeline
from holecards.storage.files.disk import decode, open_regular, read_at_most, write_atomically
from holecards.storage.files.faults import ContentError, cause, located
from holecards.storage.records.json_lines import (
    is_unfinished,
    line_bytes,
    numbered_lines,
    parse_object,
    spell_object,
)
from holecards.storage.records.line_reader import plain_spelling, read_header, read_line
from holecards.storage.records.lines import OCCASION_KEYS, Header, Line, Player
from holecards.storage.records.thinning import Thinner
from holecards.storage.validation import quoted
from holecards.words.advice import refusal_sentence
from holecards.words.errors import UserError
from holecards.words.i18n import _

MAX_RECORD_MEGABYTES = 20
SUFFIX = ".jsonl"

_Line: TypeAlias = tuple[int, str]  # its number and its text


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
    seats: tuple[Player, ...]  # the header's, after any handover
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


def is_record_name(name: str) -> bool:
    return name.lower().endswith(SUFFIX) and not name.startswith(".")


def carry_on() -> None:
    pass


def read_record(
    path: Path, *, allow_cut_off: bool = False, give_way: Callable[[], None] = carry_on
) -> Record:
    """`give_way` is called every few milliseconds of a long reading, and may raise to cancel it."""
    with _faults_of(path), open_regular(path) as file:
        data = read_at_most(file, MAX_RECORD_MEGABYTES)
    return parse_record(data, path, allow_cut_off=allow_cut_off, give_way=give_way)


def read_open_record(file: BinaryIO, path: Path, give_way: Callable[[], None]) -> Record:
    with _faults_of(path):
        data = read_at_most(file, MAX_RECORD_MEGABYTES)
    return parse_record(data, path, allow_cut_off=True, give_way=give_way)


def parse_record(
    data: bytes, path: Path, *, allow_cut_off: bool = False, give_way: Callable[[], None] = carry_on
) -> Record:
    try:
        lines, cut_at = _whole_lines(data, give_way)
        if (first := next(lines, None)) is None:
            if cut_at is None:
                raise ContentError(_("The file is empty."))
            raise ContentError(_("The record is cut off before its header ends."), cut_at)
        replay = _Replay(first, lines)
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
    with _faults_of(path):
        write_atomically(path, encoded(header) + b"".join(map(encoded, lines)))


def encoded(line: Header | Line) -> bytes:
    unset = {key for key in OCCASION_KEYS if isinstance(line, Header) and not getattr(line, key)}
    return line_bytes(spell_object(line.model_dump(exclude=unset or None)))


@contextmanager
def _faults_of(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RecordError(path, cause(error)) from error
    except ContentError as error:
        raise RecordError(path, str(error)) from error


def _whole_lines(data: bytes, give_way: Callable[[], None]) -> tuple[Iterator[_Line], int | None]:
    """The lines that were written to their end, and the number of a last one that was not."""
    text, ends_abruptly = decode(data)
    # A first pass checks the limits. It keeps no line, since there may be millions.
    for number, last in deque(numbered_lines(text, give_way), maxlen=1):
        if is_unfinished(last):
            return numbered_lines(text[: text.rindex(last)], give_way), number
    return numbered_lines(text, give_way), text.count("\n") + 1 if ends_abruptly else None


class _Replay:
    """The match that the lines tell, or a `ContentError` for the first line at fault."""

    def __init__(self, first: _Line, lines: Iterable[_Line]) -> None:
        self.undos, self.hinted = 0, False
        _at_line(self._begin, *first)
        thinner = Thinner(self.timeline)
        for number, text in lines:
            _at_line(self._follow, number, text)
            thinner.thin()

    def _begin(self, text: str) -> None:
        fields = parse_object(text)
        self.header = read_header(fields)
        self.seats = list(self.header.seats)
        self.timeline = self.header.deal()
        self.plain = bytearray(plain_spelling(text, fields))

    def _follow(self, text: str) -> None:
        effect, spelling = read_line(text, len(self.seats))
        self.plain += spelling
        if effect is None:
            return
        if effect.type == "hint":
            self.hinted = True
        elif effect.type == "handover":
            self.seats[effect.seat] = Player(name=self.seats[effect.seat].name, bot=effect.bot)
        elif effect.type == "undo":
            self._undo(effect.count)
        else:
            self.timeline.apply(effect)

    def _undo(self, count: int) -> None:
        if count > self.timeline.action_count:
            raise ContentError(
                _("The undo takes back more actions than stand: {count} of {standing}.").format(
                    count=quoted(count), standing=self.timeline.action_count
                )
            )
        self.timeline.undo(count)
        self.undos += 1


def _at_line(read: Callable[[str], None], number: int, text: str) -> None:
    try:
        read(text)
    except IllegalActionError as error:
        raise ContentError(refusal_sentence(error.action, error.reason), number) from error
    except UserError as error:
        raise ContentError(str(error), number) from error
