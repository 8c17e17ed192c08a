"""One look through the folder of matches, which brings the index up to date as it goes."""

import os
import re
import stat
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

from holecards.game.actions import Action
from holecards.game.rules import MAX_SEATS
from holecards.game.scoring import round_points
from holecards.storage.files.disk import MEGABYTE
from holecards.storage.index import catalog
from holecards.storage.index.catalog import IndexedFile
from holecards.storage.index.summary import MatchSummary, from_text, identity_of, is_watched
from holecards.storage.records.json_lines import parse_object
from holecards.storage.records.line_reader import read_header, read_line
from holecards.storage.records.lines import Header, moment
from holecards.storage.records.record import (
    MAX_RECORD_MEGABYTES,
    digest_of,
    is_record_name,
    read_record,
)
from holecards.words.errors import UserError

# Told how many of the records that must be read are done, and their total. It may raise to cancel.
Progress: TypeAlias = Callable[[int, int], None]

_LARGEST = MAX_RECORD_MEGABYTES * MEGABYTE
_LARGEST_SKIMMED = 100_000  # bytes, since skimming cannot be cancelled
_SAVED_AT_ONCE = 1000  # a kill wastes no more work than this
_GLANCES_PER_CALL = 1000  # of `progress`


class FolderScan:
    """What it has learnt is saved on leaving it, also when `progress` raises."""

    def __init__(self, folder: Path, progress: Progress | None) -> None:
        self._folder = folder
        self._progress = progress
        self._done = self._total = 0
        self._files: dict[str, MatchFile] = {}
        self._learnt: dict[str, IndexedFile] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._save()

    @property
    def unsaved(self) -> list[IndexedFile]:
        return list(self._learnt.values())

    def current(self, names: Sequence[str], known: Iterable[IndexedFile]) -> list[IndexedFile]:
        """An entry for each name that is true of its file now, the last played first."""
        entries = {entry.name: entry for entry in known}
        fresh, doubtful = [], []
        for count, name in enumerate(names, start=1):
            file = self._files[name] = match_file(self._folder, name)
            if name not in entries:
                entry = IndexedFile(name, file.stamp, played=file.played)
                # One from the future must stay last, also once the clock has caught up with it.
                fresh.append(self._learn(entry) if file.played < file.modified else entry)
            elif file.stamp and file.stamp == entries[name].stamp:
                fresh.append(entries[name])
            else:
                doubtful.append(entries[name])
            if count % _GLANCES_PER_CALL == 0 and self._progress:
                self._progress(0, len(names))
        for count, entry in enumerate(doubtful, start=1):
            fresh.append(self._checked(entry))
            if count % _GLANCES_PER_CALL == 0:
                self._give_way()
        return sorted(fresh, key=lambda entry: (entry.played, entry.name), reverse=True)

    def counting(self, entries: Sequence[IndexedFile]) -> Iterator[IndexedFile]:
        """The entries, with `progress` told of each once it has been dealt with."""
        for done, entry in enumerate(entries):
            self._done, self._total = done, len(entries)
            yield entry
            self._done, self._total = done + 1, len(entries)
            self._give_way()

    def skimmed(self, entry: IndexedFile, *, presume: bool = False) -> IndexedFile:
        """With `presume`, a match that seems over is closed until a replay says otherwise."""
        if entry.identity:
            return entry
        data = content(self._folder, self._files[entry.name], _LARGEST_SKIMMED)
        if (found := skim(data)) is None:
            return entry
        closed = found.watched or (presume and found.seems_over)
        name, stamp, played = entry.name, entry.stamp, entry.played
        return self._learn(
            IndexedFile(name, stamp, digest_of(data), played, found.identity, closed)
        )

    def replayed(self, entry: IndexedFile) -> IndexedFile:
        """The entry with its summary. Raises `RecordError`."""
        if entry.summary:
            return entry
        path = self._folder / entry.name
        record = read_record(path, allow_cut_off=True, give_way=self._give_way)
        return self._learn(entry.with_summary_of(record))

    def summary(self, entry: IndexedFile) -> MatchSummary:
        return from_text(self._folder, entry.name, entry.summary, self._modified)

    def _checked(self, entry: IndexedFile) -> IndexedFile:
        """The file's times are new, which a copy of the folder brings about as well as a change."""
        file = self._files[entry.name]
        if entry.digest and entry.digest == digest_of(content(self._folder, file, _LARGEST)):
            return self._learn(entry._replace(stamp=file.stamp)) if file.stamp else entry
        return IndexedFile(entry.name, file.stamp, played=max(entry.played, file.played))

    def _modified(self, name: str) -> datetime:
        try:
            return datetime.fromtimestamp(self._files[name].modified).astimezone()
        except (ValueError, OverflowError, OSError):  # a time beyond the calendar
            return datetime.fromtimestamp(0, UTC)

    def _give_way(self) -> None:
        if self._progress:
            self._progress(self._done, self._total)

    def _learn(self, entry: IndexedFile) -> IndexedFile:
        self._learnt[entry.name] = entry
        if len(self._learnt) >= _SAVED_AT_ONCE:
            self._save()
        return entry

    def _save(self) -> None:
        catalog.save(list(self._learnt.values()))
        self._learnt.clear()


# The files in the folder of matches, without opening them.
#
# There may be tens of thousands, so this works on names: a `Path` for each would triple the time.

# Some disks count time in steps this long, so a file this fresh may change yet keep its stamp.
COARSEST_TICK = 2
_CLOCK_SKEW = 60  # seconds that another machine's disk may be ahead


