"""Fills the gradebook on every core. Run as a program, it is one of the processes that do so."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress

from holecards.bots.processes.child_process import ChildEndedError
from holecards.bots.processes.parent_link import ParentLink
from holecards.bots.processes.pool import share_out, usable_cores
from holecards.coach.assessment import assess
from holecards.coach.gradebook import Turn, assessed, keep

TURNS_WORTH_A_PROCESS = 3


def grade_on_all_cores(turns: Sequence[Turn], advance: Callable[[int], object]) -> None:
    left = dict(enumerate(turns))
    if (jobs := min(usable_cores(), len(turns) // TURNS_WORTH_A_PROCESS)) > 1:
        replies = share_out(__name__, turns, len(turns), jobs)
        # If the processes fail, this one does what is left.
        with suppress(OSError, ChildEndedError), closing(replies):
            for number, assessment in replies:
                _place, view, move = left.pop(number)
                keep(view, move, assessment)
                advance(1)
    for _place, view, move in left.values():
        assessed(view, move)
        advance(1)


def _serve() -> None:
    parent = ParentLink()
    turns = parent.receive()
    parent.send(None)
    while True:
        _place, view, move = turns[number := parent.receive()]
        parent.send((number, assess(view, move)))


if __name__ == "__main__":
    _serve()
