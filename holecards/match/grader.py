"""Grades the people's moves as they play, so that the reveal and the review find them ready."""

from collections import deque
from contextlib import suppress
from threading import Event, Lock, Thread

from holecards.bots.background import SearchCancelledError, in_background
from holecards.coach.gradebook import assessed
from holecards.game.actions import Deal, Move
from holecards.game.timeline import Timeline
from holecards.match.flow import Events, Flow
from holecards.match.modes import Aid

HEAD_START = 0.05  # seconds, for the move to be drawn first
MOST_BEHIND = 200  # actions; of a resumed match, any earlier ones wait until they are asked for


class Grader:
    """Its thread runs only while there is something to grade. Close it with the flow."""

    def __init__(self, flow: Flow) -> None:
        self._timeline = flow.timeline
        self._people = flow.mode.people if Aid.REVIEW in flow.mode.aids else ()
        self._place = max(0, flow.timeline.action_count - MOST_BEHIND)
        self._waiting: deque[tuple[Timeline, int, Move]] = deque()
        self._lock, self._closed = Lock(), Event()
        self._thread: Thread | None = None
        flow.subscribe(self._catch_up)
        self._catch_up(())

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def close(self) -> None:
        self._closed.set()
        self.wait()

    def _catch_up(self, _news: Events) -> None:
        since, self._place = self._place, self._timeline.action_count
        moves = [
            (position, step.action)
            for position, step in enumerate(self._timeline.steps[since + 1 :], start=since)
            if not isinstance(step.action, Deal) and step.action.seat in self._people
        ]
        if not moves or self._closed.is_set():
            return
        so_far = self._timeline.until(self._place)  # an undo must not pull it from under the thread
        with self._lock:
            self._waiting.extend((so_far, position, move) for position, move in moves)
            if self._thread is None:
                self._thread = Thread(target=self._work, name="grader", daemon=True)
                self._thread.start()

    def _work(self) -> None:
        self._closed.wait(HEAD_START)
        with suppress(SearchCancelledError), in_background(self._closed.is_set):
            while newest := self._next():
                timeline, position, move = newest
                assessed(timeline.seat_view(move.seat, position), move)

    def _next(self) -> tuple[Timeline, int, Move] | None:
        with self._lock:
            if self._waiting and not self._closed.is_set():
                return self._waiting.pop()
            self._thread = None
            return None
