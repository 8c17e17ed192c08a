"""Plain facts about a move in its position."""

from holecards.bots.simulation.playout import MaskTable
from holecards.bots.simulation.policy import knock_wins_the_match
from holecards.game.actions import Knock, Move, Play
from holecards.game.cards import Card
from holecards.game.masks import Mask, mask_of
from holecards.game.scoring import lead
from holecards.game.view import SeatView, TableView


def cards_played(move: Move) -> tuple[Card, ...]:
    return move.cards if isinstance(move, Play) else ()


def cards_kept(move: Move, view: SeatView) -> Mask:
    return mask_of(view.hand) ^ mask_of(cards_played(move))


def goes_out(move: Move, view: TableView) -> bool:
    return len(cards_played(move)) == view.counts[move.seat]


def ends_the_round(move: Move, view: TableView) -> bool:
    if isinstance(move, Knock):
        return not view.rules.last_lap
    return goes_out(move, view) or next_seat(view, move.seat) == view.knocker


def wins_the_match_by_knocking(move: Move, view: TableView) -> bool:
    return isinstance(move, Knock) and knock_wins_the_match(MaskTable.of(view))


def next_seat(view: TableView, seat: int) -> int:
    return (seat + 1) % len(view.counts)


def knock_would_miss(view: TableView, seat: int) -> bool:
    """Whether the counts alone doom a knock. On a last lap they can still change."""
    return lead(view.counts, seat) < 0 and not view.rules.last_lap
