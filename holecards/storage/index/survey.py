"""One look through the folder of matches, which brings the index up to date as it goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self, TypeAlias

from holecards.storage.files.disk import MEGABYTE
from holecards.storage.index.match_files import MatchFile, content, match_file
from holecards.storage.index.skim import skim
from holecards.storage.records import catalog
from holecards.storage.records.catalog import Entry
from holecards.storage.records.record import MAX_RECORD_MEGABYTES, digest_of, read_record
from holecards.storage.records.summary import MatchSummary, from_text

# Told how many of the records that must be read are done, and their total. It may raise to cancel.
Progress: TypeAlias = Callable[[int, int], None]

_LARGEST = MAX_RECORD_MEGABYTES * MEGABYTE
_LARGEST_SKIMMED = 100_000  # bytes, since skimming cannot be cancelled
_SAVED_AT_ONCE = 1000  # a kill wastes no more work than this
_GLANCES_PER_CALL = 1000  # of `progress`


class Survey:
    """What it has learnt is saved on leaving it, also when `progress` raises."""

    def __init__(self, folder: Path, progress: Progress | None) -> None:
        self._folder = folder
        self._progress = progress
        self._done = self._total = 0
        self._files: dict[str, MatchFile] = {}
        self._learnt: dict[str, Entry] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._save()

    @property
    def unsaved(self) -> list[Entry]:
        return list(self._learnt.values())

    def current(self, names: Sequence[str], known: Iterable[Entry]) -> list[Entry]:
        """An entry for each name that is true of its file now, the last played first."""
        entries = {entry.name: entry for entry in known}
        fresh, doubtful = [], []
        for count, name in enumerate(names, start=1):
            file = self._files[name] = match_file(self._folder, name)
            if name not in entries:
                entry = Entry(name, file.stamp, played=file.played)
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

    def counting(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        """The entries, with `progress` told of each once it has been dealt with."""
        for done, entry in enumerate(entries):
            self._done, self._total = done, len(entries)
            yield entry
            self._done, self._total = done + 1, len(entries)
            self._give_way()

    def skimmed(self, entry: Entry, *, presume: bool = False) -> Entry:
        """With `presume`, a match that seems over is closed until a replay says otherwise."""
        if entry.identity:
            return entry
        data = content(self._folder, self._files[entry.name], _LARGEST_SKIMMED)
        if (found := skim(data)) is None:
            return entry
        closed = found.watched or (presume and found.seems_over)
        name, stamp, played = entry.name, entry.stamp, entry.played
        return self._learn(Entry(name, stamp, digest_of(data), played, found.identity, closed))

    def replayed(self, entry: Entry) -> Entry:
        """The entry with its summary. Raises `RecordError`."""
        if entry.summary:
            return entry
        path = self._folder / entry.name
        record = read_record(path, allow_cut_off=True, give_way=self._give_way)
        return self._learn(entry.knowing(record))

    def summary(self, entry: Entry) -> MatchSummary:
        return from_text(self._folder, entry.name, entry.summary, self._modified)

    def _checked(self, entry: Entry) -> Entry:
        """The file's times are new, which a copy of the folder brings about as well as a change."""
        file = self._files[entry.name]
        if entry.digest and entry.digest == digest_of(content(self._folder, file, _LARGEST)):
            return self._learn(entry._replace(stamp=file.stamp)) if file.stamp else entry
        return Entry(entry.name, file.stamp, played=max(entry.played, file.played))

    def _modified(self, name: str) -> datetime:
        try:
            return datetime.fromtimestamp(self._files[name].modified).astimezone()
        except (ValueError, OverflowError, OSError):  # a time beyond the calendar
            return datetime.fromtimestamp(0, UTC)

    def _give_way(self) -> None:
        if self._progress:
            self._progress(self._done, self._total)

    def _learn(self, entry: Entry) -> Entry:
        self._learnt[entry.name] = entry
        if len(self._learnt) >= _SAVED_AT_ONCE:
            self._save()
        return entry

    def _save(self) -> None:
        catalog.save(list(self._learnt.values()))
        self._learnt.clear()
