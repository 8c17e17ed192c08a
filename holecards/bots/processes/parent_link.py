"""The inside of a `ChildProcess`: its line to the parent."""

import os
import pickle
import signal
import sys
from threading import Thread
from typing import Any, NoReturn

from holecards.bots.processes.descendants import take_descendants_along


class ParentLink:
    def __init__(self) -> None:
        """Take the parent's pipes out of the way of `print` and `input`. Do this first."""
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        _end_with_parent(lifeline=os.dup(2))
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard_stream in (0, 1, 2):
            os.dup2(nowhere, standard_stream)
        os.close(nowhere)

    def receive(self) -> Any:
        try:
            return pickle.load(self._requests)
        except EOFError:
            _end()

    def send(self, reply: object) -> None:
        pickle.dump(reply, self._replies)
        self._replies.flush()


def _end_with_parent(lifeline: int) -> None:
    """Nothing is ever written to the lifeline. It closes when the parent ends, in whatever way."""
    if sys.platform == "linux":
        import fcntl

        # The kernel can kill a process that is stuck in C code, where no thread gets a turn.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    take_descendants_along()

    def watch() -> None:
        os.read(lifeline, 1)
        _end()

    Thread(target=watch, daemon=True).start()


def _end() -> NoReturn:
    """End this process, and the group of those that it started."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)
