import pytest

from holecards.game.actions import Deal, Draw, IllegalActionError, Knock, Play, Refusal
from holecards.game.cards import DECK, UnknownCardError, parse_card
from holecards.game.events import Drew, Passed, Reshuffled, Took
from holecards.game.legal import legal_actions
from holecards.game.reducer import reduce
from holecards.game.rules import usual_target
from tests.positions import position


def play(cards, seat=0):
    return Play(seat=seat, cards=cards.split())


def after(state, *actions):
    for action in actions:
        state, _ = reduce(state, action)
    return state


@pytest.mark.parametrize("text", ["TH", "th", "10h", "10♥", " T♥\ufe0f ", "10♡"])
def test_a_card_reads_in_any_spelling(text):
    assert parse_card(text) == "TH"


@pytest.mark.parametrize("text", ["", "1H", "QX", "QHH", 7, None])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(UnknownCardError):
        parse_card(text)


def test_the_chosen_card_tops_a_set_and_the_others_lie_in_deck_order():
    state = after(position("9S 9C 9D 4H", "3C", pile="2C"), play("9S 9C 9D"))
    assert state.pile == ("2C", "9C", "9S", "9D")


@pytest.mark.parametrize(
    ("action", "rules", "reason"),
    [
        (Deal(), {}, Refusal.ROUND_NOT_OVER),
        (Draw(seat=1), {}, Refusal.NOT_YOUR_TURN),
        (play("7H 7H"), {}, Refusal.CARD_REPEATED),
        (play("AC"), {}, Refusal.NOT_IN_HAND),
        (play("2D 7H"), {}, Refusal.NOT_A_SET),
        (play("7H 2D"), {"wild_sets": True}, Refusal.WILD_ON_TOP),
        (play("9S"), {}, Refusal.DOES_NOT_FIT),
        (Draw(seat=0), {}, Refusal.MUST_PLAY),
        (Draw(seat=0), {"free_draw": True}, Refusal.NOTHING_TO_DRAW),
    ],
)
def test_a_refused_action_says_why(action, rules, reason):
    with pytest.raises(IllegalActionError) as refused:
        reduce(position("2D 7H 9S", "3C", pile="7C", stock="", **rules), action)
    assert refused.value.reason is reason


def test_a_set_that_fits_forbids_drawing_too():
    assert Draw(seat=0) not in legal_actions(position("QS QD", "3C", pile="6C 6H"))


def test_an_empty_stock_is_refilled_from_all_but_the_top_four():
    state, events = reduce(position("9S", "3C", pile="AH 3H 4H 5H 6H", stock=""), Draw(seat=0))
    assert events == (Reshuffled(stock=1), Drew(seat=0), Took(seat=0, card="AH"))
    assert state.pile == ("3H", "4H", "5H", "6H")


def test_with_nothing_to_draw_the_turn_passes():
    state, events = reduce(position("9S", "3C", pile="3H 4H 5H 6H", stock=""), Draw(seat=0))
    assert (events, state.turn, state.reshuffles) == ((Passed(seat=0),), 1, 0)


def test_a_last_lap_gives_every_other_seat_one_turn_without_a_knock():
    state = after(position("9S", "3C 4C", "5C 6C", pile="7C", last_lap=True), Knock(seat=0))
    with pytest.raises(IllegalActionError, match="ALREADY_KNOCKED"):
        reduce(state, Knock(seat=1))
    state = after(state, play("3C", 1), play("5C", 2))
    assert (state.turn, state.scores) == (None, (1, 0, 0))


def test_going_out_in_the_last_lap_ends_the_round_and_the_knock_has_missed():
    state = position("9S", "3C", "5C 6C", pile="7C", last_lap=True)
    assert after(state, Knock(seat=0), play("3C", 1)).scores == (0, 14, 5)


def test_the_opener_moves_on_one_seat_each_round():
    state = after(position("9S", "3C 4C", pile="7C"), Knock(seat=0), Deal())
    assert (state.round, state.opener, state.turn) == (2, 1, 1)
    assert sorted(state.stock + state.pile + sum(state.hands, ())) == sorted(DECK)


def test_a_match_goes_on_while_the_lead_is_shared():
    state = after(position("9S", "3C 4C", pile="7C", scores=(24, 26)), Knock(seat=0))
    assert (state.scores, state.winner, legal_actions(state)) == ((26, 26), None, (Deal(),))


def test_nothing_follows_the_end_of_a_match():
    state = after(position("9S", "3C 4C", pile="7C", target=1), Knock(seat=0))
    assert (state.winner, legal_actions(state)) == (0, ())
    with pytest.raises(IllegalActionError, match="MATCH_OVER"):
        reduce(state, Deal())


def test_large_tables_play_to_more_points():
    assert [usual_target(seats) for seats in range(2, 9)] == [25, 25, 25, 35, 40, 45, 50]
