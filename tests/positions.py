"""Positions and matches for tests: laid out card by card, or played at random."""

from pathlib import Path
from random import Random

from hypothesis import strategies as st

from holecards.game.actions import Knock
from holecards.game.cards import DECK, in_deck_order
from holecards.game.events import Dealt
from holecards.game.legal import legal_actions
from holecards.game.reducer import start
from holecards.game.rules import MAX_SEED, SWITCHES, Rules, largest_hand_size
from holecards.game.timeline import Timeline

CASES = Path(__file__).parent / "data" / "cases"


def position(*hands, pile, stock="...", turn=0, scores=None, **rules):
    """A state from hands such as "QH QS". In the stock, "..." is all the other cards."""
    held = tuple(in_deck_order(hand.split()) for hand in hands)
    placed = set(pile.split()).union(*held)
    rest = [card for card in DECK if card not in placed]
    top = stock.replace("...", "").split()
    state, _ = start(1, len(hands), Rules(**rules))
    return state.model_copy(
        update={
            "hands": held,
            "pile": tuple(pile.split()),
            "stock": tuple(top + [card for card in rest if card not in top and "..." in stock]),
            "turn": turn,
            "scores": scores or state.scores,
        }
    )


def timeline_at(*hands, **details):
    state = position(*hands, **details)
    return Timeline(state, [Dealt(round=1, opener=state.turn, top=state.pile[-1])])


def play_at_random(timeline, rng, actions, knock_chance=0.03):
    for _ in range(actions):
        legal = legal_actions(timeline.state)
        if rng.random() >= knock_chance:
            legal = [action for action in legal if not isinstance(action, Knock)]
        if not legal:
            break
        timeline.apply(rng.choice(legal))
    return timeline


@st.composite
def tables(draw):
    """A number of seats, and any house rules that suit it."""
    seats = draw(st.integers(2, 8))
    rules = Rules(
        target=draw(st.sampled_from([1, 25, 500])),
        hand_size=draw(st.integers(3, largest_hand_size(seats))),
        **{switch: draw(st.booleans()) for switch in SWITCHES},
    )
    points = st.lists(st.integers(0, rules.target - 1), min_size=seats, max_size=seats)
    return seats, rules.with_head_start(draw(st.just(()) | points))


@st.composite
def timelines(draw, most=120):
    seats, rules = draw(tables())
    seed = draw(st.integers(0, MAX_SEED))
    timeline = Timeline(*start(seed, seats, rules, draw(st.integers(0, seats - 1))))
    return play_at_random(timeline, Random(seed), draw(st.integers(0, most)))


def running_timelines(most=120):
    return timelines(most).filter(lambda timeline: timeline.state.turn is not None)


def redealt(timeline, seat, rng):
    """The timeline with the cards that `seat` cannot see now dealt anew, and another seed."""
    state = timeline.state
    hidden = [card for other, hand in enumerate(state.hands) if other != seat for card in hand]
    hidden += state.stock
    rng.shuffle(hidden)
    hands = tuple(
        hand if other == seat else in_deck_order(hidden.pop() for _ in hand)
        for other, hand in enumerate(state.hands)
    )
    changes = {"hands": hands, "stock": tuple(hidden), "seed": rng.randrange(MAX_SEED)}
    twin = timeline.until(timeline.action_count)
    twin.steps[-1] = twin.steps[-1]._replace(state=state.model_copy(update=changes))
    return twin
