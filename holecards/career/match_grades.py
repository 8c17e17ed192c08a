"""A seat's performance over a whole record, kept in the index."""

import json

from holecards.coach.gradebook import METHOD
from holecards.coach.performance import Performance
from holecards.storage.index.derived import derived, derived_under, keep_derived

_PREFIX = f"match {METHOD} "


def kept_performance(digest: str, seat: int) -> Performance | None:
    text = derived(f"{_PREFIX}{digest} {seat}")
    return _read(text) if text else None


def kept_performances() -> dict[tuple[str, int], Performance]:
    """All of them, by digest and seat."""
    kept = ((key.split()[-2:], text) for key, text in derived_under(_PREFIX).items())
    return {(digest, int(seat)): _read(text) for (digest, seat), text in kept}


def keep_performance(digest: str, seat: int, performance: Performance) -> None:
    keep_derived(f"{_PREFIX}{digest} {seat}", json.dumps(performance))


def _read(text: str) -> Performance:
    rounds, choices, best, costs = json.loads(text)
    return Performance(rounds, choices, best, tuple(costs))
