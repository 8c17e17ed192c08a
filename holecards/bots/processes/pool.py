"""Shares tasks among processes."""

import os
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from typing import Any

from holecards.bots.processes.child_process import ChildProcess

_POLL_SECONDS = 0.1
_TIDY_UP_SECONDS = 1.0


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def share_out(
    module: str, plan: object, tasks: int, jobs: int, should_stop: Callable[[], bool] = bool
) -> Generator[Any, None, None]:
    """The replies, as they come. Closing the generator ends the processes.

    Each runs `module`, which answers the plan and then one task's number at a time, so nothing
    piles up however many there are. Raises `OSError` or `ChildEndedError`.
    """
    numbers = iter(range(tasks))
    with ExitStack() as running:
        busy: dict[Future[Any], ChildProcess] = {}
        for _job in range(min(jobs, tasks)):
            worker = ChildProcess(module)
            running.callback(worker.stop, _TIDY_UP_SECONDS)
            busy[worker.ask(plan)] = worker
        while busy:
            replies = wait(busy, _POLL_SECONDS, FIRST_COMPLETED).done
            if should_stop():
                return
            for reply in replies:
                worker, result = busy.pop(reply), reply.result()
                if isinstance(result, Exception):
                    raise result
                if (number := next(numbers, None)) is not None:
                    busy[worker.ask(number)] = worker
                if result:
                    yield result
