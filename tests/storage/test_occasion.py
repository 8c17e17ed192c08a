"""What a match is played for: a rung of the ladder, a day's deal, or a cup."""

import json
from datetime import date

import pytest

from holecards.storage.index.archive import list_matches
from holecards.storage.records.lines import seed_of
from holecards.storage.records.record import read_record, write_record
from tests.storage.samples import HEADER, header_text


@pytest.mark.parametrize(
    ("occasion", "spelled"),
    [
        ({}, {}),
        ({"ladder": 3}, {"ladder": 3}),
        ({"daily": date(2026, 12, 25)}, {"daily": "2026-12-25"}),
        ({"daily": date(2026, 1, 2), "practice": True}, {"daily": "2026-01-02", "practice": True}),
    ],
)
def test_only_what_is_set_is_written(tmp_path, occasion, spelled):
    path, header = tmp_path / "match.jsonl", HEADER.model_copy(update=occasion)
    write_record(path, header, [])
    assert dict(list(json.loads(path.read_bytes()).items())[6:]) == spelled
    assert read_record(path).header == header


@pytest.mark.parametrize("key", ["ladder", "daily", "practice", "cup"])
@pytest.mark.parametrize("value", [0, 9, 1.0, "3", "yes", "2026-13-01", 20261225, [], {}, None])
def test_nonsense_under_these_keys_is_ignored_and_kept(tmp_path, key, value):
    path = tmp_path / "match.jsonl"
    path.write_text(header_text(**{key: value, key.upper(): value}) + "\n", newline="")
    record = read_record(path)
    assert (record.header, record.plain) == (HEADER, path.read_bytes())


@pytest.mark.parametrize(
    "spelling", [" 2026-12-03 ", "03/12/2026", "12/03/2026", "3.12.2026", "2026/12/3", "3 Dec 2026"]
)
def test_the_seed_tells_which_day_another_spelling_means(tmp_path, spelling):
    path, day = tmp_path / "match.jsonl", date(2026, 12, 3)
    path.write_text(header_text(daily=spelling, seed=seed_of(day)))
    assert read_record(path).header.daily == day


EIGHT = [{"name": "Ann", "bot": None}, {"name": "Otto", "bot": "normal"}]
EIGHT += [{"name": name, "bot": "easy"} for name in "CDEFGH"]
CUP = {"id": "5f1c9a2e", "seed": 7, "match": 1, "entrants": EIGHT}


def saved(home, *lines, **header):
    path = home / "matches" / "match.jsonl"
    path.parent.mkdir(parents=True)
    path.write_text("\n".join([header_text(**header), *map(json.dumps, lines), ""]), newline="")
    return read_record(path)


def test_a_cups_match_is_written_as_it_was_read(home):
    record = saved(home, cup=CUP)
    write_record(record.path, record.header, [])
    assert json.loads(record.path.read_bytes())["cup"] == CUP
    assert list_matches().played[0].cup == record.header.cup


@pytest.mark.parametrize(
    "nonsense",
    [
        {"id": ""},
        {"id": 5},
        {"id": "\ud800"},
        {"seed": -1},
        {"seed": True},
        {"match": 0},
        {"match": 8},
        {"match": "1"},
        {"match": 2},  # other entrants meet there
        {"match": 7},  # these two cannot both be in the final
        {"entrants": EIGHT[:7]},
        {"entrants": [*EIGHT[:7], {"name": "ANN"}]},
        {"entrants": [*EIGHT[:7], {"name": "\x1b[2J"}]},
        {"entrants": [EIGHT[0], {"name": "Otto", "bot": "evil.py:Bot"}, *EIGHT[2:]]},
        {"entrants": [None] * 8},
    ],
)
def test_a_cup_that_makes_no_sense_is_ignored_and_kept(home, nonsense):
    record = saved(home, cup=CUP | nonsense)
    assert (record.header, record.plain) == (HEADER, record.original)
    assert list_matches().played[0].cup is None


def test_only_a_sound_pick_before_the_first_move_counts(home):
    def pick(name, seat=0):
        return {"type": "note", "kind": "pick", "name": name, "seat": seat}

    unsound = [pick("Bob", 2), pick("Bob", True), pick(""), pick(None), pick("\x07")]
    taken_back = [{"type": "knock", "seat": 0}, pick("Cy"), {"type": "undo", "count": 1}]
    record = saved(home, *unsound, pick("Dad", 1), *taken_back, pick("Eve"), cup=CUP)
    assert record.picks == list_matches().played[0].picks == (("Dad", 1),)
