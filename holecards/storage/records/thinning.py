"""Keeps a very long timeline small: most of its states are worked out again when asked for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from holecards.game.actions import Action
from holecards.game.events import Event
from holecards.game.reducer import reduce
from holecards.game.state import State
from holecards.game.timeline import Step, Timeline

KEPT_WHOLE = 10_000  # steps, which no match of people comes near
STRETCH = 100


class Thinner:
    def __init__(self, timeline: Timeline) -> None:
        self._steps = timeline.steps
        self._next = KEPT_WHOLE
        self._events: dict[tuple[Event, ...], tuple[Event, ...]] = {}  # equal ones are shared

    def thin(self) -> None:
        """To be called after each step or undo."""
        first, steps = self._next, self._steps
        if len(steps) < first:
            self._next = max(KEPT_WHOLE, len(steps))
        elif len(steps) >= first + 2 * STRETCH:
            self._next += STRETCH
            whole = steps[first : self._next]
            stretch = _Stretch(whole[0].state, [step.action for step in whole[1:]])
            for offset, (action, _state, events, dealt_at) in enumerate(whole):
                where: Any = stretch, offset
                shared = self._events.setdefault(events, events)
                steps[first + offset] = _ThinStep(action, where, shared, dealt_at)


class _Stretch:
    def __init__(self, first: State, actions: Sequence[Action]) -> None:
        self.first = first
        self.actions = actions


@lru_cache(maxsize=4)
def _states(stretch: _Stretch) -> list[State]:
    return list(accumulate(stretch.actions, _after, initial=stretch.first))


def _after(state: State, action: Action) -> State:
    return reduce(state, action)[0]


class _ThinStep(Step):
    """In the state's place it holds a stretch, and how far into that the state lies."""

    __slots__ = ()

    @property
    def state(self) -> State:
        where: Any = self[1]
        stretch, offset = where
        return _states(stretch)[int(offset)]
