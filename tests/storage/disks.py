"""Disks that refuse, on each system."""

import errno
import io
import sqlite3
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from holecards.storage.files.faults import os_error
from tests.systems import WINDOWS


def disk_full_at(size):
    """Within the block, any write that takes a file past so many bytes is stopped there."""
    return _imitated_limit(size) if WINDOWS else _systems_limit(size)


@contextmanager
def _systems_limit(size):
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def _imitated_limit(size):
    usual_open, usual_connect = Path.open, sqlite3.connect

    class LimitedFile(io.FileIO):
        def write(self, data):
            if self.tell() >= size:
                raise os_error(errno.EFBIG)
            return super().write(data[: size - self.tell()])

    def limited_open(path, mode="r", buffering=-1, *rest, **options):
        if "b" not in mode or mode == "rb":
            return usual_open(path, mode, buffering, *rest, **options)
        file = LimitedFile(path, mode)
        return io.BufferedWriter(file) if buffering else file

    def limited_connect(*arguments, **options):
        database = usual_connect(*arguments, **options)
        database.execute(f"PRAGMA max_page_count = {size // 4096 + 1}")
        return database

    with patch.object(Path, "open", limited_open), patch("sqlite3.connect", limited_connect):
        yield


def set_mode(path, mode):
    """`chmod`, which on Windows does nothing to a folder: that takes an access list."""
    if not (WINDOWS and path.is_dir()):
        return path.chmod(mode)
    import ctypes

    security, descriptor = ctypes.WinDLL("advapi32"), ctypes.c_void_p()
    rights = {0o755: "FA", 0o555: "FRFX", 0o000: "RC"}[mode]
    revision, access_list = 1, 4
    assert security.ConvertStringSecurityDescriptorToSecurityDescriptorW(
        f"D:P(A;;{rights};;;WD)", revision, ctypes.byref(descriptor), None
    )
    for each in (*path.iterdir(), path):  # there, a file's own list decides if it can be deleted
        assert security.SetFileSecurityW(str(each), access_list, descriptor)
    return None
