from random import Random

from hypothesis import given

from holecards.bots.inference.deduction import past_turns
from holecards.bots.simulation.playout import (
    DRAW,
    KNOCK,
    Guess,
    MaskTable,
    as_action,
    mask_move,
    play_out,
)
from holecards.game.cards import DECK, INDEX, shuffled
from holecards.game.legal import legal_actions
from holecards.game.masks import mask_of
from tests.positions import running_timelines, timeline_at


def true_cards(state):
    return Guess([mask_of(hand) for hand in state.hands], [INDEX[c] for c in reversed(state.stock)])


class RecordShuffle:
    """Stands in for a playout's generator, and reshuffles as the record's format does."""

    def __init__(self, state):
        self.state, self.count = state, state.reshuffles

    def shuffle(self, stock):
        if stock:
            self.count += 1
            cards = shuffled(
                [DECK[i] for i in stock], self.state.seed, self.state.round, self.count
            )
            stock[:] = [INDEX[card] for card in reversed(cards)]


def play_both_ways(timeline, rng, knock_chance):
    """Make the same random moves in a playout and the reducer, comparing them before each."""

    def policy(hand, table):
        state = timeline.state
        assert (hand, table) == (
            mask_of(state.hands[state.turn]),
            MaskTable.of(timeline.table_view()),
        )
        moves = [mask_move(action) for action in legal_actions(state)]
        if KNOCK in moves and rng.random() >= knock_chance:
            moves.remove(KNOCK)
        move = rng.choice(moves)
        timeline.apply(as_action(move, state.turn))
        return move

    state = timeline.state
    table = MaskTable.of(timeline.table_view())
    ending = play_out(table, true_cards(state), policy, RecordShuffle(state))
    result = timeline.state.results[-1]
    assert timeline.state.turn is None
    assert (ending.winner, ending.knocker) == (result.winner, result.knocker)
    assert tuple(ending.points) == result.points


@given(running_timelines())
def test_playouts_and_the_reducer_agree_under_every_house_rule(timeline):
    play_both_ways(timeline, Random(timeline.state.seed), knock_chance=0.02)


def test_playouts_and_the_reducer_agree_through_passes_and_reshuffles():
    timeline = timeline_at("3C 4C 5C", "6D 9S 9H KS", "JC JD QC", pile="7S 8S TH 7H", stock="")
    play_both_ways(timeline, Random(1), knock_chance=0)
    assert {"passed", "reshuffled"} <= {event.type for event in timeline.history()}


def test_a_playout_starts_with_the_move_given_and_changes_neither_table_nor_guess():
    timeline = timeline_at("3C", "6D 9S", pile="7H")
    table, guess = MaskTable.of(timeline.table_view()), true_cards(timeline.state)
    ending = play_out(table, guess, lambda hand, table: KNOCK, Random(1), first=DRAW)
    assert (ending.knocker, ending.counts) == (1, (2, 2))
    assert (table, guess) == (MaskTable.of(timeline.table_view()), true_cards(timeline.state))


@given(running_timelines())
def test_past_turns_give_each_move_and_the_counts_and_top_card_before_it(timeline):
    steps = timeline.steps[timeline.steps[-1].dealt_at :]
    turns = past_turns(timeline.table_view())
    for (table, move, _), before, step in zip(turns, steps[:-1], steps[1:], strict=True):
        assert as_action(move, table.turn) == step.action
        assert table.counts == [len(hand) for hand in before.state.hands]
        assert DECK[table.pile[-1]] == before.state.pile[-1]
