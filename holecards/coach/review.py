"""A round looked back on: each decision's grade and verdict, and how much was luck."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import NamedTuple

from holecards.bots.simulation.equity import net_points
from holecards.coach.assessment import Assessment, Grade
from holecards.coach.gradebook import assessed, moves_made
from holecards.coach.reasons import why_better, why_first
from holecards.game.actions import Draw, Knock, Move, Play
from holecards.game.timeline import Timeline
from holecards.game.view import SeatView
from holecards.words.cards import cards_label
from holecards.words.i18n import N_, _, pgettext


class Graded(NamedTuple):
    position: int  # before the move
    move: Move
    grade: Grade
    better: Move | None
    cost: float
    win_chance: float  # of winning the round, before the move
    verdict: str


_WITH_COST = {
    Grade.GOOD: N_("Good, though {move} is worth {cost} more."),
    Grade.INACCURACY: N_("Inaccuracy: {move} is worth {cost} more."),
    Grade.MISTAKE: N_("Mistake: {move} is worth {cost} more."),
}
_IN_MATCH_CHANCE = {
    Grade.GOOD: N_("Good, though {move} is {percent}% better for the match."),
    Grade.INACCURACY: N_("Inaccuracy: {move} is {percent}% better for the match."),
    Grade.MISTAKE: N_("Mistake: {move} is {percent}% better for the match."),
}


def grade_move(view: SeatView, move: Move, position: int, names: Sequence[str]) -> Graded:
    found = assessed(view, move)
    verdict = _verdict(found, view, move, names)
    return Graded(position, move, found.grade, found.better, found.cost, found.win_chance, verdict)


def _verdict(found: Assessment, view: SeatView, move: Move, names: Sequence[str]) -> str:
    if found.better:
        return f"{_judgement(found, found.better)} {why_better(found.ranking, move, view, names)}"
    if found.grade is Grade.GOOD:
        return _("Good: no other move is clearly better.")
    if found.grade is Grade.BEST:
        return _("Best move. {reason}").format(reason=why_first(found.ranking, view, names))
    if len(view.legal) == 1:
        return _("Forced: it was your only move.")
    return _("Forced: the only other move was a knock, sure to miss.")


def _judgement(found: Assessment, better: Move) -> str:
    if found.match_chance is None or found.match_chance < 0.01:
        return _(_WITH_COST[found.grade]).format(move=_label(better), cost=f"{found.cost:.1f}")
    percent = round(100 * found.match_chance)
    return _(_IN_MATCH_CHANCE[found.grade]).format(move=_label(better), percent=percent)


def _label(move: Move) -> str:
    match move:
        case Play():
            return cards_label(move.cards)
        case Draw():
            return pgettext("better move", "drawing")
        case Knock():
            return pgettext("better move", "knocking")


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
