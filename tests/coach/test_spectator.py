import pytest

from holecards.coach.spectator import chances, outlook
from holecards.game.actions import Draw, Knock, Play
from holecards.game.cards import DECK
from tests.positions import timeline_at


def play(cards):
    return Play(seat=0, cards=cards.split())


@pytest.fixture
def comments(names):
    """What is said after the move, without the x-ray and with it."""

    def said(move, *hands, **details):
        timeline = timeline_at(*hands, **details)
        timeline.apply(move)
        return tuple(outlook(timeline, 1, names, xray).comment for xray in (False, True))

    return said


def test_the_seat_far_ahead_is_the_favourite():
    timeline = timeline_at("3C 4C 5D 6D 7S 8S", "9S TC", pile="QH")
    assert chances(timeline, 0, xray=False)[1] > 0.8


def test_only_the_xray_sees_a_card_that_will_go_out():
    timeline = timeline_at("7H", "9S", pile="QH", last_lap=True)
    assert chances(timeline, 0, xray=False)[0] < 0.8 < chances(timeline, 0, xray=True)[0]


@pytest.mark.parametrize("xray", [False, True])
def test_a_finished_round_is_certain(names, xray):
    timeline = timeline_at("3C 4C", "9S", "5D 6D", pile="QH")
    timeline.apply(Knock(seat=0))
    assert outlook(timeline, 1, names, xray).chances == (0, 1, 0)


def test_only_the_xray_rates_the_moves(names):
    timeline = timeline_at("7H", "9S TS", pile="QH")
    assert outlook(timeline, 0, names, xray=False)[1:] == (None, ())
    seen = outlook(timeline, 0, names, xray=True)
    assert [option.move for option in seen.options] == [play("7H"), Knock(seat=0)]
    assert seen.comment == "Ann can go out with 7♥."


def test_only_the_xray_tells_of_a_set_being_saved(comments):
    said = comments(play("5H"), "5H 7C 9H 9S KD", "3H 4H 6H TH", pile="QH")
    assert said == (None, "Ann is saving 9♥ 9♠ for a set.")


def test_only_the_xray_foresees_a_missed_knock(comments):
    said = comments(Knock(seat=0), "5C 7C 9S", "3H 4H 6H", pile="QH", last_lap=True)
    assert said == (
        "The others get one last turn.",
        "Ann has knocked, and looks about to miss.",
    )


def test_the_xray_warns_of_a_tempting_knock(names):
    timeline = timeline_at("4C KC AC", "5C AD AS", pile="QH")
    comment = outlook(timeline, 0, names, xray=True).comment
    assert comment == "A knock tempts Ann, but Bob holds the better hand."


def test_the_xray_notices_a_missed_chance_to_go_out(comments):
    said = comments(play("QC"), "QC QS", "3C 4C 6C", pile="QH")
    assert said == ("Ann is down to one card.", "Ann could have gone out with Q♣ Q♠.")


def test_hidden_counts_keep_the_count_out_of_the_commentary(comments):
    public, _ = comments(play("5H"), "5H 7C", "3C 4C 6C", pile="QH", hidden_counts=True)
    assert public is None


@pytest.mark.parametrize(
    ("move", "hand", "details", "comment"),
    [
        (Draw(seat=0), "5D 7D", {}, "A knock would have won Ann the round."),
        (Draw(seat=0), "5D 7D 8D", {"target": 1}, "Bob can knock, and win the match."),
    ],
)
def test_what_matters_is_told(comments, move, hand, details, comment):
    public, _ = comments(move, hand, "3C 4C 6C", pile="QH", **details)
    assert public.startswith(comment)


def test_what_the_log_tells_is_not_said_again(comments):
    pile = " ".join(("2C 2D 2S 3S 4D 4H 4S 3D", *DECK[12:]))
    public, _ = comments(Draw(seat=0), "3C 4C", "2H 3H", pile=pile)
    assert "stock" not in (public or "")
    public, _ = comments(play("QC QS"), "5D 7D 8D 9D QC QS", "3C 4C", pile="QH")
    assert public is None


def test_the_xray_does_not_see_the_order_of_the_stock(hasty):
    timeline = timeline_at("3C 4C", "5D 6D", pile="QH")
    twin = timeline_at("3C 4C", "5D 6D", pile="QH", stock=" ".join(timeline.state.stock[::-1]))
    assert chances(twin, 0, xray=True) == chances(timeline, 0, xray=True)
