"""What hot seat adds to a seat: the take-back, and the draw without a handover."""

from random import Random

import pytest

from holecards.game.actions import Draw, Knock, Play
from holecards.match.modes import Aid
from holecards.match.seat import OutOfPhaseError, Phase, Wait, local_seat
from holecards.storage.records.record import read_record
from tests.matches import drew_without_the_keyboard, let_bot_move, new_table, table_at
from tests.positions import timeline_at


def first_to_choose(timeline, players="Ann Bob"):
    seat = local_seat(table_at(timeline, players))
    seat.proceed()
    seat.proceed()
    assert seat.phase == Phase(Wait.CHOICE, 0)
    return seat


def play(seat, card):
    seat.make(Play(seat=seat.phase.holder, cards=[card]))


def test_a_play_and_the_bots_answers_are_taken_back_behind_the_curtain():
    timeline = timeline_at("9H 9S 4C", "3H 4D 5D 6D", "5H 6H 8H", pile="7H")
    before, seat = timeline.state, first_to_choose(timeline, "Ann M:easy Bob")
    play(seat, "9H")
    assert Aid.UNDO in seat.aids
    let_bot_move(seat)
    assert (seat.phase, timeline.action_count) == (Phase(Wait.CURTAIN), 2)
    seat.undo()
    assert (seat.phase, timeline.state) == (Phase(Wait.CURTAIN), before)
    assert Aid.UNDO not in seat.aids


def test_once_the_next_curtain_has_lifted_nothing_is_taken_back():
    seat = first_to_choose(timeline_at("9H 9S 4C", "3H 3S 4D", pile="7H"))
    play(seat, "9H")
    seat.proceed()
    with pytest.raises(OutOfPhaseError):
        seat.undo()
    play(seat, "3H")
    seat.undo()
    assert (seat.scene().turn, seat.scene().pile[-1]) == (1, "9H")
    assert Aid.UNDO not in seat.aids


@pytest.mark.parametrize("move", [Draw(seat=0), Knock(seat=0)])
def test_a_draw_or_a_knock_stays(move):
    seat = first_to_choose(timeline_at("9S 4C", "3H 4D", pile="7H", stock="AD", last_lap=True))
    seat.make(move)
    assert Aid.UNDO not in seat.aids
    if seat.phase.wait is Wait.PUT_AWAY:
        seat.proceed()
    assert (seat.phase.wait, Aid.UNDO in seat.aids) == (Wait.CURTAIN, False)


def test_a_play_that_goes_out_stays():
    seat = first_to_choose(timeline_at("9H", "3H 4D", pile="7H"))
    play(seat, "9H")
    assert Aid.UNDO not in seat.aids


def test_whoever_must_draw_and_is_behind_finds_every_such_card_on_their_next_turn():
    timeline = timeline_at("9H 8H 4H 5S", "3C 4D 5D KC", pile="7H", stock="AD JC ...")
    seat, heard = first_to_choose(timeline), []
    seat.subscribe(heard.extend)
    for card in ("9H", "8H"):
        play(seat, card)
        assert seat.phase == Phase(Wait.UNSEEN_DRAW)
        seat.proceed()
        assert seat.phase == Phase(Wait.CURTAIN)
        seat.proceed()
    play(seat, "4H")
    assert [event.type for event in heard] == ["played", "drew"] * 2 + ["played"]
    resumed = local_seat(table_at(timeline, "Ann Bob"))
    resumed.proceed()
    for each in (seat, resumed):
        each.proceed()
        assert each.phase == Phase(Wait.CHOICE, 1, ("AD", "JC"))
    play(seat, "4D")
    assert seat.phase == Phase(Wait.CURTAIN)


@pytest.mark.parametrize(
    ("bobs", "details"),
    [
        ("3C 4D 5D", {"free_draw": True}),
        ("3C 4D 5D", {"hidden_counts": True}),
        ("3C 4D 5D", {"stock": ""}),
        ("3C 4D", {}),
        ("3C 4D 5H", {}),
        ("7C 7D 5D", {}),
    ],
    ids=["free draw", "hidden counts", "no card to take", "level", "a card fits", "a pair fits"],
)
def test_otherwise_the_keyboard_is_passed(bobs, details):
    seat = first_to_choose(timeline_at("9H 8H 4S", bobs, pile="7H", **{"stock": "AD"} | details))
    play(seat, "9H")
    assert seat.phase == Phase(Wait.CURTAIN)


def test_a_draw_that_nobody_has_seen_goes_back_with_the_play_before_it():
    timeline = timeline_at("9H 8H 4S", "3C 4D 5D", pile="7H", stock="AD")
    before, seat = timeline.state, first_to_choose(timeline)
    play(seat, "9H")
    seat.proceed()
    seat.undo()
    assert (timeline.state, seat.phase) == (before, Phase(Wait.CURTAIN))


def test_a_play_stays_once_its_player_has_drawn_again():
    timeline = timeline_at("9H 8C 4S 5S", "3H 6D 7D", "JC QC KC", pile="7H", stock="AD AS")
    seat = first_to_choose(timeline, "Ann M:normal Bob")
    play(seat, "9H")
    let_bot_move(seat)
    seat.proceed()
    assert (seat.phase.wait, Aid.UNDO in seat.aids) == (Wait.UNSEEN_DRAW, True)
    seat.proceed()
    assert Aid.UNDO not in seat.aids


@pytest.mark.parametrize("seed", range(4))
def test_a_match_with_take_backs_shows_each_card_to_its_owner_alone_and_is_recorded(seed, hasty):
    table, rng = new_table("Ann Bob Cy", seed, head_start=(0, 4, 9)), Random(seed)
    seat, timeline = local_seat(table), table.timeline
    unseen, found = dict.fromkeys(range(3), ()), 0
    while (wait := seat.phase.wait) is not Wait.NOTHING:
        if wait not in (Wait.CHOICE, Wait.PUT_AWAY):
            assert (seat.scene().hand, seat.phase.new_cards) == ((), ())
        if wait is Wait.DEAL:
            unseen = dict.fromkeys(unseen, ())
        if Aid.UNDO in seat.aids and rng.random() < 0.2:
            seat.undo()
            assert timeline.state.turn == seat.last_holder
            hands = timeline.state.hands
            unseen = {hand: tuple(c for c in unseen[hand] if c in hands[hand]) for hand in unseen}
        elif wait is Wait.CHOICE:
            holder, new_cards = seat.phase.holder, seat.phase.new_cards
            assert set(unseen[holder]) <= set(new_cards) <= set(timeline.state.hands[holder])
            unseen[holder], found = (), found + len(new_cards)
            seat.make(rng.choice(seat.view().legal[:-1]))
            assert not drew_without_the_keyboard(timeline)
        else:
            seat.proceed()
            if wait is Wait.UNSEEN_DRAW:
                assert drew_without_the_keyboard(timeline)
                took = timeline.steps[-1].events[-1]
                unseen[took.seat] += (took.card,)
    seat.leave()
    record = read_record(table.path)
    assert (record.timeline.state, record.undos > 0, found > 0) == (timeline.state, True, True)
