"""What a match is played for: a rung of the ladder, or a day's deal."""

import json
from datetime import date

import pytest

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


@pytest.mark.parametrize("key", ["ladder", "daily", "practice"])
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
