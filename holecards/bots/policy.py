"""The rules of thumb that `normal` plays by, and that `hard` plays its guesses out with."""

from holecards.bots.playout import DRAW, KNOCK, MaskMove, Table
from holecards.game.masks import SAME_SUIT, TWOS, Mask
from holecards.game.matching import MaskPlay, plays, ranks_paired


def rule_of_thumb(hand: Mask, table: Table) -> MaskMove:
    options = plays(hand, table.pile, table.rules)
    if len(options) == 1:
        return options[0]
    if options:
        return max(options, key=lambda play: worth(play, hand, table))
    if table.knocker is not None:
        return DRAW
    counts, seat = table.counts, table.turn
    lead = min(counts[:seat] + counts[seat + 1 :]) - counts[seat]
    return KNOCK if lead > 0 or (lead == 0 and hand >> 44) else DRAW


def worth(play: MaskPlay, hand: Mask, table: Table) -> int:
    cards, top = play
    kept = hand ^ cards
    return (
        -100 * kept.bit_count()
        + 70 * (kept & TWOS).bit_count()
        + 20 * ranks_paired(kept).bit_count()
        + 10 * (kept & SAME_SUIT[top] & ~TWOS).bit_count()
        - (top >> 2)
    )
