import json
import shutil
from math import exp
from random import Random

import pytest

from holecards.career.debrief import debrief
from holecards.career.ladder import ladder_match, ladder_of
from holecards.career.rating import rating_of
from holecards.cli.entry import run
from holecards.coach import gradebook
from holecards.game.actions import Knock
from holecards.game.rules import Rules, preset
from holecards.match.modes import Aid
from holecards.match.playback import PlayedMatch
from holecards.match.seat import local_seat
from holecards.match.tables import Resumption
from holecards.storage.files.places import cache_folder
from holecards.storage.index.archive import list_matches
from holecards.storage.records.record import read_record
from holecards.storage.settings.preferences import Settings
from tests.matches import new_table, saved
from tests.ui.tour import played_out

pytestmark = pytest.mark.usefixtures("hasty")
SETTINGS = Settings(name="Ann")


def beat(rung, rules=None, day=None):
    """A won ladder match. A lost one would be deleted, and dealt again."""
    for seed in range(20):
        path = played_out(
            f"Ann Bo:rung{rung}", seed, day or rung, ladder=rung, rules=rules or Rules()
        )
        if read_record(path).timeline.state.winner == 0:
            return path
        path.unlink()
    raise AssertionError


def standing():
    played = list_matches().played
    return ladder_of(played, "ann", SETTINGS).next_rung, rating_of(played, "Ann", SETTINGS)


def news_of(path):
    match = PlayedMatch.of_record(read_record(path))
    return debrief(match, SETTINGS).news


def test_an_unfinished_match_is_resumed_whatever_is_wished_and_has_no_hint_or_undo():
    table = ladder_match("Ann", SETTINGS, (5, False))._table
    assert (table.mode.seats[1].bot, table.mode.aids) == ("rung1", {Aid.TRACKER, Aid.REVIEW})
    table.close()
    again = ladder_match("Ann", SETTINGS)
    assert isinstance(again, Resumption)
    assert again.table().path == table.path
    again.close()


def test_deleting_the_index_changes_no_rating_and_no_rung():
    beat(1), beat(2)
    rung, rating = standing()
    assert (rung, rating.matches, rating.provisional) == (3, 2, True)
    shutil.rmtree(cache_folder())
    assert standing() == (rung, rating)


def test_the_moves_of_an_unfinished_match_count_too(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", Random(1).randrange)
    table = ladder_match("Ann", SETTINGS)._table
    while table.timeline.state.turn != 0:
        table.apply(table.timeline.seat_view(1).legal[0])
    table.apply(Knock(seat=0))
    table.close()
    assert standing()[1].performance.choices == 1


def test_an_ordinary_or_aided_match_is_not_rated_and_climbs_no_rung():
    played_out("Ann Bo:rung1", rules=Rules())
    with beat(1).open("a") as record:
        record.write('{"type": "note", "kind": "hint", "seat": 0}\n')
    assert standing() == (1, None)


def test_topping_the_ladder_opens_it_again_under_the_expert_rules_unrated():
    assert news_of(beat(8)).rung.tops_the_ladder
    table = ladder_match("Ann", SETTINGS)._table
    assert (table.mode.seats[1].bot, table.timeline.state.rules) == ("rung1", preset("expert", 2))
    table.close()
    table.path.unlink()
    rating = standing()[1]
    beat(1, preset("expert", 2), day=9)
    assert standing() == (2, rating)


def test_moves_are_graded_while_the_match_goes_on():
    table = new_table()
    seat = local_seat(table)
    seat.proceed()
    view = seat.view()
    assert gradebook.kept(view, Knock(seat=0)) is None
    seat.make(Knock(seat=0))
    if grading := table._grader._thread:
        grading.join()
    assert gradebook.kept(view, Knock(seat=0)) is not None
    seat.leave()


def test_grade_gives_each_seats_figures_for_finished_rounds_alone(capsys, tmp_path):
    paths = [played_out("Ann Mira:easy", rules=Rules()), saved(), tmp_path / "none.jsonl"]
    assert run(["grade", "--json", *map(str, paths)]) == 1
    whole, fresh, missing = map(json.loads, capsys.readouterr().out.splitlines())
    for seat in whole["seats"]:
        assert seat["accuracy"] == pytest.approx(100 * exp(-seat["cost"] / 2), abs=0.01)
        assert 0 < seat["best"] <= seat["choices"]
        assert seat["rating"] is not None
    nothing = {"choices": 0, "best": 0, "cost": 0, "accuracy": None, "rating": None}
    assert fresh["seats"][0] == {"name": "Ann", **nothing}
    assert "error" in missing


def test_stats_json_gives_the_rating(capsys):
    beat(1)
    assert run(["stats", "--json"]) == 0
    (ann,) = json.loads(capsys.readouterr().out)["people"]
    assert ann["rating"] == ann["rated"][0]["rating"] == standing()[1].value
