"""The report, the ladder, the daily deal and the puzzles, in lines."""

from random import Random

import pytest

from holecards.career.puzzles.collection import collection
from holecards.storage.answers import AnswerFile
from tests.matches import records
from tests.plain.typist import typed

TO_THE_END = ["k", "y", "", "1"] * 40


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", Random(1).randrange)


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "Accuracy"), ("it", "Precisione"), ("de", "Genauigkeit")],
)
@pytest.mark.parametrize("command", ["ladder", "daily"])
def test_a_rated_match_ends_on_its_report(command, language, words, home):
    said = typed(f"--lang {language} {command}", *TO_THE_END[:40])
    assert f"{words}: " in said
    assert ("Hole Cards 20" in said) == (command == "daily")
    assert any(getattr(record.header, command) for record in records(home))


def test_a_rated_match_has_the_tracker_but_no_hint():
    said = typed("daily", "hint", "tracker")
    assert "That help is not offered in this game." in said
    assert "Chance of holding" in said or "Anything fits" in said


def test_a_costly_move_of_the_report_is_tried_again_by_its_number():
    said = typed("play --players Ann,bot:easy --seed 7 --target 1", "k", "y", "1", "back")
    assert "1: round 1, cost" in said
    assert "The second try is over." in said


def test_the_menus_lead_to_the_ladder_and_the_days(home):
    said = typed("", "ladder", "1", "back", "daily", "2", "back")
    assert "Next: Lena, rung 1 of 8." in said
    assert sorted(record.header.practice for record in records(home)) == [False, True]


def test_a_puzzle_tells_the_round_so_far_and_then_the_verdict():
    said = typed("puzzles", "zz", "k", "y", "progress", "play", "back", "", "back")
    (answer,) = AnswerFile().answers
    assert answer.move == "k"
    assert said.count("Find the best move.") == 2
    assert ("Right: " in said) == answer.right
    assert f"{len(collection()) - 1} to go." in said


def test_a_puzzle_with_house_rules_says_them_first(monkeypatch):
    entry = next(entry for entry in collection().values() if entry.position.preset == "expert")
    monkeypatch.setattr(
        "holecards.career.puzzles.progress.PuzzleProgress.next_entry", lambda _: entry
    )
    assert "Wild sets: 2s may fill" in typed("puzzles").partition("Find the best move.")[0]
