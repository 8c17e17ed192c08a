"""Keeps a crash's traceback for a bug report."""

from datetime import datetime
from pathlib import Path

from holecards.storage.files.disk import dated_path, write_atomically
from holecards.storage.files.places import logs_folder


def save_crash_log(text: str) -> Path | None:
    """The new log's path, or None if it cannot be written."""
    try:
        path = dated_path(logs_folder(), datetime.now(), ".log")
        write_atomically(path, text.encode(errors="backslashreplace"))
    except OSError:
        return None
    return path
