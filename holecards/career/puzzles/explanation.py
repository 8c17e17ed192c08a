"""A solution's theme, its tempting move, and the sentence on why that one is wrong."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from holecards.career.puzzles import card_reasons, knock_reasons
from holecards.career.puzzles.contrast import Contrast
from holecards.career.puzzles.solution import Outcome, Solution, habit, same_move
from holecards.career.puzzles.themes import Theme
from holecards.game.actions import Knock, Move
from holecards.game.view import SeatView

_Reasons = dict[Theme, Callable[[Contrast], str | None]]

# The weightiest first.
_FOR_ANY_MOVES: _Reasons = {
    Theme.MIND_THE_SCORE: knock_reasons.mind_the_score,
    Theme.KNOCK_NOW: knock_reasons.knock_now,
    Theme.DO_NOT_KNOCK: knock_reasons.do_not_knock,
}
_FOR_TWO_PLAYS: _Reasons = {
    Theme.READ_THE_DRAW: card_reasons.read_the_draw,
    Theme.KEEP_THE_TWO: card_reasons.keep_the_two,
    Theme.SPOT_THE_SET: card_reasons.spot_the_set,
    Theme.SAVE_THE_SET: card_reasons.save_the_set,
    Theme.TOP_CARD: card_reasons.top_card,
    Theme.HIGH_CARD: card_reasons.high_card,
}


class Explanation(NamedTuple):
    theme: Theme
    tempting: Outcome
    why: str


def explain(
    view: SeatView, solution: Solution, names: Sequence[str], made: Move | None = None
) -> Explanation | None:
    """None where no fact that a player can see accounts for the best move.

    It is set against the move that was `made`; or else the habit, where that is wrong.
    """
    best, *others = solution
    usual = made or habit(view)
    for other in [other for other in others if same_move(other.move, usual)] or others:
        contrast = Contrast(view, names, best, other)
        if isinstance(other.move, Knock) and contrast.lead < 0:
            continue  # it tempts nobody
        two_plays = contrast.played and contrast.played_otherwise
        stays_in = contrast.kept and contrast.kept_otherwise
        reasons = _FOR_ANY_MOVES | (_FOR_TWO_PLAYS if two_plays and stays_in else {})
        for theme, reason in reasons.items():
            if why := reason(contrast):
                return Explanation(theme, other, why)
    return None
