"""Expected results that a second implementation of the rules computed."""

import json

import pytest

from holecards.game.cards import INDEX
from holecards.game.legal import pile_top, play_refusal
from holecards.game.masks import mask_of
from holecards.game.matching import plays
from holecards.game.rules import Rules
from holecards.game.scoring import RoundResult, round_points, round_winner
from tests.positions import CASES


def cases(name):
    lines = map(json.loads, (CASES / name).read_text(encoding="utf-8").splitlines())
    return [pytest.param(case, id=case["note"]) for case in lines]


@pytest.mark.parametrize("case", cases("fits.jsonl"))
def test_what_fits(case):
    cards, pile, rules = case["cards"], case["pile"], Rules(**case["rules"])
    assert (play_refusal(cards, cards, pile, rules) is None) == case["fits"]
    offered = plays(mask_of(cards), pile_top(pile), rules)
    assert ((mask_of(cards), INDEX[cards[-1]]) in offered) == case["fits"]


@pytest.mark.parametrize("case", cases("scores.jsonl"))
def test_what_a_round_scores(case):
    hands, knocker = case["hands"], case["knocker"]
    winner = round_winner([mask_of(hand) for hand in hands], knocker)
    points = round_points([len(hand) for hand in hands], winner, knocker)
    assert (winner, points) == (case["winner"], case["points"])
    result = RoundResult(winner=winner, knocker=knocker, points=points, hands=hands)
    assert [sum(result.parts(seat)) for seat in range(len(hands))] == points
