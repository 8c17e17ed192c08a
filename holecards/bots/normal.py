"""The `normal` bot."""

from random import Random

from holecards.game.actions import Draw, Knock, Move, Play
from holecards.game.cards import INDEX
from holecards.game.masks import SAME_SUIT, TWOS, mask_of
from holecards.game.matching import ranks_paired
from holecards.game.view import SeatView


class NormalBot:
    """Plays by rules of thumb."""

    def __init__(self, rng: Random) -> None:
        """Rules of thumb leave nothing to chance."""

    def choose(self, view: SeatView) -> Move:
        hand = mask_of(view.hand)

        def worth(play: Play) -> float:
            kept = hand ^ mask_of(play.cards)
            suit = SAME_SUIT[INDEX[play.cards[-1]]] & ~TWOS
            return (
                -10 * kept.bit_count()
                + 6 * (kept & TWOS).bit_count()
                + 2 * ranks_paired(kept).bit_count()
                + (kept & suit).bit_count()
            )

        if plays := [move for move in view.legal if isinstance(move, Play)]:
            return max(plays, key=worth)
        others = view.counts[: view.seat] + view.counts[view.seat + 1 :]
        if view.knocker is None and len(view.hand) < min(others):
            return Knock(seat=view.seat)
        return Draw(seat=view.seat)
