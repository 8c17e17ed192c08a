"""The folder of past matches.

Reading a record means replaying it, so two caches remember what each file said, together with a
stamp that changes whenever the file does. One holds every summary. The other, small enough for the
lobby, only lists the matches that Continue passes over.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeAlias

from holecards.storage.cache import load_cache, save_cache
from holecards.storage.faults import ContentError, cause
from holecards.storage.locks import make_replaceable, open_locked
from holecards.storage.places import matches_folder
from holecards.storage.record import SUFFIX, RecordError, read_record
from holecards.storage.summary import MatchSummary, from_row, summarise, to_row
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _

__all__ = ["Archive", "MatchSummary", "delete_match", "latest_unfinished", "list_matches"]

SUMMARIES, PASSED_OVER = "summaries", "passed-over"

# A stamp for each of thousands of files would slow the lobby. So it trusts that older finished
# matches have stayed finished; `list_matches` checks them all, and puts it right.
RECHECKED_BY_THE_LOBBY = 300

# Told how many of the records that must be read are done, and their total. It may raise to cancel.
Progress: TypeAlias = Callable[[int, int], None]


class Archive(NamedTuple):
    played: tuple[MatchSummary, ...]  # newest first
    watched: tuple[MatchSummary, ...]  # newest first
    damaged: tuple[RecordError, ...]


class _File(NamedTuple):
    modified: float
    name: str
    stamp: str


def list_matches(progress: Progress | None = None) -> Archive:
    folder = matches_folder()
    try:
        files = _newest_first(folder, _record_names(folder))
    except OSError as error:
        return Archive((), (), (RecordError(folder, cause(error)),))
    summaries, damaged = _read_all(folder, files, progress)
    found = [(file, summaries[file.name]) for file in files if file.name in summaries]
    passed_over = {file.name: file.stamp for file, match in found if not match.can_continue}
    if passed_over != load_cache(PASSED_OVER):
        save_cache(PASSED_OVER, passed_over)
    matches = sorted((match for _file, match in found), key=_start_time, reverse=True)
    return Archive(
        played=tuple(match for match in matches if not match.watched),
        watched=tuple(match for match in matches if match.watched),
        damaged=tuple(damaged),
    )


def latest_unfinished(progress: Progress | None = None) -> MatchSummary | None:
    """The most recently played match that a person can go on with."""
    folder = matches_folder()
    try:
        names = _record_names(folder)
    except OSError:
        return None
    cached = load_cache(PASSED_OVER)
    passed_over = dict(cached)
    for file in _newest_first(folder, names[-RECHECKED_BY_THE_LOBBY:]):
        if passed_over.get(file.name, file.stamp) != file.stamp:
            del passed_over[file.name]
    candidates = _newest_first(folder, [name for name in names if name not in passed_over])
    try:
        for done, file in enumerate(candidates):
            if progress:
                progress(done, len(candidates))
            with suppress(RecordError):
                if (match := _read(folder, file)).can_continue:
                    return match
                passed_over[file.name] = file.stamp
    finally:
        if passed_over != cached:
            save_cache(PASSED_OVER, passed_over)
    return None


def delete_match(path: Path) -> None:
    try:
        _delete_unless_open(path)
    except OSError as error:
        sentence = _("{file} was not deleted. {cause}")
        raise UserError(sentence.format(file=printable(path), cause=cause(error))) from error


def _delete_unless_open(path: Path) -> None:
    try:
        file = open_locked(path)
    except BlockingIOError:
        raise
    except (OSError, ContentError):  # no game is playing what none can open
        path.unlink(missing_ok=True)
        return
    with file:
        make_replaceable(file)
        path.unlink(missing_ok=True)


def _read_all(
    folder: Path, files: list[_File], progress: Progress | None
) -> tuple[dict[str, MatchSummary], list[RecordError]]:
    """The summaries by file name, from the cache where it is fresh, and the other files' faults."""
    cached = load_cache(SUMMARIES)
    fresh = {
        name: cached[name] for _time, name, stamp in files if cached.get(name, [None])[0] == stamp
    }
    summaries = {name: from_row(folder / name, row) for name, (_stamp, row) in fresh.items()}
    unread = [file for file in files if file.name not in fresh]
    damaged = []
    try:
        for done, file in enumerate(unread, start=1):
            try:
                summaries[file.name] = _read(folder, file)
                fresh[file.name] = [file.stamp, to_row(summaries[file.name])]
            except RecordError as error:
                # A copy, since the error's traceback holds the whole file.
                damaged.append(RecordError(error.path, error.reason, error.line))
            if progress:
                progress(done, len(unread))
    finally:  # a cancelled reading need not be done again
        if fresh != cached:
            save_cache(SUMMARIES, fresh)
    return summaries, damaged


def _read(folder: Path, file: _File) -> MatchSummary:
    record = read_record(folder / file.name, allow_cut_off=True)
    try:
        modified = datetime.fromtimestamp(file.modified).astimezone()
    except (ValueError, OverflowError, OSError):  # a time beyond the calendar
        modified = datetime.fromtimestamp(0, UTC)
    return summarise(record, modified)


def _start_time(match: MatchSummary) -> float:
    return match.started.timestamp()


def _record_names(folder: Path) -> list[str]:
    """In order of name, which for the game's own records is by date."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 - a Path for each would triple the time
    except FileNotFoundError:
        return []
    return sorted([name for name in names if name.lower().endswith(SUFFIX) and name[0] != "."])


def _newest_first(folder: Path, names: Iterable[str]) -> list[_File]:
    prefix = f"{folder}{os.sep}"
    files = []
    for name in names:
        try:
            status = os.stat(prefix + name)  # noqa: PTH116 - as above
        except OSError:  # reading it will tell why
            files.append(_File(0, name, ""))
        else:
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            files.append(_File(status.st_mtime, name, stamp))
    return sorted(files, reverse=True)
