import pytest

from holecards.storage.answers import Answer, AnswerFile

GOOD = b'{"name": "Ann", "puzzle": "1", "right": true}\n'
NEW = Answer(name="Zoë", puzzle="2", right=False)
BAD_LINES = {
    "not UTF-8": GOOD.replace(b"Ann", "Zoë".encode("latin-1")),
    "longer than 64 kB": GOOD.replace(b"Ann", b"A" * 70_000),
    "nested more than": b'{"name": ' + b"[" * 5000 + b"\n",
    "too large": GOOD.replace(b"true", b"9" * 5000),
    "one whole JSON object": b"\0\0\0\0\n",
}


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "puzzles.jsonl"


@pytest.mark.parametrize("cause", BAD_LINES)
@pytest.mark.parametrize("after", [GOOD, b""], ids=["in the middle", "last"])
def test_a_bad_line_is_named_left_out_and_kept(path, cause, after):
    path.write_bytes(data := GOOD + BAD_LINES[cause] + after)
    AnswerFile().add(NEW)
    file = AnswerFile()
    assert [answer.name for answer in file.answers] == ["Ann"] * (1 + bool(after)) + ["Zoë"]
    (fault,) = file.faults
    assert fault.startswith(f"{path}, line 2: ")
    assert cause in fault
    assert path.read_bytes().startswith(data)
    assert list(path.parent.glob("puzzles*")) == [path]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_that_an_editor_saved_is_backed_up_and_made_plain(path, encoding):
    path.write_bytes(data := GOOD.decode().replace("\n", "\r\n").encode(encoding))
    AnswerFile().add(NEW)
    assert path.read_bytes().startswith(GOOD)
    assert path.with_name("puzzles.jsonl.bak").read_bytes() == data
    assert AnswerFile().answers[1:] == [NEW]


def test_the_file_never_grows_past_what_can_be_read(path, monkeypatch):
    monkeypatch.setattr("holecards.storage.answers.MAX_MEGABYTES", 1)
    path.write_bytes(GOOD.rjust(999_990, b"\n"))
    file = AnswerFile()
    file.add(NEW)
    assert "not saved" in file.problem
    assert len(AnswerFile().answers) == 1
