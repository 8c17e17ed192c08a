"""An exception in one line, for a process that has nowhere to print a traceback."""

import importlib
from pathlib import Path
from traceback import TracebackException


def cause_of(error: BaseException) -> str:
    """Such as `KeyError: 'QH' (bot.py:12)`: the last line reached in the file that was called."""
    report = TracebackException.from_exception(error, lookup_lines=False)
    message = " ".join(str(report).split())
    cause = f"{type(error).__name__}: {message}" if message else type(error).__name__
    catcher = report.stack[0].filename
    frames = [
        frame
        for frame in report.stack
        if frame.filename not in (catcher, importlib.__file__) and frame.filename[:1] != "<"
    ]
    if not frames:
        return cause
    last = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{cause} ({Path(last.filename).name}:{last.lineno})"
