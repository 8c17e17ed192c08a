"""The best few moves for the seat to move, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from holecards.bots.search.ranking import MoveRating
from holecards.coach.analysis import SEAT_DOUBT, rate_options, tempered
from holecards.coach.moves import ends_the_round
from holecards.coach.reasons import Ranking, why_first
from holecards.game.actions import Move
from holecards.game.view import SeatView


class Option(NamedTuple):
    move: Move
    points: float  # expected from this round: the seat's own, less the average of the others'
    win_chance: float  # of winning the round, from 0 to 1


class Hint(NamedTuple):
    options: tuple[Option, ...]  # best first
    why: str


def hint(view: SeatView, names: Sequence[str]) -> Hint:
    ratings = rate_options(view)
    why = why_first(Ranking.of(ratings, view), view, names)
    return Hint(tuple(option(rating, view) for rating in ratings), why)


def option(rating: MoveRating, view: SeatView) -> Option:
    # Once the round is over, nobody's play is left to doubt.
    doubt = 0 if ends_the_round(rating.move, view) else SEAT_DOUBT
    return Option(rating.move, rating.points, tempered(rating.win_chance, len(view.counts), doubt))
