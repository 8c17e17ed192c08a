from itertools import islice
from random import Random

import pytest
from hypothesis import given

from holecards.bots.inference.deduction import deduce
from holecards.bots.inference.guessing import guesses
from holecards.game.actions import Draw, Knock, Play
from holecards.game.cards import DECK, INDEX
from holecards.game.masks import ALL_CARDS, TWOS, indices, mask_of
from holecards.game.matching import FITS_ON
from holecards.game.reducer import start
from holecards.game.rules import Rules
from holecards.game.timeline import Timeline
from tests.positions import play_at_random, running_timelines, timeline_at

ON_THE_QUEEN = FITS_ON[INDEX["QH"]]


def after(timeline, *actions):
    for action in actions:
        timeline.apply(action)
    return timeline


def share(view, seat, cards, count=600):
    """How many of the guesses give the seat one of the cards."""
    deals = islice(guesses(view, Random(1)), count)
    return sum(bool(guess.hands[seat] & cards) for guess in deals) / count


def fills(groups, hand):
    """Whether the hand can be shared out among the groups, the longest held choosing first."""
    for group in groups:
        cards = indices(hand & group.may_be)[: group.size]
        if len(cards) < group.size:
            return False
        hand ^= sum(1 << card for card in cards)
    return not hand


def assert_sound(timeline, view):
    state, deduction = timeline.state, deduce(view)
    hidden = [seat for seat, groups in enumerate(deduction.groups) if groups]
    assert len(hidden) == len(view.counts) - hasattr(view, "hand")
    assert all(fills(deduction.groups[seat], mask_of(state.hands[seat])) for seat in hidden)
    for hands, stock in islice(guesses(view, Random(1)), 3):
        assert all(fills(deduction.groups[seat], hands[seat]) for seat in hidden)
        cards = [card for hand in hands for card in indices(hand)] + stock
        assert sorted(cards) == indices(ALL_CARDS ^ mask_of(state.pile))
        assert len(stock) == view.stock


@given(running_timelines(200))
def test_neither_a_seat_nor_a_spectator_rules_out_the_true_hands(timeline):
    assert_sound(timeline, timeline.table_view())
    assert_sound(timeline, timeline.seat_view(timeline.state.turn))


@pytest.mark.parametrize("free_draw", [False, True])
def test_deduction_stays_sound_through_reshuffles_at_a_crowded_table(free_draw):
    reshuffles = 0
    for seed in range(8):
        timeline, rng = (
            Timeline(*start(seed, 5, Rules(hand_size=9, free_draw=free_draw))),
            Random(1),
        )
        while timeline.state.turn is not None and timeline.action_count < 90:
            assert_sound(timeline, timeline.seat_view(0))
            play_at_random(timeline, rng, 1, knock_chance=0)
        reshuffles += timeline.state.reshuffles
    assert reshuffles > 1


def test_a_draw_rules_out_what_fitted_for_all_but_the_new_card():
    timeline = after(timeline_at("3C 4C 5S", "6D 9S", pile="QH"), Draw(seat=0))
    old, new = deduce(timeline.seat_view(1)).groups[0]
    assert (old.size, old.stuck_on, old.may_be & ON_THE_QUEEN) == (3, ("QH",), 0)
    assert (new.size, new.stuck_on, new.may_be) == (1, (), deduce(timeline.seat_view(1)).unseen)


def test_once_the_new_card_is_played_the_whole_hand_lacks_the_suit():
    timeline = timeline_at("3C 4C 5S", "6H 9S", pile="QH", stock="8H KD")
    after(timeline, Draw(seat=0), Play(seat=1, cards=["6H"]), Play(seat=0, cards=["8H"]))
    assert not deduce(timeline.seat_view(1)).may_hold(0) & ON_THE_QUEEN


@pytest.mark.parametrize(
    ("rule", "action"), [("free_draw", Draw(seat=0)), ("last_lap", Knock(seat=0))]
)
def test_a_move_made_by_choice_rules_nothing_out(rule, action):
    view = after(timeline_at("3H 4H", "6D 9S", pile="QH", **{rule: True}), action).seat_view(1)
    deduction = deduce(view)
    assert all(group.may_be == deduction.unseen for group in deduction.groups[0])


def test_a_pass_is_forced_even_with_free_draws():
    timeline = timeline_at("3C 4C", "6D 9S", pile="QH", stock="", free_draw=True)
    assert not deduce(after(timeline, Draw(seat=0)).table_view()).may_hold(0) & ON_THE_QUEEN


def test_the_card_just_drawn_is_as_likely_to_fit_as_any_in_the_stock():
    view = after(timeline_at("3C 4C 5S 7S 8D", "6D 9S", pile="QH"), Draw(seat=0)).seat_view(1)
    in_stock = len(DECK) - 8
    fitting = (deduce(view).unseen & ON_THE_QUEEN).bit_count()
    assert share(view, 0, ON_THE_QUEEN, 2000) == pytest.approx(fitting / in_stock, abs=0.04)


def test_a_two_spent_hints_that_nothing_else_fitted_but_does_not_prove_it():
    def hearts_after(card):
        timeline = timeline_at(f"{card} 4C 5S 7S 8D", "6D 9S", pile="QH")
        view = after(timeline, Play(seat=0, cards=[card])).seat_view(1)
        return share(view, 0, ON_THE_QUEEN & ~TWOS)

    assert 0 < hearts_after("2C") < hearts_after("3H") / 2
