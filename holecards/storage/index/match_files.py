"""The files in the folder of matches, without opening them.

There may be tens of thousands, so this works on names: a `Path` for each would triple the time.
"""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from holecards.storage.records.record import SUFFIX


class MatchFile(NamedTuple):
    modified: float
    name: str
    stamp: str  # changes whenever the file does


def match_files(folder: Path, leaving_out: Collection[str] = ()) -> list[MatchFile]:
    """The records, most recently written first. Raises `OSError` if they cannot be listed."""
    try:
        names = set(os.listdir(folder)).difference(leaving_out)  # noqa: PTH208
    except FileNotFoundError:
        return []
    prefix = f"{folder}{os.sep}"
    return sorted((_stamped(prefix, name) for name in names if _is_record(name)), reverse=True)


def _is_record(name: str) -> bool:
    return name.lower().endswith(SUFFIX) and not name.startswith(".")


def _stamped(prefix: str, name: str) -> MatchFile:
    try:
        status = os.stat(prefix + name)  # noqa: PTH116
    except OSError:  # reading it will tell why
        return MatchFile(0, name, "")
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return MatchFile(status.st_mtime, name, stamp)
