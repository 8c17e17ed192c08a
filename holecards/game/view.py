"""What may be known. A view lists what is seen; it is never the state with parts taken out."""

from typing import Any

from holecards.game.actions import Move, Play
from holecards.game.cards import Card
from holecards.game.events import PublicEvent
from holecards.game.legal import legal_moves
from holecards.game.model import Frozen
from holecards.game.rules import Rules
from holecards.game.state import State


class TableView(Frozen):
    """What everyone at the table knows."""

    rules: Rules
    round: int
    scores: tuple[int, ...]
    turn: int | None
    knocker: int | None
    counts: tuple[int, ...]
    pile: tuple[Card, ...]
    stock: int
    history: tuple[PublicEvent, ...]


class SeatView(TableView):
    """All that one seat may know, and nothing else."""

    seat: int
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]


def table_view(state: State, history: tuple[PublicEvent, ...]) -> TableView:
    return TableView(**_public_facts(state), history=history)


def seat_view(state: State, seat: int, history: tuple[PublicEvent, ...]) -> SeatView:
    return SeatView(
        **_public_facts(state),
        history=history,
        seat=seat,
        hand=state.hands[seat],
        legal=legal_moves(state, seat),
    )


def playable_cards(view: SeatView) -> frozenset[Card]:
    return frozenset(card for move in view.legal if isinstance(move, Play) for card in move.cards)


def _public_facts(state: State) -> dict[str, Any]:
    return {
        "rules": state.rules,
        "round": state.round,
        "scores": state.scores,
        "turn": state.turn,
        "knocker": state.knocker,
        "counts": tuple(map(len, state.hands)),
        "pile": state.pile,
        "stock": len(state.stock),
    }
