"""The files in the folder of matches, without opening them.

There may be tens of thousands, so this works on names: a `Path` for each would triple the time.
"""

import os
import stat
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from holecards.storage.records.record import is_record_name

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
