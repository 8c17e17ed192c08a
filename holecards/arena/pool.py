"""Shares an arena's deals among processes."""

import os
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from typing import Any

from holecards.arena.plan import Plan
from holecards.arena.table import Outcome
from holecards.bots.processes.child_process import ChildEndedError, ChildProcess
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _, current_language

_POLL_SECONDS = 0.1
_TIDY_UP_SECONDS = 1.0


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_deals(
    plan: Plan, jobs: int, should_stop: Callable[[], bool]
) -> Generator[list[Outcome], None, None]:
    """The outcomes of each deal, as it is finished. Closing the generator ends the processes.

    A worker holds one deal at a time, so nothing piles up however many there are.
    """
    deals = iter(range(plan.deals))
    with ExitStack() as running:
        busy: dict[Future[Any], ChildProcess] = {}
        for _job in range(min(jobs, plan.deals)):
            worker = _start_worker()
            running.callback(worker.stop, _TIDY_UP_SECONDS)
            busy[worker.ask((current_language(), plan))] = worker
        while busy:
            replies = wait(busy, _POLL_SECONDS, FIRST_COMPLETED).done
            if should_stop():
                return
            for reply in replies:
                worker = busy.pop(reply)
                outcomes = _outcomes(reply)
                if (deal := next(deals, None)) is not None:
                    busy[worker.ask(deal)] = worker
                if outcomes:
                    yield outcomes


def _start_worker() -> ChildProcess:
    try:
        return ChildProcess("holecards.arena.worker")
    except OSError as error:
        raise UserError(
            _("The arena cannot start a process: {cause}. Try fewer --jobs.").format(
                cause=printable(error.strerror or error)
            )
        ) from error


def _outcomes(reply: Future[Any]) -> list[Outcome] | None:
    try:
        result: list[Outcome] | UserError | None = reply.result()
    except ChildEndedError as error:
        raise UserError(_("One of the arena's processes was ended from outside.")) from error
    if isinstance(result, UserError):
        raise result
    return result
