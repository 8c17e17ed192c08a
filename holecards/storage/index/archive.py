"""The past matches. Reading one means replaying it, so what each file said is cached."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeAlias

from holecards.storage.files.faults import cause
from holecards.storage.files.locks import make_replaceable, open_locked
from holecards.storage.files.places import matches_folder
from holecards.storage.index.cache import load_cache, save_cache
from holecards.storage.index.lobby_cache import LobbyCache
from holecards.storage.index.match_files import MatchFile, match_files
from holecards.storage.index.summary import MatchSummary, from_row, summarise, to_row
from holecards.storage.records.record import RecordError, read_record
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _

__all__ = ["Archive", "MatchSummary", "delete_match", "latest_unfinished", "list_matches"]

SUMMARIES = "summaries"

# Told how many of the records that must be read are done, and their total. It may raise to cancel.
Progress: TypeAlias = Callable[[int, int], None]


class Archive(NamedTuple):
    played: tuple[MatchSummary, ...]  # newest first
    watched: tuple[MatchSummary, ...]  # newest first
    damaged: tuple[RecordError, ...]


def list_matches(progress: Progress | None = None) -> Archive:
    folder = matches_folder()
    try:
        files = match_files(folder)
    except OSError as error:
        return Archive((), (), (RecordError(folder, cause(error)),))
    summaries, damaged = _read_all(folder, files, progress)
    found = [(file, summaries[file.name]) for file in files if file.name in summaries]
    if found:
        _renew_lobby_cache(found)
    matches = sorted((match for _file, match in found), key=_start_time, reverse=True)
    return Archive(
        played=tuple(match for match in matches if not match.watched),
        watched=tuple(match for match in matches if match.watched),
        damaged=tuple(damaged),
    )


def latest_unfinished(
    progress: Progress | None = None, skipped: Callable[[RecordError], object] | None = None
) -> MatchSummary | None:
    """The most recently played match that a person can go on with.

    `skipped` is told of each later record that cannot be read: it may have been the one.
    """
    folder, cache = matches_folder(), LobbyCache.load()
    try:
        files = [file for file in match_files(folder, cache.trusted) if not cache.passes_over(file)]
    except OSError:
        return None
    has_learnt = False
    try:
        for done, file in enumerate(files):
            if row := cache.row_of(file):
                return from_row(folder, file.name, row)
            if progress:
                progress(done, len(files))
            try:
                match = _read(folder, file)
            except RecordError as error:
                if skipped:
                    skipped(error)
                continue
            cache.remember(file, match)
            has_learnt = True
            if match.can_continue:
                return match
    finally:
        if has_learnt:
            cache.save()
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
    except OSError:  # no game is playing what none can open
        path.unlink(missing_ok=True)
        return
    with file:
        make_replaceable(file)
        path.unlink(missing_ok=True)


def _read_all(
    folder: Path, files: list[MatchFile], progress: Progress | None
) -> tuple[dict[str, MatchSummary], list[RecordError]]:
    """The summaries by file name, from the cache where it is fresh, and the other files' faults."""
    cached = load_cache(SUMMARIES)
    fresh = {
        name: cached[name] for _time, name, stamp in files if cached.get(name, [None])[0] == stamp
    }
    summaries = {name: from_row(folder, name, row) for name, (_stamp, row) in fresh.items()}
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


def _renew_lobby_cache(newest_first: list[tuple[MatchFile, MatchSummary]]) -> None:
    cache = LobbyCache()
    for file, match in newest_first:
        if cache.offered is None or not match.can_continue:
            cache.remember(file, match)
    cache.save()


def _read(folder: Path, file: MatchFile) -> MatchSummary:
    record = read_record(folder / file.name, allow_cut_off=True)
    try:
        modified = datetime.fromtimestamp(file.modified).astimezone()
    except (ValueError, OverflowError, OSError):  # a time beyond the calendar
        modified = datetime.fromtimestamp(0, UTC)
    return summarise(record, modified)


def _start_time(match: MatchSummary) -> float:
    return match.started.timestamp()
