import json
import os

import pytest

from holecards.cli.entry import run
from tests.positions import CASES
from tests.storage.samples import EVERY_LINE, FORMAT_1, header_text

RECORDS = sorted([*(CASES / "records").glob("*.jsonl"), *FORMAT_1.glob("*.jsonl")])


def position(text):
    found = json.loads(text)
    return found | {"legal": sorted(json.dumps(one, sort_keys=True) for one in found["legal"])}


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_record_of_format_1_gives_its_expected_position(path, capsys):
    assert run(["check", "--json", str(path)]) == 0
    expected = path.with_suffix(".expected.json").read_text(encoding="utf-8")
    assert position(capsys.readouterr().out) == position(expected)


def test_every_file_gets_its_line_before_the_status_tells_of_a_fault(tmp_path, capsys):
    cut = tmp_path / "cut.jsonl"
    cut.write_text(header_text() + '\n\n{"type": "kn')
    assert run(["check", str(cut), str(tmp_path / "missing"), str(EVERY_LINE), "--json"]) == 1
    out, err = capsys.readouterr()
    first, second, third = map(json.loads, out.splitlines())
    assert (first["line"], "cut off" in first["error"]) == (3, True)
    assert second == {"error": "There is no such file or folder.", "line": None}
    assert (third["winner"], err) == (1, "")
    assert list(tmp_path.iterdir()) == [cut]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("every-line", "Otto won the match in round 4. Scores: Zoë 3, Otto 12."),
        ("every-rule", "山田太郎 is to move in round 3. Scores: Ann 14, 山田太郎 15, Mira 0."),
        ("bare", "Ann won round 1, and the match goes on. Scores: Ann 1, Bob 0."),
    ],
)
def test_without_json_it_says_where_the_match_stands(name, told, capsys):
    path = FORMAT_1 / f"{name}.jsonl"
    assert run(["check", str(path)]) == 0
    assert capsys.readouterr().out == f"{path}: {told}\n"


def test_without_json_a_fault_goes_to_stderr(tmp_path, capsys):
    (tmp_path / "\x9b.jsonl").touch()
    assert run(["check", str(tmp_path / "\x9b.jsonl")]) == 1
    shown = f"{tmp_path}{os.sep}\\x9b.jsonl"
    assert capsys.readouterr() == ("", f"holecards: {shown}: The file is empty.\n")


def test_it_needs_a_file():
    assert run(["check"]) == 2
