"""Grades one decision, on nothing but the view that it was made from."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from holecards.bots.search import Rating
from holecards.coach.analysis import PLAYOUTS, clearly_better, rate, rate_options, worth_of_a_point
from holecards.coach.hint import option
from holecards.coach.moves import goes_out, knock_would_miss
from holecards.coach.reasons import why_better, why_first
from holecards.game.actions import Draw, Knock, Move, Play
from holecards.game.view import SeatView
from holecards.words.cards import cards_label
from holecards.words.i18n import N_, _, pgettext

# What a move must cost, in points, to earn the grade.
INACCURACY_COST = 0.5
MISTAKE_COST = 1.5
# Points stop being the measure when the match score makes them count this many times more or less.
DISTORTION = 2.0


class Grade(Enum):
    FORCED = auto()
    BEST = auto()
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()


class Graded(NamedTuple):
    place: int  # before the move
    move: Move
    grade: Grade
    better: Move | None
    cost: float  # in points
    win_chance: float  # of winning the round, before the move
    verdict: str


class _Loss(NamedTuple):
    points: float
    match_chance: float | None = None  # given where the points of this round would mislead


_IN_POINTS = {
    Grade.GOOD: N_("Good, though {move} is {cost} points better."),
    Grade.INACCURACY: N_("Inaccuracy: {move} is {cost} points better."),
    Grade.MISTAKE: N_("Mistake: {move} is {cost} points better."),
}
_IN_MATCH_CHANCE = {
    Grade.GOOD: N_("Good, though {move} is {percent}% better for the match."),
    Grade.INACCURACY: N_("Inaccuracy: {move} is {percent}% better for the match."),
    Grade.MISTAKE: N_("Mistake: {move} is {percent}% better for the match."),
}


def grade_move(view: SeatView, move: Move, place: int, names: Sequence[str]) -> Graded:
    ratings = rate_options(view)
    best = ratings[0]
    win_chance = option(best, view).win_chance
    if move == best.move:
        grade, verdict = _praise(ratings, view, names)
        return Graded(place, move, grade, None, 0.0, win_chance, verdict)

    made = next((rating for rating in ratings if rating.move == move), None)
    if made is None:
        best, made = rate(view, [best.move, move], PLAYOUTS // 2)
    loss = _loss(best, made, view)
    if loss is None:
        verdict = _("Good: no other move is clearly better.")
        return Graded(place, move, Grade.GOOD, None, 0.0, win_chance, verdict)

    grade = _grade(loss.points, missed_going_out=goes_out(best.move, view))
    verdict = f"{_judgement(grade, best.move, loss)} {why_better(best, move, view, names)}"
    return Graded(place, move, grade, best.move, loss.points, win_chance, verdict)


def _praise(ratings: list[Rating], view: SeatView, names: Sequence[str]) -> tuple[Grade, str]:
    others = ratings[1:]
    if not others:
        return Grade.FORCED, _("Forced: it was your only move.")
    if all(isinstance(other.move, Knock) for other in others) and knock_would_miss(view, view.seat):
        return Grade.FORCED, _("Forced: the only other move was a knock, sure to miss.")
    return Grade.BEST, _("Best move. {reason}").format(reason=why_first(ratings, view, names))


def _loss(best: Rating, made: Rating, view: SeatView) -> _Loss | None:
    """What the move gave away, if the search can tell it from noise."""
    # Costs are rounded as they are shown, so that a grade never disagrees with its figure.
    points, match_chance = round(best.points - made.points, 1), best.value - made.value
    # Going out scores for certain, even where the match is as good as decided.
    if goes_out(best.move, view) and points >= INACCURACY_COST:
        return _Loss(points)
    if not clearly_better(best, made, view):
        return None
    weighed = match_chance / worth_of_a_point(view)
    if weighed / DISTORTION <= points <= weighed * DISTORTION:
        return _Loss(points)
    return _Loss(round(weighed, 1), match_chance)


def _grade(cost: float, missed_going_out: bool) -> Grade:
    if cost < INACCURACY_COST:
        return Grade.GOOD
    return Grade.MISTAKE if cost >= MISTAKE_COST or missed_going_out else Grade.INACCURACY


def _judgement(grade: Grade, better: Move, loss: _Loss) -> str:
    if loss.match_chance is None or loss.match_chance < 0.01:
        return _(_IN_POINTS[grade]).format(move=_label(better), cost=f"{loss.points:.1f}")
    percent = round(100 * loss.match_chance)
    return _(_IN_MATCH_CHANCE[grade]).format(move=_label(better), percent=percent)


def _label(move: Move) -> str:
    match move:
        case Play():
            return cards_label(move.cards)
        case Draw():
            return pgettext("better move", "drawing")
        case Knock():
            return pgettext("better move", "knocking")
