"""The round so far as turns on masks: each move, with the table that its maker saw."""

from typing import NamedTuple

from holecards.bots.background import give_way
from holecards.bots.simulation.playout import DRAW, KNOCK, MaskMove, Table, opener_of
from holecards.game.cards import INDEX
from holecards.game.events import Dealt, Drew, Knocked, Passed, Played, Reshuffled
from holecards.game.legal import PILE_DEPTH
from holecards.game.masks import mask_of
from holecards.game.view import TableView

TURNS_BETWEEN_PAUSES = 100


class Turn(NamedTuple):
    table: Table  # before the move
    move: MaskMove
    took_a_card: bool = False


def past_turns(view: TableView) -> list[Turn]:
    opener = opener_of(view)
    table = Table(view.rules, view.scores, opener, opener, None, dealt_counts(view), [], 0)
    turns: list[Turn] = []

    def note(seat: int, move: MaskMove, took_a_card: bool = False) -> None:
        table.turn = seat
        turns.append(Turn(table.copy(), move, took_a_card))
        if len(turns) % TURNS_BETWEEN_PAUSES == 0:
            give_way()

    for event in view.history:
        match event:
            case Dealt(top=top):
                table.pile, table.face_up = [INDEX[top]], mask_of([top])
            case Played(seat=seat, cards=cards):
                note(seat, (mask_of(cards), INDEX[cards[-1]]))
                table.pile += [INDEX[card] for card in cards]
                table.face_up |= mask_of(cards)
                table.counts[seat] -= len(cards)
            case Reshuffled():
                table.pile = table.pile[-PILE_DEPTH:]
                table.face_up = sum(1 << card for card in table.pile)
            case Drew(seat=seat):
                note(seat, DRAW, took_a_card=True)
                table.counts[seat] += 1
            case Passed(seat=seat):
                note(seat, DRAW)
            case Knocked(seat=seat):
                note(seat, KNOCK)
                table.knocker = seat
    return turns


def dealt_counts(view: TableView) -> list[int]:
    """Counted back from now, which also serves a position that was laid out rather than dealt."""
    counts = list(view.counts)
    for event in view.history:
        if isinstance(event, Played):
            counts[event.seat] += len(event.cards)
        elif isinstance(event, Drew):
            counts[event.seat] -= 1
    return counts
