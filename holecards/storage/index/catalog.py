"""What the index knows of each file in the folder of matches."""

import os
import time
from collections.abc import Iterable
from typing import NamedTuple

from holecards.storage.index import database
from holecards.storage.index.summary import identity_of, is_watched, summary_text
from holecards.storage.records.record import Record

_CLOSED = "FROM records WHERE closed = 1 ORDER BY name DESC"


class IndexedFile(NamedTuple):
    name: str
    stamp: str = ""  # the file's size and times, which spare a look at its digest
    digest: str = ""  # of the content that all below was learnt from
    played: float = 0  # orders the matches, whatever befalls the clock or the file's times
    identity: str = ""  # the same for all copies of a match; empty until it is known
    closed: bool = False  # finished or watched; without a summary, only presumed so
    summary: str = ""  # empty until the record has been replayed

    def with_summary_of(self, record: Record) -> "IndexedFile":
        actions = (step.action for step in record.timeline.steps[1:])
        return self._replace(
            digest=record.digest,
            identity=identity_of(record.header, actions),
            closed=record.timeline.state.winner is not None or is_watched(record.seats),
            summary=summary_text(record),
        )


def note_played(name: str, record: Record | None = None) -> None:
    """Make this the match that was played last, even if the clock has been set back."""
    latest = [entry.played + 0.001 for entry in _entries("ORDER BY played DESC LIMIT 1")]
    entry = IndexedFile(name, played=max([time.time(), *latest]))
    save([entry.with_summary_of(record) if record else entry])


def save(entries: Iterable[IndexedFile]) -> None:
    # A name is kept as bytes, since it need not be valid text.
    database.store("records", [(os.fsencode(name), *rest) for name, *rest in entries])


def forget(names: Iterable[str]) -> None:
    if rows := [(os.fsencode(name),) for name in names]:
        database.change("DELETE FROM records WHERE name = ?", rows)


def all_entries() -> list[IndexedFile]:
    return _entries("")


def entries_of(identity: str) -> list[IndexedFile]:
    return _entries("WHERE identity = ?", identity)


def unsettled_entries(rechecked: int) -> list[IndexedFile]:
    """Those that are not closed, and the newest that are: the game's names sort by date."""
    newest = f"WHERE name IN (SELECT name {_CLOSED} LIMIT ?)"
    return _entries("WHERE closed = 0") + _entries(newest, rechecked)


def settled_names(rechecked: int) -> list[str]:
    """The names of all the other entries. There may be very many, so they come as one value."""
    older = f"SELECT name {_CLOSED} LIMIT -1 OFFSET ?"
    joined = f"SELECT CAST(group_concat(name, '/') AS BLOB) FROM ({older})"
    rows = database.query(joined, rechecked)
    return os.fsdecode(rows[0][0] or b"").split("/") if rows else []


def _entries(clause: str, *values: object) -> list[IndexedFile]:
    rows = database.select(f"SELECT * FROM records {clause}", *values)
    return [IndexedFile(os.fsdecode(name), *rest) for name, *rest in rows]
