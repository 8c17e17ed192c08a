"""A decision's grade, with the verdict in words."""

from collections.abc import Sequence
from typing import NamedTuple

from holecards.coach.assessment import Assessment, Grade
from holecards.coach.gradebook import assessed
from holecards.coach.reasons import why_better, why_first
from holecards.game.actions import Draw, Knock, Move, Play
from holecards.game.view import SeatView
from holecards.words.cards import cards_label
from holecards.words.i18n import N_, _, pgettext

__all__ = ["Grade", "Graded", "grade_move"]


class Graded(NamedTuple):
    place: int  # before the move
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


def grade_move(view: SeatView, move: Move, place: int, names: Sequence[str]) -> Graded:
    found = assessed(view, move)
    verdict = _verdict(found, view, move, names)
    return Graded(place, move, found.grade, found.better, found.cost, found.win_chance, verdict)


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
