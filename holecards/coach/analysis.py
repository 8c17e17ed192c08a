"""The one analysis behind hints, grades and the x-ray: `hard`'s search, put to a person's use."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from random import Random

from holecards.bots.search import Rating, analyse, gap
from holecards.bots.simulation.playout import Table
from holecards.bots.simulation.policy import LARGE_HAND
from holecards.bots.simulation.stakes import USUAL_WIN, Stakes
from holecards.coach.moves import cards_played, goes_out, wins_the_match_by_knocking
from holecards.game.actions import Knock, Move
from holecards.game.scoring import lead
from holecards.game.view import SeatView, TableView

PLAYOUTS = 4000
FEWEST_PLAYOUTS = 30
USUAL_WORK = 80  # laps times cards, as `affordable` counts them

MOST_OPTIONS = 5
MOST_TWINS = 2  # plays of the same rank and size

# The search's own noise: so many standard errors from its guesses, and so many points besides for
# its network, whose error no number of guesses would reduce.
STANDARD_ERRORS = 2.0
NETWORK_ERROR = 0.2


def generator_for(view: TableView) -> Random:
    """Seeded by what the view shows, so that the same question always gets the same answer."""
    facts = view.model_dump_json(exclude={"legal"})
    return Random(int.from_bytes(sha256(facts.encode()).digest()))


def rate_options(view: SeatView, playouts: int = PLAYOUTS) -> list[Rating]:
    """The few moves worth a look: the one to make, then the others by their points."""
    moves = list(view.legal)
    if len(moves) > MOST_OPTIONS or len(_shortlist(moves)) < len(moves):
        scouting = playouts // 3
        scouted = analyse(view, generator_for(view), affordable(view, scouting))
        scouted.sort(key=lambda rating: not goes_out(rating.move, view))
        moves, playouts = _shortlist([rating.move for rating in scouted]), playouts - scouting
    ratings = rate(view, moves, playouts)
    best = _recommended(ratings, view)
    return sorted(ratings, key=lambda rating: (rating is not best, -rating.points))


def rate(view: SeatView, moves: Sequence[Move], playouts: int) -> list[Rating]:
    """Just these moves, in the order given, each played out on all of the same guesses."""
    narrowed = view.model_copy(update={"legal": tuple(moves)})
    ratings = analyse(narrowed, generator_for(view), affordable(view, playouts), include=moves)
    return sorted(ratings, key=lambda rating: moves.index(rating.move))


def clearly_better(first: Rating, second: Rating, view: SeatView) -> bool:
    mean, error = gap(first, second)
    return mean > STANDARD_ERRORS * error + NETWORK_ERROR * worth_of_a_point(view)


def worth_of_a_point(view: SeatView) -> float:
    """What a point adds to the chance of the match, on the way from a usual loss to a usual win."""
    # A rival's win is one of several scores that the seat's points are measured against.
    swing = USUAL_WIN + USUAL_WIN / (len(view.counts) - 1)
    return 2 * Stakes.of(Table.of(view), view.seat).unit / swing


def affordable(view: TableView, playouts: int) -> int:
    """Fewer playouts where each takes long. A clock would make the answer vary by machine."""
    # A playout lasts about a lap for each card of the smallest hand, and looks at every hand.
    laps, cards = min(view.counts), sum(min(count, 2 * LARGE_HAND) for count in view.counts)
    return min(playouts, max(FEWEST_PLAYOUTS, playouts * USUAL_WORK // (laps * cards)))


def _recommended(ratings: list[Rating], view: SeatView) -> Rating:
    """The best chance of the match; among moves that the search cannot part, the most points.

    Like `hard`, it takes a sure finish and never knocks from behind, whatever the estimates say.
    """
    if lead(view.counts, view.seat) < 0:
        ratings = [rating for rating in ratings if not isinstance(rating.move, Knock)]
    for finishes in (goes_out, wins_the_match_by_knocking):
        for rating in ratings:
            if finishes(rating.move, view):
                return rating
    best = max(ratings, key=lambda rating: rating.value)
    as_good = [rating for rating in ratings if not clearly_better(best, rating, view)]
    return max(as_good, key=lambda rating: rating.points)


def _shortlist(moves: Sequence[Move]) -> list[Move]:
    """The first few moves that differ in more than their suits, and the knock in any case."""
    knock: list[Move] = [move for move in moves if isinstance(move, Knock)]
    twins: Counter[tuple[str, int]] = Counter()
    distinct = []
    for move in moves:
        cards = cards_played(move)
        kind = (cards[-1][0] if cards else move.type, len(cards))
        twins[kind] += 1
        if twins[kind] <= MOST_TWINS and move not in knock:
            distinct.append(move)
    return distinct[: MOST_OPTIONS - len(knock)] + knock
