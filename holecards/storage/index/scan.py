"""One look through the folder of matches, which brings the index up to date as it goes.

There may be tens of thousands of files, so this works on names: a `Path` for each would triple the
time.
"""

import os
import stat
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

from holecards.storage.files.disk import MEGABYTE
from holecards.storage.index import catalog
from holecards.storage.index.catalog import IndexedFile
from holecards.storage.index.skim import skim
from holecards.storage.index.summary import MatchSummary, from_text
from holecards.storage.records.record import (
    MAX_RECORD_MEGABYTES,
    digest_of,
    is_record_name,
    read_record,
)
from holecards.words.progress import Progress

_LARGEST = MAX_RECORD_MEGABYTES * MEGABYTE
_LARGEST_SKIMMED = 100_000  # bytes, since skimming cannot be cancelled
_SAVED_AT_ONCE = 1000  # a kill wastes no more work than this
_GLANCES_PER_CALL = 1000  # of `progress`
# Some disks count time in steps this long, so a file this fresh may change yet keep its stamp.
COARSEST_TICK = 2
_CLOCK_SKEW = 60  # seconds that another machine's disk may be ahead


class MatchFile(NamedTuple):
    name: str
    size: int  # 0 for what is no file
    modified: float
    changed: float  # when the system last touched it, which no copying carries over
    stamp: str  # changes whenever the file does; empty if that cannot be relied on

    @property
    def played(self) -> float:
        """When it was played. A time ahead is from before the clock was set back, so ranks last."""
        return self.modified if self.modified < time.time() + _CLOCK_SKEW else -1 / self.modified


class FolderScan:
    """A context manager. What it has learnt is saved on leaving it, also when `progress` raises."""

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
        """The entry with its identity. With `presume`, a match that seems over counts as closed."""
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

    def age(self, name: str) -> tuple[float, float, str]:
        """A key that sorts a file before its copies, even those that kept its time."""
        return self._files[name].modified, self._files[name].changed, name

    def _checked(self, entry: IndexedFile) -> IndexedFile:
        """The entry of a file whose times are new: it may have been changed, or only copied."""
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


def record_names(folder: Path, leaving_out: Collection[str] = ()) -> list[str]:
    """The names of the records in the folder. Raises `OSError` if they cannot be listed."""
    try:
        names = set(os.listdir(folder)).difference(leaving_out)  # noqa: PTH208
    except FileNotFoundError:
        return []
    return list(filter(is_record_name, names))


def match_file(folder: Path, name: str) -> MatchFile:
    try:
        status = os.stat(f"{folder}{os.sep}{name}")  # noqa: PTH116
    except OSError:  # reading it will tell why
        return MatchFile(name, 0, 0, 0, "")
    now, size = time.time(), status.st_size if stat.S_ISREG(status.st_mode) else 0
    if min(abs(now - status.st_mtime), abs(now - status.st_ctime)) < COARSEST_TICK:
        return MatchFile(name, size, status.st_mtime, status.st_ctime, "")
    stamp = f"{size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return MatchFile(name, size, status.st_mtime, status.st_ctime, stamp)


def content(folder: Path, file: MatchFile, at_most: int) -> bytes:
    """The file's bytes; none if it is larger, or cannot be read. Replaying it will tell why."""
    if 0 < file.size <= at_most:
        with suppress(OSError), open(f"{folder}{os.sep}{file.name}", "rb", 0) as opened:  # noqa: PTH123
            return opened.read(file.size)
    return b""
