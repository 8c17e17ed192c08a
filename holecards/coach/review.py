"""A round looked back on: each of a seat's decisions, and how much of the result was luck."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import NamedTuple

from holecards.bots.simulation.equity import net_points
from holecards.coach.gradebook import turns_of
from holecards.coach.grading import Grade, Graded, grade_move
from holecards.game.timeline import Timeline
from holecards.words.i18n import _

__all__ = ["Grade", "Graded", "Review", "review"]

EVEN_LUCK = 1.5  # up to so many points either way


class Review(NamedTuple):
    """For a finished round, `luck + play` is the seat's points less the average of the others'."""

    decisions: tuple[Graded, ...]
    luck: float | None = None
    play: float | None = None
    summary: str | None = None


def review(
    timeline: Timeline,
    seat: int,
    names: Sequence[str],
    progress: Callable[[Review, int], object] | None = None,
) -> Review:
    """Review the timeline's last round, finished or not.

    `progress` gets the decisions that are graded so far, and how many there will be.
    """
    turns = list(turns_of(timeline, [seat], since=timeline.steps[-1].dealt_at))
    decisions: tuple[Graded, ...] = ()
    for place, view, move in turns:
        if progress:
            progress(Review(decisions), len(turns))
        decisions += (grade_move(view, move, place, names),)
    if timeline.state.turn is not None:
        return Review(decisions)

    cost = fsum(decision.cost for decision in decisions)
    luck = net_points(timeline.state.results[-1].points, seat) + cost
    return Review(decisions, luck, 0.0 - cost, f"{_play(cost)} {_luck(luck)}")


def _play(cost: float) -> str:
    if not cost:
        return _("You gave nothing away.")
    return _("Your moves cost {cost} in all.").format(cost=f"{cost:.1f}")


def _luck(luck: float) -> str:
    if abs(luck) <= EVEN_LUCK:
        return _("Luck was about even.")
    return _("Luck was on your side.") if luck > 0 else _("Luck was against you.")
