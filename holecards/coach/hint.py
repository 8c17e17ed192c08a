"""The best few moves for the seat to move, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from holecards.bots.search import Rating
from holecards.coach.analysis import rate_options, wins_the_match
from holecards.coach.moves import ends_the_round
from holecards.coach.odds import SEAT_DOUBT, tempered
from holecards.coach.reasons import why_better
from holecards.game.actions import Move
from holecards.game.view import SeatView
from holecards.words.i18n import _


class Option(NamedTuple):
    move: Move
    points: float  # expected from this round: the seat's own, less the average of the others'
    win_chance: float  # of winning the round, from 0 to 1


class Hint(NamedTuple):
    options: tuple[Option, ...]  # best first
    why: str


def hint(view: SeatView, names: Sequence[str]) -> Hint:
    ratings = rate_options(view)
    return Hint(tuple(option(rating, view) for rating in ratings), _why(ratings, view, names))


def option(rating: Rating, view: SeatView) -> Option:
    # Once the round is over, nobody's play is left to doubt.
    doubt = 0 if ends_the_round(rating.move, view) else SEAT_DOUBT
    return Option(rating.move, rating.points, tempered(rating.win_chance, len(view.counts), doubt))


def _why(ratings: list[Rating], view: SeatView, names: Sequence[str]) -> str:
    if len(ratings) == 1:
        return _("It is your only move.")
    best, second, *_others = ratings
    if second.points > best.points and not wins_the_match(best):
        return _("It promises fewer points, but the best chance of winning the match.")
    return why_better(best, second.move, view, names)
