"""Which actions the rules allow, and why they refuse the others."""

from collections.abc import Sequence
from functools import cache, lru_cache

from holecards.game import matching
from holecards.game.actions import Action, Deal, Draw, Knock, Move, Play, Refusal
from holecards.game.cards import DECK, INDEX, Card
from holecards.game.masks import Mask, cards_of, mask_of
from holecards.game.rules import Rules
from holecards.game.state import State

# A set looks this deep into the pile, so this many cards stay at a reshuffle.
PILE_DEPTH = matching.LARGEST_SET


def legal_actions(state: State) -> tuple[Action, ...]:
    if state.turn is not None:
        return legal_moves(state, state.turn)
    return (Deal(),) if state.winner is None else ()


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    """The seat's plays, then its draw, then its knock; nothing unless it is to move."""
    if seat != state.turn:
        return ()
    moves: list[Move] = [play_action(seat, *play) for play in _plays(state, seat)]
    draw, knock = _draw_and_knock(seat)
    if may_draw(bool(moves), len(state.stock), len(state.pile), state.rules):
        moves.append(draw)
    if state.knocker is None:
        moves.append(knock)
    return tuple(moves)


def may_draw(can_play: bool, stock: int, pile: int, rules: Rules) -> bool:
    return not can_play or (rules.free_draw and has_card_to_draw(stock, pile))


def has_card_to_draw(stock: int, pile: int) -> bool:
    return stock > 0 or pile > PILE_DEPTH


def refusal(state: State, action: Action) -> Refusal | None:
    """Why the action is not allowed now, or None if it is."""
    if state.turn is None:
        if state.winner is not None:
            return Refusal.MATCH_OVER
        return None if isinstance(action, Deal) else Refusal.ROUND_OVER
    if isinstance(action, Deal):
        return Refusal.ROUND_NOT_OVER
    if action.seat != state.turn:
        return Refusal.NOT_YOUR_TURN
    if isinstance(action, Play):
        return play_refusal(action.cards, state.hands[action.seat], state.pile, state.rules)
    if isinstance(action, Knock):
        return None if state.knocker is None else Refusal.ALREADY_KNOCKED
    if may_draw(bool(_plays(state, action.seat)), len(state.stock), len(state.pile), state.rules):
        return None
    return Refusal.NOTHING_TO_DRAW if state.rules.free_draw else Refusal.MUST_PLAY


def play_refusal(
    cards: Sequence[Card], hand: Sequence[Card], pile: Sequence[Card], rules: Rules
) -> Refusal | None:
    mask = mask_of(cards)
    if mask.bit_count() < len(cards):
        return Refusal.CARD_REPEATED
    if mask & ~mask_of(hand):
        return Refusal.NOT_IN_HAND
    if not matching.is_set(mask, rules):
        return Refusal.NOT_A_SET
    if not matching.fits(mask, pile_top(pile), rules):
        return Refusal.DOES_NOT_FIT
    if not matching.naturals(mask) & mask_of(cards[-1:]):
        return Refusal.WILD_ON_TOP
    return None


def pile_top(pile: Sequence[Card]) -> list[int]:
    """As much of the pile as matching looks at."""
    return [INDEX[card] for card in pile[-PILE_DEPTH:]]


@lru_cache(maxsize=8192)
def play_action(seat: int, cards: Mask, top: int) -> Play:
    """The action for a play on masks. Actions are frozen, so one object serves every asker."""
    return Play(seat=seat, cards=(*cards_of(cards ^ 1 << top), DECK[top]))


@cache
def _draw_and_knock(seat: int) -> tuple[Draw, Knock]:
    return Draw(seat=seat), Knock(seat=seat)


def _plays(state: State, seat: int) -> list[matching.MaskPlay]:
    return matching.plays(mask_of(state.hands[seat]), pile_top(state.pile), state.rules)
