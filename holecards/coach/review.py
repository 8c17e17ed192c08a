"""A round looked back on: each decision's grade and verdict, and how much was luck."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import NamedTuple

from holecards.bots.simulation.equity import net_points
from holecards.coach.assessment import Assessment, Grade
from holecards.coach.gradebook import assessed, moves_made
from holecards.coach.reasons import as_subject
from holecards.game.actions import Move
from holecards.game.timeline import Timeline
from holecards.game.view import SeatView
from holecards.words.i18n import N_, _

EVEN_LUCK = 1.5  # up to so many points either way


_MARKED_DOWN = {
    Grade.GOOD: N_("Good, though {gap}."),
    Grade.INACCURACY: N_("Inaccuracy: {gap}."),
    Grade.MISTAKE: N_("Mistake: {gap}."),
}


class Graded(NamedTuple):
    position: int  # before the move
    move: Move
    grade: Grade
    better: Move | None
    cost: float
    win_chance: float  # of winning the round, before the move
    verdict: str


class Review(NamedTuple):
    """For a finished round, `luck + play` is the seat's points less the average of the others'."""

    decisions: tuple[Graded, ...]
    luck: float | None = None
    play: float | None = None
    summary: str | None = None


def grade_move(view: SeatView, move: Move, position: int, names: Sequence[str]) -> Graded:
    found = assessed(view, move)
    verdict, chance = _verdict(found, view, names), found.comparison.best.wins_round / 100
    return Graded(position, move, found.grade, found.better, found.cost, chance, verdict)


def _verdict(found: Assessment, view: SeatView, names: Sequence[str]) -> str:
    if found.grade is Grade.FORCED and len(view.legal) == 1:
        return _("Forced: it was your only move.")
    if found.grade is Grade.FORCED:
        return _("Forced: the only other move was a knock, sure to miss.")
    return f"{_judgement(found)} {found.reason(view).text(names)}"


def _judgement(found: Assessment) -> str:
    best, made, _close_to = found.comparison
    if found.better is None or made is None:
        return _("Best move.") if found.grade is Grade.BEST else _("Good move.")
    percent = best.wins_match - made.wins_match
    if not found.for_the_match:
        gap = _("{move} is worth {cost} more")
    elif percent:
        gap = _("{move} is {percent}% better for the match")
    else:
        gap = _("{move} is a little better for the match")
    move, cost = as_subject(found.better, made.move), f"{found.cost:.1f}"
    return _(_MARKED_DOWN[found.grade]).format(
        gap=gap.format(move=move, cost=cost, percent=percent)
    )


def review(
    timeline: Timeline,
    seat: int,
    names: Sequence[str],
    progress: Callable[[Review, int], object] | None = None,
) -> Review:
    """Review the timeline's last round, finished or not.

    `progress` gets the decisions that are graded so far, and how many there will be.
    """
    turns = list(moves_made(timeline, [seat], since=timeline.steps[-1].dealt_at))
    decisions: tuple[Graded, ...] = ()
    for position, view, move in turns:
        if progress:
            progress(Review(decisions), len(turns))
        decisions += (grade_move(view, move, position, names),)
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
