import pytest

from holecards.game.actions import Deal, Draw, IllegalActionError, Knock, Play
from holecards.game.events import Drew, Took
from holecards.game.rules import Rules
from holecards.match.session import Session, new_header, recorded_session
from holecards.storage.records.lines import Seat
from holecards.storage.records.record import read_record
from holecards.words.errors import UserError
from tests.positions import timeline_at

ANN, BOB, OTTO = Seat(name="Ann"), Seat(name="Bob"), Seat(name="Otto", bot="random")


def let_bot_move(session):
    session.apply_decision(session.bot_question()())


def test_a_subscriber_hears_only_its_own_seats_card():
    session = Session([ANN, BOB], timeline_at("9S", "3C", pile="7H", stock="AD"))
    ann, bob, spectator = [], [], []
    session.subscribe(ann.extend, lambda: 0)
    session.subscribe(bob.extend, lambda: 1)
    session.subscribe(spectator.extend)
    session.apply(Draw(seat=0))
    assert ann == [Drew(seat=0), Took(seat=0, card="AD")]
    assert bob == spectator == [Drew(seat=0)]


def test_an_action_is_on_the_disk_before_anyone_hears_of_it():
    session = recorded_session(new_header([ANN, BOB], Rules(), seed=1))
    on_disk = []
    session.subscribe(lambda _: on_disk.append(read_record(session.recorder.path).timeline.place))
    session.apply(Knock(seat=0))
    session.close()
    assert on_disk == [1]


def test_a_refused_action_is_neither_recorded_nor_told():
    session = recorded_session(new_header([ANN, BOB], Rules(), seed=1))
    session.subscribe(pytest.fail)
    with pytest.raises(IllegalActionError):
        session.apply(Knock(seat=1))
    session.close()
    assert read_record(session.recorder.path).timeline.place == 0


def test_after_an_undo_through_a_reshuffle_the_same_card_and_answer_come_again():
    timeline = timeline_at("9S", "2C 2D 3H 4D", pile="AD KD QD JD 5H 6H 8H 7H", stock="")
    session = Session([ANN, OTTO], timeline)
    outcomes = []
    for _ in range(2):
        session.apply(Draw(seat=0))
        let_bot_move(session)
        outcomes.append(timeline.state)
        assert session.undoable() == 2
        session.undo()
    assert outcomes[0] == outcomes[1]
    assert (outcomes[0].reshuffles, timeline.place) == (1, 0)


def test_undo_does_not_reach_past_a_reveal():
    session = Session([ANN, OTTO], timeline_at("9S", "3C 4C", pile="7H"))
    session.apply(Knock(seat=0))
    assert session.undoable() == 0
    session.apply(Deal())
    let_bot_move(session)
    assert session.undoable() == 0


def test_there_is_no_undo_in_hot_seat():
    session = Session([ANN, BOB], timeline_at("9H 9S", "3C", pile="7H"))
    session.apply(Play(seat=0, cards=["9H"]))
    assert session.undoable() == 0


def test_the_opener_is_seat_0_with_a_seed_and_chosen_by_lot_without(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: limit - 1)
    assert new_header([ANN, BOB, OTTO], Rules(), seed=5).opener == 0
    assert new_header([ANN, BOB, OTTO], Rules()).opener == 2


def test_the_next_seat_opens_a_rematch_with_new_cards():
    header = new_header([ANN, BOB], Rules(target=9), seed=5, opener=1)
    rematch = Session(header.seats, header.deal()).rematch_header()
    assert (rematch.opener, rematch.rules, rematch.seats) == (0, header.rules, header.seats)
    assert rematch.seed != header.seed


def test_a_bot_that_cannot_be_seated_leaves_no_record(home):
    with pytest.raises(UserError, match="nobody"):
        recorded_session(new_header([ANN, Seat(name="X", bot="nobody")], Rules()))
    assert not home.exists()
