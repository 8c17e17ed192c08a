"""What a seat's moves hint at. Unlike a deduction, a tell may mislead."""

from enum import IntEnum
from typing import NamedTuple

from holecards.bots.simulation.playout import DRAW, KNOCK, MaskMove, Table
from holecards.game.masks import SAME_RANK, SAME_SUIT, TWOS, Mask
from holecards.game.matching import FITS_ON


class MoveKind(IntEnum):
    NOTHING_YET = 0
    DREW_BEHIND = 1
    DREW_INSTEAD_OF_KNOCKING = 2
    PLAYED_A_SET = 3
    PLAYED_A_TWO = 4
    PLAYED_ON_A_TWO = 5
    FOLLOWED_SUIT = 6
    CHANGED_SUIT = 7


class Tell(NamedTuple):
    lacks: Mask = 0  # the cards that it seemed not to hold when it last drew
    fresh: int = 0  # 1 while it may still hold the card that it then took
    last: MoveKind = MoveKind.NOTHING_YET
    chose: Mask = 0  # the suit that it last led
    left: Mask = 0  # the suit that it last turned away from

    def after(self, table: Table, move: MaskMove) -> "Tell":
        """The tell of the seat to move, once it has made this move."""
        if move == KNOCK:
            return self
        top = table.pile[-1]
        if move == DRAW:
            kind = MoveKind.DREW_BEHIND if table.lead() < 0 else MoveKind.DREW_INSTEAD_OF_KNOCKING
            return Tell(FITS_ON[top] | (0 if self.fresh else self.lacks), 1, kind)
        cards, new_top = move
        kind = _kind_of_play(cards, top)
        left = (
            SAME_SUIT[top] if kind in (MoveKind.PLAYED_A_TWO, MoveKind.CHANGED_SUIT) else self.left
        )
        fresh = 0 if cards & self.lacks else self.fresh
        return Tell(self.lacks, fresh, kind, SAME_SUIT[new_top], left)


def _kind_of_play(cards: Mask, top: int) -> MoveKind:
    if cards.bit_count() > 1:
        return MoveKind.PLAYED_A_SET
    if cards & TWOS:
        return MoveKind.PLAYED_A_TWO
    if SAME_RANK[top] == TWOS:
        return MoveKind.PLAYED_ON_A_TWO
    return MoveKind.FOLLOWED_SUIT if cards & SAME_SUIT[top] else MoveKind.CHANGED_SUIT
