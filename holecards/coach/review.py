"""A round looked back on: each of a seat's decisions, and how much of the result was luck."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import NamedTuple

from holecards.bots.simulation.equity import net_points
from holecards.coach.grading import Grade, Graded, grade_move
from holecards.game.actions import Deal
from holecards.game.timeline import Timeline
from holecards.words.i18n import _

__all__ = ["Grade", "Graded", "Review", "review"]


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
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Review the timeline's last round, finished or not. `progress` gets (done, total)."""
    first = timeline.steps[-1].dealt_at
    moves = {
        place: step.action
        for place, step in enumerate(timeline.steps[first + 1 :], start=first)
        if not isinstance(step.action, Deal) and step.action.seat == seat
    }
    decisions = []
    for place, move in moves.items():
        decisions.append(grade_move(timeline.seat_view(seat, place), move, place, names))
        if progress:
            progress(len(decisions), len(moves))
    if timeline.state.turn is not None:
        return Review(tuple(decisions))

    result = net_points(timeline.state.results[-1].points, seat)
    cost = fsum(decision.cost for decision in decisions)
    return Review(tuple(decisions), result + cost, 0.0 - cost, _summary(result, cost))


def _summary(result: float, cost: float) -> str:
    # Rounded first, so that the figures add up as they are shown.
    result, cost = round(result, 1), round(cost, 1)
    if cost:
        sentence = _("{result} points against the others: luck gave {luck}, and your play {play}.")
    else:
        sentence = _(
            "Your play gave nothing away: luck made it {result} points against the others."
        )
    return sentence.format(
        result=f"{result:+z.1f}", luck=f"{result + cost:+z.1f}", play=f"{-cost:+z.1f}"
    )
