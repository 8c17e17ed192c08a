"""What the network, trained by self-play, makes of a seat's moves before any is played out."""

from collections.abc import Sequence
from math import inf

from holecards.bots.background import give_way
from holecards.bots.inference.history import past_turns
from holecards.bots.network.features import describe
from holecards.bots.network.layers import Network
from holecards.bots.network.tells import Tell
from holecards.bots.simulation.playout import KNOCK, MaskMove, Table
from holecards.bots.simulation.policy import knock_wins_the_match
from holecards.bots.simulation.stakes import Stakes
from holecards.game.masks import Mask, mask_of
from holecards.game.view import SeatView

# A hopeful move must not outbid one that wins the match for certain.
NEVER_SURE = 0.995


def learnt_values(
    view: SeatView, moves: Sequence[MaskMove], network: Network
) -> dict[MaskMove, float]:
    """The value of each move whose outcome is open. The others need no judging."""
    table, hand = Table.of(view), mask_of(view.hand)
    tells = [Tell() for _ in view.counts]
    for before, move, _ in past_turns(view):
        tells[before.turn] = tells[before.turn].after(before, move)
    stakes = Stakes.of(table, view.seat)
    can_finish = knock_wins_the_match(table) or any(cards == hand for cards, _ in moves)
    ceiling = NEVER_SURE if can_finish else inf
    moves = [move for move in moves if _is_open(move, hand, table)]
    values = {}
    for move, description in zip(moves, describe(moves, hand, table, tells), strict=True):
        give_way()
        values[move] = min(ceiling, stakes.to_value(network.judge(description)))
    return values


def _is_open(move: MaskMove, hand: Mask, table: Table) -> bool:
    """False for going out, and for a knock that the counts all but decide."""
    if move != KNOCK:
        return move[0] != hand
    lead = table.lead()
    return lead == 0 or (lead > 0 and table.rules.last_lap)