class MatchFile(NamedTuple):
    name: str
    size: int  # 0 for what is no file
    modified: float
    stamp: str  # changes whenever the file does; empty if that cannot be relied on

    @property
    def played(self) -> float:
        """A time yet to come was written before the clock was set back, so it ranks last."""
        return self.modified if self.modified < time.time() + _CLOCK_SKEW else -1 / self.modified


def record_names(folder: Path, leaving_out: Collection[str] = ()) -> list[str]:
    """Raises `OSError` if they cannot be listed."""
    try:
        names = set(os.listdir(folder)).difference(leaving_out)  # noqa: PTH208
    except FileNotFoundError:
        return []
    return list(filter(is_record_name, names))


def match_file(folder: Path, name: str) -> MatchFile:
    try:
        status = os.stat(f"{folder}{os.sep}{name}")  # noqa: PTH116
    except OSError:  # reading it will tell why
        return MatchFile(name, 0, 0, "")
    now, size = time.time(), status.st_size if stat.S_ISREG(status.st_mode) else 0
    if min(abs(now - status.st_mtime), abs(now - status.st_ctime)) < COARSEST_TICK:
        return MatchFile(name, size, status.st_mtime, "")
    stamp = f"{size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return MatchFile(name, size, status.st_mtime, stamp)


def content(folder: Path, file: MatchFile, at_most: int) -> bytes:
    """Nothing if the file is larger, or cannot be read: replaying it will tell why."""
    if 0 < file.size <= at_most:
        with suppress(OSError), open(f"{folder}{os.sep}{file.name}", "rb", 0) as opened:  # noqa: PTH123
            return opened.read(file.size)
    return b""


# A first look at a record, twenty times quicker than a replay. No move is checked.
#
# Scores follow from the hands' sizes, so counting tells the most that a seat can have.
# It is done on a shorthand: `-0` says that seat 0 shed a card, `+1` that seat 1 drew, and `!0` that
# seat 0 knocked. `|` is a deal, and `?` an undo or a handover.

_AS_WRITTEN = re.compile(
    r'\{"format": 1, "seed": (?P<seed>[0-9]+), (?P<table>.*), "started": "(?P<started>[^"\\]*)"\}'
)


class Skimmed(NamedTuple):
    identity: str
    watched: bool
    seems_over: bool  # its last round has ended, and a seat may have reached the target


def skim(data: bytes) -> Skimmed | None:
    """None if the record is unusual: then only a replay can tell."""
    try:
        first, *lines = data.strip().splitlines()
        header, shorthand = _header(first.decode()), "".join(map(_shorthand, lines))
        if "?" in shorthand:
            return None
        watched = is_watched(header.seats)
        seems_over = not watched and _may_be_won(header, shorthand.split("|"))
        return Skimmed(identity_of(header, _actions(lines)), watched, seems_over)
    except (UserError, ValueError, LookupError, RecursionError):
        return None


def _header(line: str) -> Header:
    """Thousands of matches share a few tables, so all but the seed and the time is read once."""
    if (parts := _AS_WRITTEN.fullmatch(line)) is None:
        return read_header(parse_object(line))
    own = {"seed": int(parts["seed"]), "started": moment(parts["started"])}
    return _table(parts["table"]).model_copy(update=own)


@lru_cache(maxsize=256)
def _table(table: str) -> Header:
    return read_header(parse_object(f'{{"format": 1, "seed": 0, {table}}}'))


@lru_cache(maxsize=2048)
def _shorthand(line: bytes) -> str:
    effect = read_line(line.decode(), MAX_SEATS)[0]
    if effect is None or effect.type == "hint":
        return ""
    if effect.type == "play":
        return f"-{effect.seat}" * len(effect.cards)
    if effect.type == "draw":
        return f"+{effect.seat}"
    if effect.type == "knock":
        return f"!{effect.seat}"
    return "|" if effect.type == "deal" else "?"


def _actions(lines: list[bytes]) -> Iterator[Action]:
    for line in lines:
        effect = read_line(line.decode(), MAX_SEATS)[0]
        if effect and effect.type in ("play", "draw", "knock", "deal"):
            yield effect


def _may_be_won(header: Header, rounds: list[str]) -> bool:
    marks = [(f"+{seat}", f"-{seat}") for seat in range(len(header.seats))]
    hand, points = header.rules.hand_size, []
    for moves in rounds:
        counts = tuple([hand + moves.count(drew) - moves.count(shed) for drew, shed in marks])
        points.append(_most_points(counts, knocked := moves.partition("!")[2][:1]))
    lap_is_over = not header.rules.last_lap or _seat_after(moves, len(marks)) == knocked
    has_ended = 0 in counts or bool(knocked and lap_is_over)
    return has_ended and max(map(sum, zip(*points, strict=True))) >= header.rules.target


@lru_cache(maxsize=4096)
def _most_points(counts: tuple[int, ...], knocked: str) -> tuple[int, ...]:
    """Only the cards can settle a tie, so each seat gets the better outcome."""
    knocker = int(knocked) if knocked else None
    tied = [seat for seat, count in enumerate(counts) if count == min(counts)]
    outcomes = [round_points(counts, winner, knocker) for winner in tied]
    return tuple(map(max, zip(*outcomes, strict=True)))


def _seat_after(moves: str, seats: int) -> str:
    return moves and str((int(moves[-1]) + 1) % seats)
