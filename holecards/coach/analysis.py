"""The one analysis behind hints, grades and the x-ray: `hard`'s search, put to a person's use."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random

from holecards.bots.search import Gap, Rating, analyse, gap
from holecards.coach.moves import cards_played
from holecards.game.actions import Knock, Move
from holecards.game.cards import WILD_RANK
from holecards.game.view import SeatView, TableView

PLAYOUTS = 4000
FEWEST_PLAYOUTS = 30
USUAL_WORK = 100  # laps times cards, for four fresh hands of five
MOST_OPTIONS = 5
MOST_TWINS = 2  # plays of the same rank and size
# A gap of fewer standard errors than this is the search's own noise.
NOISE = 2.5


def generator_for(view: TableView) -> Random:
    """Seeded by what the view shows, so that the same question always gets the same answer."""
    facts = view.model_dump_json(exclude={"legal"})
    return Random(int.from_bytes(sha256(facts.encode()).digest()))


def rate_options(view: SeatView, playouts: int = PLAYOUTS) -> list[Rating]:
    """The few moves worth a look: the one to make, then the others by their points."""
    moves = _with_any_twos_alike(view.legal)
    if len(_shortlist(moves)) < len(moves):
        scouting = playouts // 3
        scouted = analyse(_offering(view, moves), generator_for(view), affordable(view, scouting))
        moves, playouts = _shortlist([rating.move for rating in scouted]), playouts - scouting
    ratings = rate(view, moves, playouts)
    best = _recommended(ratings)
    return sorted(ratings, key=lambda rating: (rating is not best, -rating.points))


def rate(view: SeatView, moves: Sequence[Move], playouts: int) -> list[Rating]:
    """Just these moves, in the order given, each played out on all of the same guesses."""
    ratings = analyse(
        _offering(view, moves), generator_for(view), affordable(view, playouts), include=moves
    )
    return sorted(ratings, key=lambda rating: moves.index(rating.move))


def beyond_noise(difference: Gap) -> bool:
    return difference.mean > NOISE * difference.error


def affordable(view: TableView, playouts: int) -> int:
    """Fewer playouts where each takes long. A clock would make the answer vary by machine."""
    # A playout lasts about a lap for each card of the smallest hand, and looks at every hand.
    laps, cards = min(view.counts), sum(view.counts)
    return min(playouts, max(FEWEST_PLAYOUTS, playouts * USUAL_WORK // (laps * cards)))


def _recommended(ratings: list[Rating]) -> Rating:
    """The best chance of the match; among moves that the search cannot part, the most points."""
    best = max(ratings, key=lambda rating: rating.value)
    if wins_the_match(best):
        return best
    as_good = [rating for rating in ratings if not beyond_noise(gap(best, rating))]
    return max(as_good, key=lambda rating: rating.points)


def wins_the_match(rating: Rating) -> bool:
    return all(result.value >= 1 for result in rating.results)


def _offering(view: SeatView, moves: Iterable[Move]) -> SeatView:
    return view.model_copy(update={"legal": tuple(moves)})


def _with_any_twos_alike(moves: Sequence[Move]) -> list[Move]:
    """Which 2s fill a wild set hardly matters, and accounts for most of a flood of plays."""
    kept: dict[tuple[str, ...], Move] = {}
    for move in moves:
        cards = cards_played(move)
        under = [WILD_RANK if card[0] == WILD_RANK else card for card in cards[:-1]]
        kept.setdefault((move.type, *under, *cards[-1:]), move)
    return list(kept.values())


def _shortlist(moves: Sequence[Move]) -> list[Move]:
    """The first few moves that differ in more than their suits, and the knock in any case."""
    knock = [move for move in moves if isinstance(move, Knock)]
    twins: Counter[tuple[str, int]] = Counter()
    distinct = []
    for move in moves:
        cards = cards_played(move)
        kind = (cards[-1][0] if cards else move.type, len(cards))
        twins[kind] += 1
        if twins[kind] <= MOST_TWINS and move not in knock:
            distinct.append(move)
    return distinct[: MOST_OPTIONS - len(knock)] + knock
