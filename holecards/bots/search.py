"""Rates a seat's moves by playing each of them out on the same guesses at the hidden cards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from math import fsum, inf, sqrt
from random import Random
from typing import NamedTuple

from holecards.bots.equity import match_chance
from holecards.bots.guessing import guesses
from holecards.bots.playout import Ending, Table, mask_move, play_out
from holecards.bots.policy import rule_of_thumb, worth
from holecards.game.actions import Move, Play
from holecards.game.events import Dealt
from holecards.game.masks import mask_of
from holecards.game.view import SeatView, TableView

MOST_PLAYS = 8
STAGES = 8
# A move is dropped once it trails the best by this many standard errors.
CLEARLY_WORSE = 2.5
# What a point is worth for its own sake, so that a match as good as decided is still played well.
POINT = 0.0001


class Result(NamedTuple):
    """How a round ended for one seat."""

    value: float  # what `hard` maximises: the chance of winning the match, and `POINT` a point
    points: float  # the seat's points, less the average of the others'
    won: bool


@dataclass
class Rating:
    """A move's results. In one analysis, every move's nth result comes from the same guess."""

    move: Move
    results: list[Result] = field(default_factory=list)

    @property
    def value(self) -> float:
        return _mean([result.value for result in self.results])

    @property
    def points(self) -> float:
        return _mean([result.points for result in self.results])

    @property
    def win_chance(self) -> float:
        """The chance of winning the round."""
        return _mean([result.won for result in self.results])


class Gap(NamedTuple):
    mean: float
    error: float  # the standard error of `mean`


def gap(better: Rating, worse: Rating) -> Gap:
    """How much more value the first move has, on the guesses that both were played on."""
    differences = [a.value - b.value for a, b in zip(better.results, worse.results, strict=False)]
    mean, count = _mean(differences), len(differences)
    if count < 2:
        return Gap(mean, inf)
    squares = fsum([(each - mean) * (each - mean) for each in differences])
    return Gap(mean, sqrt(squares / (count - 1) / count))


def result_of(ending: Ending, view: TableView, seat: int) -> Result:
    """What it would mean for the seat if the view's round ended so."""
    points, seats = ending.points, len(view.scores)
    scores = [score + gain for score, gain in zip(view.scores, points, strict=True)]
    opener = next((event.opener for event in view.history if isinstance(event, Dealt)), 0)
    chance = match_chance(scores, seat, view.rules.target, (opener + 1) % seats)
    net = points[seat] - (sum(points) - points[seat]) / (seats - 1)
    return Result(chance + POINT * net, net, ending.winner == seat)


def analyse(
    view: SeatView, rng: Random, playouts: int, include: Iterable[Move] = ()
) -> list[Rating]:
    """Ratings for the seat to move, best first, from about `playouts` playouts.

    Of a flood of plays only the likeliest are rated, and a move that falls clearly behind gets no
    more playouts. The moves in `include` are rated in any case, and to the end.
    """
    *_, ratings = _stages(view, rng, playouts, tuple(include))
    return ratings


def best_move(view: SeatView, rng: Random, playouts: int) -> Move:
    """The move that `analyse` would put first, without the playouts that cannot change it."""
    if len(view.legal) == 1:
        return view.legal[0]
    for ratings in _stages(view, rng, playouts, ()):
        if len(ratings[1].results) < len(ratings[0].results):
            break
    return ratings[0].move


def _stages(
    view: SeatView, rng: Random, playouts: int, include: tuple[Move, ...]
) -> Iterator[list[Rating]]:
    table, deals = Table.of(view), guesses(view, rng)
    result = cache(lambda ending: result_of(ending, view, view.seat))
    running = [Rating(move) for move in dict.fromkeys([*_candidates(view, table), *include])]
    dropped: list[Rating] = []
    for _ in range(STAGES):
        firsts = [(mask_move(rating.move), rating.results) for rating in running]
        for guess in islice(deals, max(1, playouts // STAGES // max(2, len(running)))):
            for first, results in firsts:
                results.append(result(play_out(table, guess, rule_of_thumb, rng, first)))
        running.sort(key=lambda rating: -rating.value)
        yield running + dropped
        behind = [r for r in running if r.move not in include and _trails(r, running[0])]
        running = [rating for rating in running if rating not in behind]
        dropped = behind + dropped


def _trails(rating: Rating, best: Rating) -> bool:
    mean, error = gap(best, rating)
    return mean > CLEARLY_WORSE * error


def _candidates(view: SeatView, table: Table) -> list[Move]:
    hand = mask_of(view.hand)
    plays = [move for move in view.legal if isinstance(move, Play)]
    others = [move for move in view.legal if not isinstance(move, Play)]
    plays.sort(key=lambda play: -worth(mask_move(play), hand, table))
    return [*plays[:MOST_PLAYS], *others]


def _mean(values: list[float]) -> float:
    # `fsum` is exact, so it gives the same on every Python; `sum` does not.
    return fsum(values) / len(values)
