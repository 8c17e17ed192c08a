import pytest

from holecards.bots.search.ranking import MoveRating
from holecards.coach.reasons import why_better
from holecards.game.actions import Draw, Knock, Play
from tests.positions import timeline_at


def move(text):
    others = {"draw": Draw(seat=0), "knock": Knock(seat=0)}
    return others.get(text) or Play(seat=0, cards=text.split())


@pytest.mark.parametrize(
    ("hand", "pile", "better", "worse", "reason"),
    [
        ("5C 9C 9D", "9H", "9C 9D", "9D", "The set sheds more, and leaves you 1 card."),
        ("2C 5H 9S", "QH", "5H", "2C", "It keeps your 2♣, which fits on anything."),
        ("5H 9H 9S", "QH", "5H", "9H", "It keeps 9♥ 9♠ together, to go as a set."),
        ("5H 7S QS", "QH", "QS", "5H", "It leaves spades on top, which you can follow with 7♠."),
        ("5H 9H", "5S QH", "5H", "9H", "Fewer unseen cards fit on 5♥ than on 9♥."),
        ("5H AH", "QH", "5H", "AH", "It keeps your A♥, a high card in case of a tie."),
        ("5H 9H", "QH", "9H", "5H", "It does best over the many ways"),
        ("5H 9H", "QH", "5H", "knock", "A knock would win the round, but playing on"),
        ("5H 9H TS", "QH", "5H", "knock", "You are only level on cards"),
        ("5H 9H TS JS", "QH", "5H", "knock", "A knock would miss: Bob holds fewer cards."),
    ],
)
def test_the_reason_is_what_sets_the_moves_apart(names, hand, pile, better, worse, reason):
    view = timeline_at(hand, "3C 4C 6D", pile=pile).seat_view(0)
    assert why_better(MoveRating(move(better)), move(worse), view, names).startswith(reason)


def test_a_suit_that_the_next_player_was_stuck_on_is_a_reason(names):
    timeline = timeline_at("5H QS KD", "3C 4C 6D", pile="QH", turn=1)
    timeline.apply(Draw(seat=1))
    reason = why_better(MoveRating(move("5H")), move("QS"), timeline.seat_view(0), names)
    assert reason == "Bob was stuck on hearts before, and may be again."


def test_no_knock_is_called_sure_before_a_last_lap(names):
    view = timeline_at("5H 9H", "3C 4C 6D", pile="QH", last_lap=True).seat_view(0)
    assert "one more turn" in why_better(MoveRating(move("knock")), move("5H"), view, names)
    assert "one more turn" in why_better(MoveRating(move("5H")), move("knock"), view, names)
