"""Assessments, kept in the index so that no decision is searched twice. Any thread may ask.

Each is filed under the view and the move, so it serves a record that has grown or been copied.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256
from threading import Lock
from typing import NamedTuple

from holecards.bots.background import give_way
from holecards.coach.assessment import Assessment, assess
from holecards.game.actions import Deal, Move
from holecards.game.timeline import Timeline
from holecards.game.view import SeatView
from holecards.storage.index.derived import derived, keep_derived

# Raise this whenever the search or the grading changes, and fit the rating's scale again.
METHOD = 1

_searching = Lock()
_unkept: dict[str, str] = {}  # what the index would not take, as on a full disk


class Turn(NamedTuple):
    place: int  # before the move
    view: SeatView
    move: Move


def turns_of(timeline: Timeline, seats: Collection[int], since: int = 0) -> Iterator[Turn]:
    """The seats' moves from a place on, each with what its player knew."""
    for place, step in enumerate(timeline.steps[since + 1 :], start=since):
        if not isinstance(step.action, Deal) and step.action.seat in seats:
            yield Turn(place, timeline.seat_view(step.action.seat, place), step.action)


def assessed(view: SeatView, move: Move) -> Assessment:
    if found := kept(view, move):
        return found
    # Threads gain nothing by searching at once, and the other is often on this very move.
    with _alone():
        if not (found := kept(view, move)):
            keep(view, move, found := assess(view, move))
        return found


def kept(view: SeatView, move: Move) -> Assessment | None:
    key = _key(view, move)
    text = _unkept.get(key) or derived(key)
    return Assessment.model_validate_json(text) if text else None


def keep(view: SeatView, move: Move, assessment: Assessment) -> None:
    key, text = _key(view, move), assessment.model_dump_json()
    keep_derived(key, text)
    if derived(key) is None:
        _unkept[key] = text


def _key(view: SeatView, move: Move) -> str:
    facts = view.model_dump_json(exclude={"legal"}) + move.model_dump_json()
    return f"move {METHOD} {sha256(facts.encode()).hexdigest()[:32]}"


@contextmanager
def _alone() -> Iterator[None]:
    while not _searching.acquire(timeout=0.01):
        give_way()
    try:
        yield
    finally:
        _searching.release()
