"""What each move of a position leads to, judged on nothing but the seat's view."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

from holecards.bots.inference.guessing import guesses
from holecards.bots.levels import NormalBot
from holecards.bots.search.ranking import MOST_PLAYS, MoveRating, analyse, gap
from holecards.bots.simulation.playout import Guess, MaskMove, MaskTable, mask_move, play_out
from holecards.bots.simulation.policy import rule_of_thumb
from holecards.coach.analysis import clearly_better, worth_of_a_point
from holecards.coach.moves import cards_played, next_seat
from holecards.game.actions import Move
from holecards.game.cards import WILD_RANK
from holecards.game.masks import Mask
from holecards.game.view import SeatView

CLEAR_MARGIN = 0.7  # in points of worth, on a first search
PLAYOUTS_TO_A_TRACE, MOST_TRACES = 10, 800


class MoveOutcome(NamedTuple):
    """The chances are whole percentages."""

    move: Move
    worth: float  # the seat's points from this round, less the average of the others'
    wins_round: int
    wins_match: int
    goes_out: int
    answered: int  # the next seat plays a card
    plays_again: int  # the seat plays a card on its own next turn


# One outcome for each move that differs from the others, the best first.
Solution: TypeAlias = tuple[MoveOutcome, ...]


def same_move(move: Move, other: Move) -> bool:
    return _essence(move) == _essence(other)


def habit(view: SeatView) -> Move:
    """What sound rules of thumb would do."""
    return NormalBot(Random()).choose(view)


def distinct_moves(view: SeatView) -> list[Move]:
    return list({_essence(move): move for move in view.legal}.values())


def solve(
    view: SeatView, rng: Random, playouts: int, margin: float, beyond_noise: bool = True
) -> Solution | None:
    """None unless one move is `margin` points of worth better for the match than every other."""
    moves = distinct_moves(view)
    if not 2 <= len(moves) <= MOST_PLAYS:
        return None
    best, *others = analyse(view.model_copy(update={"legal": tuple(moves)}), rng, playouts)
    least = margin * worth_of_a_point(view)
    for other in others:
        if gap(best, other).mean < least:
            return None
        if beyond_noise and not clearly_better(best, other, view):
            return None
    deals = list(islice(guesses(view, rng), min(MOST_TRACES, playouts // PLAYOUTS_TO_A_TRACE)))
    return tuple(_outcome(rating, view, deals, rng) for rating in (best, *others))


def _essence(move: Move) -> tuple[str, ...]:
    """Anything fits on a 2 and a 2 on anything, so its suit does not count."""
    cards = (WILD_RANK if card[0] == WILD_RANK else card for card in cards_played(move))
    return (move.type, *cards)


def _outcome(
    rating: MoveRating, view: SeatView, deals: Sequence[Guess], rng: Random
) -> MoveOutcome:
    traces = [_trace(view, rating.move, deal, rng) for deal in deals]
    shares = [sum(column) / len(traces) for column in zip(*traces, strict=True)]
    chances = (min(100, max(0, round(100 * s))) for s in (rating.win_chance, rating.value, *shares))
    return MoveOutcome(rating.move, round(rating.points, 1) + 0.0, *chances)


def _trace(view: SeatView, move: Move, deal: Guess, rng: Random) -> tuple[bool, bool, bool]:
    """One playout: whether the seat went out, was answered, and played again."""
    played_next: dict[int, bool] = {}

    def watched(hand: Mask, table: MaskTable) -> MaskMove:
        chosen = rule_of_thumb(hand, table)
        played_next.setdefault(table.turn, bool(chosen[0]))
        return chosen

    ending = play_out(MaskTable.of(view), deal, watched, rng, mask_move(move))
    answered = played_next.get(next_seat(view, view.seat), False)
    return not ending.counts[view.seat], answered, played_next.get(view.seat, False)
