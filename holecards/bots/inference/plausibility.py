"""How well a guessed hand explains what its holder chose to do.

The holder is taken for a sensible but fallible player: a 2 spent suggests that nothing else fitted,
and a single card that no pair did. No hand is ever ruled out on such grounds.
"""

from collections.abc import Sequence
from math import fsum
from random import Random

from holecards.bots.inference.history import Turn
from holecards.bots.simulation.playout import DRAW, KNOCK, Table
from holecards.bots.simulation.policy import plausible_plays, worth, would_knock
from holecards.game.masks import Mask, indices
from holecards.game.matching import FITS_ON, MaskPlay

TURNS_RECALLED = 4
# A play this much short of the best, in `worth`, is chosen half as often.
TOLERANCE = 15
# How often a player does these when they could do better, or for a set, must.
DECLINES_A_KNOCK = 0.3
DRAWS_FREELY = 0.1
DRAWS_ON_A_SET = 0.01


def plausibility(hand: Mask, turns: Sequence[Turn], rng: Random) -> float:
    """Above 0 and at most 1. `turns` are the holder's own, and are undone from the last back."""
    chance = 1.0
    for table, move, took_a_card in reversed(turns[-TURNS_RECALLED:]):
        if move == DRAW:
            if took_a_card:
                hand ^= _card_drawn(hand, table, rng)
            if hand & FITS_ON[table.pile[-1]] and not table.rules.free_draw:
                break  # a card was undone in the wrong place, so older turns say nothing
            chance *= _of_a_draw(hand, table)
        elif move != KNOCK:
            hand |= move[0]
            chance *= _of_a_play(move, hand, table)
    return chance


def _card_drawn(hand: Mask, table: Table, rng: Random) -> Mask:
    """A card that would have fitted must be the new one. Otherwise any may be."""
    return hand and 1 << rng.choice(indices(hand & FITS_ON[table.pile[-1]] or hand))


def _of_a_draw(hand: Mask, table: Table) -> float:
    if plausible_plays(hand, table):
        return DRAWS_FREELY if table.rules.free_draw else DRAWS_ON_A_SET
    return DECLINES_A_KNOCK if would_knock(hand, table) else 1.0


def _of_a_play(play: MaskPlay, hand: Mask, table: Table) -> float:
    others = [other for other in plausible_plays(hand, table) if other != play]
    if not others:
        return 1.0
    worths = [worth(option, hand, table) for option in (play, *others)]
    best = max(worths)
    odds = [1 / (TOLERANCE**2 + (best - each) ** 2) for each in worths]
    return odds[0] / fsum(odds)
