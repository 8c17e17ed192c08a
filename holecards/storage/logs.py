"""The logs of crashes. They hold where it happened, and no variable's value."""

import traceback
from datetime import datetime
from pathlib import Path

from holecards.storage.files.disk import dated_path, write_atomically
from holecards.storage.files.places import NoHomeError, logs_folder


def log_crash(error: BaseException) -> Path | None:
    """The new log's path, or None if it cannot be written."""
    text = "".join(traceback.format_exception(error))
    try:
        path = dated_path(logs_folder(), datetime.now(), ".log")
        write_atomically(path, text.encode(errors="backslashreplace"))
    except (OSError, NoHomeError):
        return None
    return path
