import pytest

from holecards.bots.protocol import Decision
from holecards.game.actions import Draw, IllegalActionError, Knock, Play
from holecards.game.events import Drew, Took
from holecards.match.flow import OutOfPhaseError, Phase, Undone, Wait
from holecards.match.modes import Aid
from holecards.storage.records.record import read_record
from tests.matches import match_at, new_match
from tests.positions import timeline_at


def dealt(flow):
    flow.proceed()
    return flow


def let_bot_move(flow):
    flow.answer(flow.bot_question()())


def test_in_hot_seat_a_turn_runs_from_the_curtain_to_putting_the_drawn_card_away():
    flow = dealt(match_at(timeline_at("9S", "3C", pile="7H", stock="AD"), "Ann Bob"))
    phases, heard = [flow.phase], []
    flow.subscribe(lambda news: (phases.append(flow.phase), heard.extend(news)))
    flow.proceed()
    flow.make(Draw(seat=0))
    flow.proceed()
    assert phases == [
        Phase(Wait.CURTAIN),
        Phase(Wait.CHOICE, 0),
        Phase(Wait.PUT_AWAY, 0, "AD"),
        Phase(Wait.CURTAIN),
    ]
    assert heard == [Drew(seat=0), Took(seat=0, card="AD")]


def test_nobody_hears_which_card_a_bot_drew():
    flow = dealt(match_at(timeline_at("9S", "3C", pile="7H", stock="AD", turn=1)))
    heard = []
    flow.subscribe(heard.extend)
    flow.answer(Decision(Draw(seat=1)))
    assert (heard, flow.phase) == ([Drew(seat=1)], Phase(Wait.CHOICE, 0))


def test_an_action_is_on_the_disk_before_anyone_hears_of_it():
    flow, on_disk = dealt(new_match()), []
    path = flow.session.recorder.path
    flow.subscribe(lambda _: on_disk.append(read_record(path).timeline.action_count))
    flow.make(Knock(seat=0))
    flow.close()
    assert on_disk == [1]


def test_a_refused_action_is_neither_recorded_nor_told():
    flow = dealt(new_match())
    flow.subscribe(pytest.fail)
    with pytest.raises(IllegalActionError):
        flow.make(Knock(seat=1))
    flow.close()
    assert read_record(flow.session.recorder.path).timeline.action_count == 0


def test_after_an_undo_through_a_reshuffle_the_same_card_and_answer_come_again():
    timeline = timeline_at("9S", "2C 2D 3H 4D", pile="AD KD QD JD 5H 6H 8H 7H", stock="")
    flow, outcomes, heard = dealt(match_at(timeline, "Ann Otto:random")), [], []
    flow.subscribe(heard.append)
    for _ in range(2):
        flow.make(Draw(seat=0))
        let_bot_move(flow)
        outcomes.append(timeline.state)
        flow.undo()
        assert (heard[-1], flow.phase) == ((Undone(2),), Phase(Wait.CHOICE, 0))
    assert outcomes[0] == outcomes[1]
    assert (outcomes[0].reshuffles, timeline.action_count) == (1, 0)


def test_undo_does_not_reach_past_a_reveal():
    flow = dealt(match_at(timeline_at("9S", "3C 4C", pile="7H"), "Ann Otto:random"))
    flow.make(Knock(seat=0))
    assert Aid.UNDO not in flow.aids
    let_bot_move(dealt(dealt(flow)))
    with pytest.raises(OutOfPhaseError):
        flow.undo()


def test_there_is_no_undo_in_hot_seat():
    flow = dealt(dealt(match_at(timeline_at("9H 9S", "3C", pile="7H"), "Ann Bob")))
    flow.make(Play(seat=0, cards=["9H"]))
    assert Aid.UNDO not in dealt(flow).aids


@pytest.mark.parametrize("hidden_counts", [False, True])
def test_the_table_does_not_tell_a_result_before_the_reveal(hidden_counts):
    timeline = timeline_at("9S", "3C 4C", pile="7H", scores=(3, 4), hidden_counts=hidden_counts)
    flow = dealt(match_at(timeline))
    flow.make(Knock(seat=0))
    scene = flow.scene()
    assert (scene.scores, scene.log[-1].type, scene.open_hands) == ((3, 4), "knocked", None)
    assert scene.counts == (1, None if hidden_counts else 2)
