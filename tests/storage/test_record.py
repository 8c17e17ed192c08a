import json
import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holecards.game.rules import MAX_SEED
from holecards.storage.records.lines import Header, Player, Undo, hint_note
from holecards.storage.records.record import RecordError, read_record, write_record
from tests.positions import play_at_random, tables
from tests.storage.disks import disk_full_at
from tests.storage.samples import EVERY_LINE, HEADER, MOVES, OTTO, actions_of, header_text
from tests.systems import make_link

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.jsonl"


def read(path, *lines, **options):
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return read_record(path, **options)


def refusal(path, *lines):
    with pytest.raises(RecordError) as caught:
        read(path, *lines)
    return caught.value


@given(tables(), st.integers(0, MAX_SEED))
def test_a_record_replays_to_the_same_state(path, table, seed):
    count, rules = table
    seats = tuple(Player(name=f"P{seat}") for seat in range(count))
    header = Header(seed=seed, opener=seed % count, rules=rules, seats=seats)
    timeline, rng, lines = header.deal(), Random(seed), []
    for _ in range(4):
        place = timeline.action_count
        lines += [step.action for step in play_at_random(timeline, rng, 25).steps[place + 1 :]]
        lines += [hint_note(0), Undo(count=rng.randint(1, min(5, timeline.action_count)))]
        timeline.undo(lines[-1].count)
    write_record(path, header, lines)
    record = read_record(path)
    assert (record.header, record.undos) == (header, 4)
    assert record.timeline.steps == timeline.steps
    assert record.plain == path.read_bytes()


@given(st.data())
def test_any_value_anywhere_is_read_or_refused(path, data):
    lines = [json.loads(line) for line in EVERY_LINE.read_bytes().splitlines()[:8]]
    spoiled = data.draw(st.sampled_from([*lines, lines[0]["rules"], lines[0]["seats"][1]]))
    spoiled[data.draw(st.sampled_from(sorted(spoiled)))] = data.draw(json_values)
    try:
        read(path, *map(json.dumps, lines))
    except RecordError as error:
        line, shown = error.line, str(error).encode()
        assert 1 <= line <= len(lines)
        assert b"\n" not in shown


SAVED_FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(),
    "stray spaces": lambda text: text.replace("\n", " \t\xa0\n\ufeff  ").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "capital keys": lambda text: text.replace("type", "Type").replace("seats", "SEATS").encode(),
    "capital rules": lambda text: text.replace("target", "Target").encode(),
    "capital types": lambda text: text.replace("play", "PLAY").replace("undo", " Undo").encode(),
    "cards as shown": lambda text: text.replace("TS", "10s").replace("5H", "5♥").encode(),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_record_reads_alike_however_it_was_saved(path, form):
    saved = SAVED_FORMS[form](EVERY_LINE.read_text(encoding="utf-8"))
    path.write_bytes(saved)
    record, original = read_record(path), read_record(EVERY_LINE)
    assert record.timeline.steps == original.timeline.steps
    assert (record.header, record.plain) == (original.header, original.plain)
    assert path.read_bytes() == saved


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2, "seed": "anything"}, "newer format 2"),
        ({"format": True}, '"format" must be the whole number 1, not true'),
        ({"seed": -1}, '"seed" must be a whole number from 0 to 9007199254740991, not -1'),
        ({"seed": 2**53}, '"seed" must be'),
        ({"seed": 7.0}, '"seed" must be'),
        ({"SEED": 8}, '"seed" is given twice'),
        ({"opener": 2}, '"opener" must be a whole number from 0 to 1, not 2'),
        ({"opener": True}, '"opener" must be'),
        ({"rules": None}, '"rules" must hold keys'),
        ({"rules": {"targte": 5}}, 'Did you mean "target"?'),
        ({"rules": {"target": 501}}, "from 1 to 500"),
        ({"rules": {"last_lap": 1}}, '"last_lap" must be true or false'),
        ({"rules": {"hand_size": 10}, "seats": [{"name": "A"}] * 5}, "at most 9 cards"),
        ({"seats": [{"name": "A"}]}, "2 to 8 seats, not 1"),
        ({"seats": ["A", "B"]}, '"seats" must hold keys'),
        ({"seats": [{}, {}]}, '"name" is missing'),
        ({"seats": [{"name": " "}] * 2}, "cannot be blank"),
        ({"seats": [{"name": "\x1b[2J"}] * 2}, r'"\x1b[2J" holds a control character'),
        ({"seats": [{"name": "\ud800"}] * 2}, "control character"),
        ({"seats": [{"name": "A", "bot": "a\u202eb"}] * 2}, r'"a\u202eb" cannot be the label'),
        ({"seats": [{"name": "A", "bot": False}] * 2}, '"bot" must be text'),
    ],
)
def test_a_faulty_header_is_refused_with_the_cause(path, changes, cause):
    error = refusal(path, header_text(**changes))
    assert cause in error.reason
    assert str(error) == f"{path}, line 1: {error.reason}"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello", "one whole JSON object"),
        ('[{"type": "deal"}]', "one whole JSON object"),
        ('{"type": "deal",}', "not valid JSON, from column 1"),
        ("{}", '"type" is missing'),
        ('{"type": "pass"}', '"type" cannot be "pass"'),
        ('{"type": "draw", "seat": 0, "seat": 1}', '"seat" is given twice'),
        ('{"type": "draw", "seat": false}', '"seat" must be a whole number from 0 to 1'),
        ('{"type": "draw", "seat": 1}', "another seat's turn"),
        ('{"type": "play", "seat": 0, "cards": "5C"}', '"cards" must be a list'),
        ('{"type": "play", "seat": 0, "cards": []}', "at least one card"),
        ('{"type": "play", "seat": 0, "cards": ["1C"]}', '"1C" is not a card'),
        ('{"type": "play", "seat": 0, "cards": ["AS"]}', "does not hold A♠"),
        ('{"type": "undo", "count": 0}', "at least 1, not 0"),
        ('{"type": "undo", "count": 1}', "more actions than stand: 1 of 0"),
        ('{"type": "note", "x": NaN}', "NaN is not a number"),
        ('{"type": "note", "x": 1e999}', "too large"),
        pytest.param('{"type": "note", "x": ' + "9" * 5000 + "}", "too large", id="digits"),
        pytest.param('{"x": ' + "[" * 30_000, "nested more than 64 deep", id="deep"),
        pytest.param('{"x": "' + "é" * 32_000 + '"}', "longer than 64 kB", id="long"),
    ],
)
def test_a_faulty_line_is_refused_with_its_number_blank_lines_counted(path, line, cause):
    error = refusal(path, header_text(), "", line)
    assert cause in error.reason
    assert error.line == 3


