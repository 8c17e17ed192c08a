"""The flow alone, in every mode, under commands that may or may not apply."""

from datetime import date
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holecards.career.puzzles.collection import collection, shipped_puzzle
from holecards.game.actions import IllegalActionError
from holecards.game.cards import DECK
from holecards.game.events import Took
from holecards.game.legal import legal_moves
from holecards.match import tables
from holecards.match.flow import DetourError, Flow, OutOfPhaseError, Wait
from holecards.match.modes import mode_of
from holecards.match.past_round import PastRound
from holecards.match.session import Session
from tests.matches import match_at, public_cards, seats
from tests.positions import running_timelines


def players(timeline, people):
    count = len(timeline.state.hands)
    return " ".join(f"P{seat}" + ("" if seat < people else ":easy") for seat in range(count))


def second_try(timeline):
    past = PastRound(seats(players(timeline, 2)), timeline, (0,))
    return tables.second_try(past, timeline.state.turn, timeline.action_count)


def puzzle(timeline):
    entries = list(collection().values())
    return shipped_puzzle(entries[timeline.action_count], "Ann").question()


def occasion(timeline, **header):
    table = seats(players(timeline, 1))
    mode = mode_of(tables.new_header(table, timeline.state.rules).model_copy(update=header))
    return Flow(mode, Session(table, timeline))


MODES = {
    "against bots": lambda timeline: match_at(timeline, players(timeline, 1)),
    "hot seat": lambda timeline: match_at(timeline, players(timeline, 3)),
    "watching": lambda timeline: match_at(timeline, players(timeline, 0)),
    "second try": second_try,
    "puzzle": puzzle,
    "ladder": lambda timeline: occasion(timeline, ladder=1),
    "daily deal": lambda timeline: occasion(timeline, daily=date(2026, 3, 3)),
    "tutorial": lambda timeline: tables.tutorial("Ann", timeline.action_count % 2),
}


def cards_within(value):
    if isinstance(value, str):
        return {value} & set(DECK)
    if isinstance(value, dict):
        value = tuple(value.values())
    return set().union(*map(cards_within, value)) if hasattr(value, "__iter__") else set()


def any_command(flow, rng):
    state = flow.timeline.state
    moves = [move for seat in range(len(state.hands)) for move in legal_moves(state, seat)]
    return rng.choice(
        [
            flow.proceed,
            lambda: flow.make(rng.choice(moves)) if moves else None,
            lambda: flow.answer(flow.bot_question()()),
            flow.undo,
            flow.hint_question,
            flow.tracker_question,
            flow.past_round,
        ]
    )


def expected_answer(flow):
    if flow.phase.wait is Wait.BOT:
        flow.answer(flow.bot_question()())
    elif flow.phase.wait is Wait.CHOICE:
        flow.make(flow.lesson.move if flow.lesson else flow.view().legal[-1])
    else:
        flow.proceed()


def who_may_look(flow):
    """Worked out from the match, not from the phase's holder."""
    people, last = flow.mode.people, flow.timeline.steps[-1].action
    if len(people) == 1:
        return people
    if flow.phase.wait is Wait.CHOICE:
        return (flow.timeline.state.turn,)
    return (last.seat,) if flow.phase.wait is Wait.PUT_AWAY and last.type == "draw" else ()


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=25)
@given(timeline=running_timelines(most=10), seed=st.integers(0, 999))
def test_no_hand_shows_out_of_turn_and_no_phase_is_a_dead_end(mode, timeline, seed):
    flow, rng = MODES[mode](timeline), Random(seed)

    def check(news=()):
        own = who_may_look(flow)
        assert set(own) <= set(flow.mode.people)
        allowed = public_cards(flow.timeline).union(*(flow.timeline.state.hands[s] for s in own))
        assert cards_within((flow.scene(), flow.phase.new_card)) <= allowed
        assert all(event.seat in own for event in news if isinstance(event, Took))

    flow.subscribe(check)
    for _ in range(120):
        before = flow.phase, flow.timeline.action_count
        if flow.phase.wait is Wait.NOTHING:
            assert flow.timeline.state.winner is not None or flow.mode.one_round
            return
        if rng.random() < 0.3:
            expected_answer(flow)
            assert (flow.phase, flow.timeline.action_count) != before
            continue
        try:
            any_command(flow, rng)()
        except (OutOfPhaseError, IllegalActionError, DetourError):
            assert (flow.phase, flow.timeline.action_count) == before
        check()
