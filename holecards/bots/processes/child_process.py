"""A Python process that answers requests, as its parent sees it; `parent_link` is the other end.

It has no terminal, hears no Ctrl+C, and does not outlive its parent. `multiprocessing` gives none
of that, and cannot start a process inside Textual.
"""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any

from holecards.bots.processes.descendants import take_descendants_along


class ChildEndedError(Exception):
    """The process ended before it replied."""


class ChildProcess:
    def __init__(self, module: str) -> None:
        """Run `module` as a program. Raises `OSError` if the system has no room for it."""
        take_descendants_along()  # a child that is stuck in C code cannot end itself
        # Three pipes are all that every platform hands down, so the third is the lifeline.
        lifeline, self._lifeline = os.pipe()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module],  # -P: no imports from the current folder
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=lifeline,
                env=_environment(),
                start_new_session=True,
            )
        except OSError:
            os.close(self._lifeline)
            raise
        finally:
            os.close(lifeline)
        self._requests: SimpleQueue[tuple[object, Future[Any]] | None] = SimpleQueue()
        self._stopping = Lock()
        self._stopped = False
        pipes = (self._process.stdin, self._process.stdout)
        Thread(target=self._carry_requests, args=pipes, daemon=True).start()

    def ask(self, request: object) -> Future[Any]:
        """The reply to come, or a `ChildEndedError`. This never waits."""
        reply: Future[Any] = Future()
        with self._stopping:
            if self._stopped:
                reply.set_exception(ChildEndedError())
            else:
                self._requests.put((request, reply))
        return reply

    def stop(self, patience: float = 0) -> None:
        """End the process and all that it started, after `patience` seconds for it to tidy up."""
        with self._stopping:
            if self._stopped:
                return
            self._stopped = True
            self._requests.put(None)
            if patience:
                self._process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(patience)
            self._kill()
            self._process.wait()
            os.close(self._lifeline)

    def _kill(self) -> None:
        # Once the process has been waited for, its id may be another's.
        if sys.platform != "win32" and self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def _carry_requests(self, to_child: IO[bytes], from_child: IO[bytes]) -> None:
        """Only this thread touches the pipes, so a child that is stuck blocks nobody else."""
        with suppress(OSError), to_child, from_child:
            for request, reply in iter(self._requests.get, None):
                try:
                    pickle.dump(request, to_child)
                    to_child.flush()
                    reply.set_result(pickle.load(from_child))
                except (OSError, EOFError, pickle.UnpicklingError):
                    reply.set_exception(ChildEndedError())


def _environment() -> dict[str, str]:
    return os.environ | {
        # The child finds what we find, however we were started.
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        # A bot that walks through a set then plays alike in every process.
        "PYTHONHASHSEED": "0",
        # Printing a suit is no error, whatever the locale.
        "PYTHONIOENCODING": "utf-8:backslashreplace",
    }
