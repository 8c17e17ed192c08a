"""Keeps the records of an arena's matches."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from holecards.arena.plan import Plan
from holecards.arena.table import Outcome
from holecards.storage.files.faults import cause
from holecards.storage.records.record import SUFFIX, RecordError, write_record


def save_match(folder: Path, plan: Plan, outcome: Outcome) -> None:
    assert outcome.record is not None
    stem = f"{plan.seed}-{outcome.number:0{len(str(plan.matches))}}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = _claim_file(folder, stem)
    except OSError as error:
        raise RecordError(folder, cause(error)) from error
    try:
        write_record(path, outcome.record.header, outcome.record.lines)
    except RecordError:
        with suppress(OSError):
            path.unlink()
        raise


def _claim_file(folder: Path, stem: str) -> Path:
    """A new, empty file. Making it keeps the name from another arena that saves here too."""
    names = (stem if copy == 1 else f"{stem}_{copy}" for copy in count(1))
    while True:
        path = folder / f"{next(names)}{SUFFIX}"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
