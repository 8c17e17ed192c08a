"""The loop that all guests share. It answers a key before it draws for anyone else.

A move sets every screen drawing at once. On a plain loop, each of the several steps that a key
takes would wait for a step of each of those screens.
"""

import asyncio
import gc
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from holecards.features.hosting.limits import Allowance

_FIRST_FOR = 0.05  # seconds after a key
_FIRST_A_SECOND = 12  # keys; a flood gets no more than its share
_LONGEST_TURN = 0.002  # seconds between two looks at the sockets, but for one long step
_SWITCH_AFTER = 0.0005  # seconds, or a key would wait for a whole frame of the host's own screen
_QUIET_AFTER = 0.5  # seconds without a step
# With Python's own thresholds, all objects are gone through every few moves, which stops everyone
# for a tenth of a second. These put that off, so that it can be done in a quiet moment.
_OLDER_THRESHOLDS = (3, 600)  # of the middle and the oldest generation
_WORTH_COLLECTING = 200  # middle collections since the last full one
_LULL = 0.04  # seconds without a step, which is more than lies between two frames
_MOST_YOUNG = 100_000  # objects that wait for a lull to be collected
_MOST_ENDED = 4  # apps that wait to be collected; each holds some megabytes


@contextmanager
def tuned_for_many_screens() -> Iterator[None]:
    """A block in which the interpreter switches threads sooner, and seldom looks at all objects."""
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    gc.set_threshold(thresholds[0], *_OLDER_THRESHOLDS)
    sys.setswitchinterval(_SWITCH_AFTER)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


class Lane:
    """The steps of one guest's app that wait for their turn. Its tasks are made in `context`."""

    def __init__(self, loop: "SharedLoop") -> None:
        self.steps: deque[_Step] = deque()
        self.context = Context()
        self.context.run(_LANE.set, self)
        self.first_until = 0.0
        self._loop, self._keys = loop, Allowance(_FIRST_A_SECOND, _FIRST_A_SECOND)

    @property
    def goes_first(self) -> bool:
        return monotonic() < self.first_until

    def hurry(self) -> None:
        """Go before the others for a moment, since the guest has pressed a key."""
        if self._keys.take():
            self.first_until = monotonic() + _FIRST_FOR
            self._loop.let_go_first(self)


_LANE: ContextVar[Lane | None] = ContextVar("lane", default=None)


class _Step(NamedTuple):
    handle: asyncio.Handle  # only for being cancelled
    callback: Callable[[], object]
    context: Context


class SharedLoop(asyncio.SelectorEventLoop):
    """It takes one waiting step at a time, and looks at the sockets before each.

    It is no proactor, since on Windows that would read 64 kB at a time.
    """

    def __init__(self, wrap: Callable[[asyncio.Protocol], asyncio.BaseProtocol]) -> None:
        """`wrap` stands between each connection and its protocol, which asyncssh makes itself."""
        super().__init__()
        self._wrap = wrap
        self._lanes: deque[Lane] = deque()  # with steps, in the order of their turns
        self._is_turn_due = self._is_key_under_way = False
        self._last_step = self._first_until = 0.0
        self._ended_apps = 0

    def close(self) -> None:
        super().close()
        gc.enable()

    def tidy_up(self) -> None:
        """Collect old garbage, if there may be much of it, and no screen is drawing."""
        is_quiet = monotonic() > self._last_step + _QUIET_AFTER
        if is_quiet and gc.get_count()[2] > _WORTH_COLLECTING:
            gc.collect()

    def note_ended_app(self) -> None:
        """Collect after every few, since only a full collection frees an app."""
        self._ended_apps += 1
        if self._ended_apps % _MOST_ENDED == 0:
            self.call_later(0, gc.collect, context=Context())

    async def create_server(  # type: ignore[override]
        self, protocol_factory: Callable[[], asyncio.Protocol], **options: Any
    ) -> asyncio.Server:
        return await super().create_server(lambda: self._wrap(protocol_factory()), **options)

    def call_soon(  # type: ignore[override]
        self, callback: Callable[..., object], *args: Any, context: Context | None = None
    ) -> asyncio.Handle:
        lane = context.get(_LANE) if context else None
        if not (lane and context):
            # A key is on its way to its lane for two rounds of the loop.
            self._is_key_under_way = monotonic() < self._first_until
            return super().call_soon(callback, *args, context=context)
        handle = asyncio.Handle(callback, args, self, context)
        if not lane.steps:
            self._line_up(lane)
        lane.steps.append(_Step(handle, partial(callback, *args), context))
        self._last_step = monotonic()
        if gc.isenabled():  # even the young objects can wait
            gc.disable()
            self._collect_in_a_lull()
        self._plan_a_turn()
        return handle

    def let_go_first(self, lane: Lane) -> None:
        self._is_key_under_way, self._first_until = True, lane.first_until
        if lane.steps:
            self._lanes.remove(lane)
            self._line_up(lane)

    def _collect_in_a_lull(self) -> None:
        """Once no screen draws, collect the young objects, so that the next key need not."""
        if monotonic() < self._last_step + _LULL and gc.get_count()[0] < _MOST_YOUNG:
            self.call_later(_LULL / 2, self._collect_in_a_lull, context=Context())
        else:
            gc.collect(1)
            gc.enable()

    def _line_up(self, lane: Lane) -> None:
        if lane.goes_first:
            self._lanes.appendleft(lane)
        else:
            self._lanes.append(lane)

    def _plan_a_turn(self) -> None:
        if self._lanes and not self._is_turn_due:
            self._is_turn_due = True
            self.call_later(0, self._take_turn, context=Context())  # timers follow the sockets

    def _take_turn(self) -> None:
        """Take the next step and, for a key, those that follow it at once."""
        must_wait, self._is_key_under_way, self._is_turn_due = self._is_key_under_way, False, False
        self._plan_a_turn()
        if must_wait:
            return
        until = monotonic() + _LONGEST_TURN
        while self._lanes:
            lane = self._lanes.popleft()
            handle, callback, context = lane.steps.popleft()
            if lane.steps:
                self._line_up(lane)
            if not handle.cancelled():
                context.run(callback)
            if not (self._lanes and self._lanes[0].goes_first and monotonic() < until):
                return
