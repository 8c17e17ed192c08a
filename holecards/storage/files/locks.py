"""Keeps two copies of the game off one file.

The lock is on the file itself rather than on a second file beside it. So it works in a read-only
folder, and the system lifts it when the process ends, however it ends, leaving nothing behind.
"""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from holecards.storage.files.disk import open_regular
from holecards.storage.files.faults import os_error

_TRIES, _PAUSE = 400, 0.005

if sys.platform == "win32":
    import msvcrt

    # Windows bars readers from locked bytes, so the locked byte lies beyond the end of any record.
    _LOCKED_BYTE = 2**30

    def _lock(file: BinaryIO) -> None:
        file.seek(_LOCKED_BYTE)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError as error:
            raise os_error(errno.EWOULDBLOCK) from error
        finally:
            file.seek(0)

else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Any other error comes from a disk without locks, where playing on beats refusing.
            if error.errno == errno.EWOULDBLOCK:
                raise


def open_locked(path: Path) -> BinaryIO:
    """Open the file to read, and hold it until closed. Raises `BlockingIOError` if it is held."""
    file = open_regular(path)
    try:
        _lock(file)
        if not is_at(file, path):  # its holder replaced it just before letting go
            raise os_error(errno.EWOULDBLOCK)
    except OSError:
        file.close()
        raise
    return file


def wait_for(path: Path) -> BinaryIO:
    """`open_locked`, for a file that others hold only as long as it takes to save it."""
    for _try in range(_TRIES):
        with suppress(BlockingIOError):
            return open_locked(path)
        time.sleep(_PAUSE)
    return open_locked(path)


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """For a file that cannot be held itself: it is not there yet or, on Windows, is replaced."""
    with ExitStack() as stack:
        with suppress(OSError):  # then the saving will fail too, and say why
            path.parent.mkdir(parents=True, exist_ok=True)
            if sys.platform == "win32":
                turn = path.with_name(f".{path.name}.lock")
                turn.open("ab").close()
                stack.enter_context(wait_for(turn))
            elif not path.exists():
                folder = os.open(path.parent, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


def is_at(file: BinaryIO, path: Path) -> bool:
    """Whether the path still leads to this open file."""
    with suppress(OSError):
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    return False


def make_replaceable(file: BinaryIO) -> None:
    """Windows replaces or deletes no file that anyone has open, which there is guard enough."""
    if sys.platform == "win32":
        file.close()
