"""Windows has no process groups. A job does instead: it dies with its last handle."""

import sys
from functools import cache


@cache
def take_descendants_along() -> None:
    """On Windows, what this process starts from now on ends with it, however it ends."""
    if sys.platform == "win32":
        import ctypes
        import struct
        from ctypes.wintypes import HANDLE

        extended_limits, kill_on_close, this_process = 9, 0x2000, HANDLE(-1)
        size = 144 if ctypes.sizeof(HANDLE) == 8 else 112
        limits = struct.pack("16xI", kill_on_close).ljust(size, b"\0")
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, extended_limits, limits, size)
        kernel.AssignProcessToJobObject(job, this_process)
