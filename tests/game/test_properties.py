from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from holecards.game.actions import Deal, Draw, IllegalActionError, Knock, Play
from holecards.game.cards import DECK
from holecards.game.events import RoundEnded, Took, seen_by
from holecards.game.legal import legal_actions
from holecards.game.reducer import reduce
from holecards.game.view import SeatView
from tests.positions import redealt, running_timelines, timelines


def conceivable_actions(state):
    """Every seat's draw and knock, every card, and each few cards of the hand with each on top."""
    yield Deal()
    for seat in range(-1, len(state.hands) + 1):
        yield from (Draw(seat=seat), Knock(seat=seat))
    seat = state.turn or 0
    yield from (Play(seat=seat, cards=[card]) for card in DECK)
    for size in range(2, 6):
        for cards in combinations(state.hands[seat], size):
            if size == 2 or len({card[0] for card in cards} - {"2"}) <= 1:
                for top in cards:
                    yield Play(seat=seat, cards=[*set(cards) - {top}, top])


@given(timelines(most=300))
def test_there_are_always_52_cards(timeline):
    for _, state, *_ in timeline.steps:
        assert sorted(state.stock + state.pile + sum(state.hands, ())) == sorted(DECK)


@given(timelines())
def test_the_reducer_accepts_exactly_the_legal_actions(timeline):
    for step in timeline.steps[-5:]:
        accepted = []
        for action in conceivable_actions(step.state):
            with suppress(IllegalActionError):
                reduce(step.state, action)
                accepted.append(action)
        assert sorted(map(repr, accepted)) == sorted(map(repr, legal_actions(step.state)))


@given(timelines())
def test_no_state_is_ever_mutated(timeline):
    state = timeline.state
    before = state.model_dump_json(), hash(state)  # only immutable parts can be hashed
    for action in conceivable_actions(state):
        with suppress(IllegalActionError):
            reduce(state, action)
    with pytest.raises(ValidationError):
        state.turn = 0
    assert (state.model_dump_json(), hash(state)) == before


@given(running_timelines(), st.data())
def test_redealing_what_a_seat_cannot_see_changes_nothing_in_its_view(timeline, data):
    seat = data.draw(st.integers(0, len(timeline.state.hands) - 1))
    twin = redealt(timeline, seat, Random(0))
    assert twin.seat_view(seat) == timeline.seat_view(seat)
    assert twin.table_view() == timeline.table_view()


@given(running_timelines(), st.data())
def test_redealing_what_a_seat_cannot_see_changes_nothing_in_its_events(timeline, data):
    seat = data.draw(st.integers(0, len(timeline.state.hands) - 1))
    twin = redealt(timeline, seat, Random(0))
    for action in set(legal_actions(timeline.state)) & set(legal_actions(twin.state)):
        ours, theirs = (seen_by(reduce(t.state, action)[1], seat) for t in (timeline, twin))
        shows_cards = any(isinstance(event, RoundEnded) for event in ours + theirs)
        if not shows_cards and action != Draw(seat=seat):
            assert ours == theirs


@given(timelines())
def test_a_drawn_card_is_told_to_its_drawer_alone(timeline):
    events = [event for step in timeline.steps for event in step.events]
    for seat in (None, *range(len(timeline.state.hands))):
        told = [event for event in seen_by(events, seat) if isinstance(event, Took)]
        assert told == [e for e in events if isinstance(e, Took) and e.seat == seat]
    assert not any(isinstance(event, Took) for event in timeline.history())


@given(timelines())
def test_a_view_survives_json(timeline):
    view = timeline.seat_view(timeline.state.turn or 0)
    assert SeatView.model_validate_json(view.model_dump_json()) == view