def test_brackets_in_text_are_no_nesting(path):
    assert read(path, header_text(), json.dumps({"type": "note", "x": '"[{' * 500})).undos == 0


def test_a_limit_is_checked_before_any_move_is_replayed(path):
    assert refusal(path, header_text(), '{"type": "deal"}', "[" * 100).line == 3


def test_a_record_over_20_megabytes_is_refused(path):
    path.write_text(header_text())
    os.truncate(path, 20_000_001)
    with pytest.raises(RecordError, match="larger than 20 MB"):
        read_record(path)


def test_an_empty_file_is_refused(path):
    assert str(refusal(path, " ")) == f"{path}: The file is empty."


def test_another_encoding_is_refused_rather_than_guessed(path):
    path.write_bytes(f'{header_text()}\r\n{{"type": "note", "by": "Zoë"}}'.encode("cp1252"))
    with pytest.raises(RecordError, match="line 2: This is not UTF-8"):
        read_record(path)


def test_what_is_no_file_is_refused(path):
    causes = {path: "no such file", path.parent: "is a folder", Path(os.devnull): "or a device"}
    if hasattr(os, "mkfifo"):
        os.mkfifo(pipe := path.with_name("pipe"))
        causes[pipe] = "is a pipe"
    for no_file, cause in causes.items():
        with pytest.raises(RecordError, match=cause):
            read_record(no_file)


def test_a_link_to_itself_is_refused(path):
    make_link(path, path)
    with pytest.raises(RecordError, match="in a circle"):
        read_record(path)


@pytest.mark.parametrize("started", ["last Tuesday", 5, {}, None, "0001-01-01T00:00+23:00"])
def test_a_start_time_that_makes_no_sense_is_left_out(path, started):
    assert read(path, header_text(started=started)).header.started is None


def test_a_start_time_without_an_offset_is_local(path):
    started = read(path, header_text(started="2026-01-02 03:04")).header.started
    assert (started.hour, started.utcoffset() is not None) == (3, True)


def test_a_handover_changes_the_seat_but_not_the_header():
    record = read_record(EVERY_LINE)
    assert (record.header.seats[1].bot, record.seats[1]) == ("bots/mine.py:Mine", OTTO)


@pytest.mark.parametrize("rest", [{"seat": 9, "bot": "easy"}, {"seat": 1}, {"seat": 1, "bot": 5}])
def test_a_note_that_is_no_sound_handover_does_nothing(path, rest):
    note = json.dumps({"type": "note", "kind": "handover"} | rest)
    assert read(path, header_text(), note).seats == HEADER.seats


def test_only_built_in_bots_are_read_in_any_letter_case(path):
    seats = [{"name": "A", "bot": "HARD"}, {"name": "B", "bot": "My.py:Bot"}]
    assert [seat.bot for seat in read(path, header_text(seats=seats)).seats] == [
        "hard",
        "My.py:Bot",
    ]


@pytest.mark.parametrize("tail", [b'{"type": "dr', b'{"type": "draw"\n', b"\0" * 4096])
def test_a_cut_off_line_is_a_fault_unless_allowed(path, tail):
    write_record(path, HEADER, MOVES)
    path.write_bytes(path.read_bytes() + tail)
    with pytest.raises(RecordError, match="line 6: The last line is cut off"):
        read_record(path)
    record = read_record(path, allow_cut_off=True)
    assert (record.cut_off, actions_of(record)) == (True, MOVES)


def test_half_a_line_before_the_end_is_damage(path):
    with pytest.raises(RecordError, match="line 2"):
        read(path, header_text(), '{"type": "dr', '{"type": "note"}', allow_cut_off=True)


def test_a_failed_write_leaves_the_old_record_and_nothing_else(path):
    path.write_text("old")
    with disk_full_at(100), pytest.raises(RecordError, match="no larger file"):
        write_record(path, HEADER, MOVES)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]
