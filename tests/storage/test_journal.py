import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from holecards.storage.files.locks import make_replaceable
from holecards.storage.journal import Journal
from holecards.storage.records.lines import hint_note
from holecards.storage.records.record import RecordError, read_record, write_record
from tests.storage.disks import disk_full_at, set_mode
from tests.storage.samples import EVERY_LINE, HEADER, MOVES, actions_of, header_text

HOLDER = """
import pathlib, sys
from holecards.storage.journal import Journal
held = Journal.reopen(pathlib.Path(sys.argv[1]))
print("held", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def journal():
    with closing(Journal.create(HEADER)) as journal:
        yield journal


def saved(journal):
    return actions_of(read_record(journal.path))


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def resume(path, *lines):
    journal, record = Journal.reopen(path)
    with closing(journal):
        for line in lines:
            journal.append(line)
    assert journal.problem is None
    return record


def test_each_line_is_in_the_file_when_append_returns(journal, home):
    for count, move in enumerate(MOVES, start=1):
        journal.append(move)
        assert saved(journal) == MOVES[:count]
    assert journal.problem is None
    assert names(home / "matches") == [journal.path.name]


def test_each_line_is_synced(journal, monkeypatch):
    synced = []
    monkeypatch.setattr("os.fsync", lambda descriptor: synced.append(saved(journal)))
    journal.append(MOVES[0])
    assert synced == [MOVES[:1]]


def test_matches_begun_in_one_second_get_a_file_each(journal):
    with closing(Journal.create(HEADER)) as other:
        assert other.path != journal.path


def test_a_full_disk_leaves_no_half_line_and_loses_nothing(journal):
    with disk_full_at(journal.path.stat().st_size + 10):
        journal.append(MOVES[0])
        journal.append(MOVES[1])
    assert f"{journal.path}. The system allows no larger file." in journal.problem
    assert saved(journal) == ()
    journal.append(MOVES[2])
    assert (journal.problem, saved(journal)) == (None, MOVES[:3])


def test_closing_tries_once_more(home):
    with disk_full_at(0):
        journal = Journal.create(HEADER)
        journal.append(MOVES[0])
    assert journal.problem
    assert names(home / "matches") == []
    journal.close()
    assert (journal.problem, saved(journal)) == (None, MOVES[:1])


def test_a_file_in_place_of_the_folder_is_named_and_kept(home):
    home.write_text("mine")
    with closing(Journal.create(HEADER)) as journal:
        assert "A file stands where a folder should be." in journal.problem
    assert home.read_text() == "mine"


def test_a_folder_deleted_during_play_is_made_again(journal, home):
    journal.append(MOVES[0])
    make_replaceable(journal._file)
    shutil.rmtree(home)
    journal.append(MOVES[1])
    assert saved(journal) == MOVES[:2]


def test_a_record_that_someone_else_changes_is_left_to_them(journal):
    theirs = journal.path
    theirs.write_text("edited")
    journal.append(MOVES[0])
    assert (theirs.read_text(), saved(journal)) == ("edited", MOVES[:1])


def test_a_true_copy_put_in_the_records_place_is_written_on(journal, home):
    shutil.copy(journal.path, home / "copy")
    make_replaceable(journal._file)
    (home / "copy").replace(journal.path)
    journal.append(MOVES[0])
    assert (names(home / "matches"), saved(journal)) == ([journal.path.name], MOVES[:1])


def test_a_read_only_folder_stops_the_saving_but_not_the_match(plain_home):
    set_mode(plain_home, 0o555)
    with closing(Journal.create(HEADER)) as journal:
        journal.append(MOVES[0])
        assert "Permission is denied." in journal.problem
        set_mode(plain_home, 0o755)
    assert saved(journal) == MOVES[:1]


@pytest.mark.parametrize("tail", ["\n", '\n{"type": "pl'])
def test_a_read_only_record_resumes_untouched_with_a_problem(plain_home, tail):
    path = plain_home / "match.jsonl"
    path.write_text(header_text() + tail)
    path.chmod(0o444)
    journal, _record = Journal.reopen(path)
    assert f"{path}. Permission is denied." in journal.problem
    journal.append(MOVES[0])
    assert (names(plain_home), path.read_text()) == ([path.name], header_text() + tail)
    path.chmod(0o644)
    journal.close()
    assert saved(journal) == MOVES[:1]


def test_a_match_is_open_in_one_copy_at_a_time(journal):
    with pytest.raises(RecordError, match="open in another copy"):
        Journal.reopen(journal.path)
    journal.close()
    resume(journal.path)


def test_a_killed_game_holds_no_lock_and_leaves_no_litter(tmp_path):
    path = tmp_path / "match.jsonl"
    path.write_text(header_text())  # no final newline, so the holder must lock a rewritten file
    command = [sys.executable, "-c", HOLDER, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        with pytest.raises(RecordError, match="open in another copy"):
            Journal.reopen(path)
        holder.kill()
    resume(path)
    assert names(tmp_path) == ["match.jsonl", "match.jsonl.bak"]


def test_a_plain_record_is_only_appended_to(tmp_path):
    path = tmp_path / "match.jsonl"
    write_record(path, HEADER, MOVES[:2])
    resume(path, *MOVES[2:])
    assert (names(tmp_path), actions_of(read_record(path))) == ([path.name], MOVES)


def test_a_rewrite_keeps_a_backup_and_unknown_keys(tmp_path):
    path = tmp_path / "match.jsonl"
    odd_line = '{"Type": "play", "seat": 0, "cards": ["5♣"], "Mood": "é\\ud800"}'
    original = f"{header_text(Club='Turin')}\r\n\r\n{odd_line}".encode("utf-16")
    path.write_bytes(original)
    resume(path, MOVES[1])
    assert (tmp_path / "match.jsonl.bak").read_bytes() == original
    assert path.read_bytes().decode().split("\n") == [
        header_text(Club="Turin"),
        '{"type": "play", "seat": 0, "cards": ["5C"], "Mood": "é\\ud800"}',
        '{"type": "play", "seat": 1, "cards": ["JC"]}',
        "",
    ]


def test_an_older_backup_is_never_overwritten(tmp_path):
    path = tmp_path / "match.jsonl"
    for tail in ("\n{", '\n{"', "\n{"):
        path.write_text(header_text() + tail)
        resume(path)
    assert names(tmp_path) == ["match.jsonl", "match.jsonl.2.bak", "match.jsonl.bak"]
    assert (tmp_path / "match.jsonl.bak").read_text() == header_text() + "\n{"


def test_no_rewrite_happens_without_its_backup(tmp_path):
    path = tmp_path / "match.jsonl"
    path.write_text(header_text(), encoding="utf-16")
    original = path.read_bytes()
    with disk_full_at(len(original) - 1):  # room for the rewritten file, but not for the backup
        journal, _record = Journal.reopen(path)
        journal.close()
    assert journal.problem
    assert (names(tmp_path), path.read_bytes()) == ([path.name], original)


def test_a_damaged_record_is_refused_untouched_and_unlocked(tmp_path):
    path = tmp_path / "match.jsonl"
    path.write_text(header_text(format=2))
    with pytest.raises(RecordError, match="newer format") as still_referenced:
        Journal.reopen(path)
    with pytest.raises(RecordError, match=still_referenced.value.reason):
        Journal.reopen(path)
    assert (names(tmp_path), path.read_text()) == ([path.name], header_text(format=2))


@pytest.mark.parametrize(("encoding", "length"), [("utf-8", 12), ("utf-16-le", 1)])
def test_a_record_cut_at_any_byte_resumes_or_is_refused(tmp_path, monkeypatch, encoding, length):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)  # thousands of syncs take too long
    lines = EVERY_LINE.read_text(encoding="utf-8").splitlines(keepends=True)[:length]
    lines.append('{"type": "note", "text": "♥ {\\"} 🂡", "more": [{}]}\n')
    data = "".join(lines).encode(encoding)
    ends = [len("".join(lines[:n]).rstrip().encode(encoding)) for n in range(1, len(lines) + 1)]
    path, backup = tmp_path / "match.jsonl", tmp_path / "match.jsonl.bak"
    for size in range(len(data) + 1):
        path.unlink(missing_ok=True)
        path.write_bytes(data[:size])
        whole = "".join(lines[: sum(end <= size for end in ends)]).encode()
        if not whole:
            with pytest.raises(RecordError, match="cut off" if size else "empty"):
                Journal.reopen(path)
            assert path.read_bytes() == data[:size]
            continue
        resume(path, hint_note(1))
        assert path.read_bytes() == whole + b'{"type": "note", "kind": "hint", "seat": 1}\n'
        if data[:size] != whole:
            assert backup.read_bytes() == data[:size]
            backup.unlink()


def test_a_record_never_grows_past_what_can_be_read(journal, monkeypatch):
    journal.append(MOVES[0])
    monkeypatch.setattr("holecards.storage.journal.MAX_RECORD_MEGABYTES", 0)
    journal.append(MOVES[1])
    assert "larger than 0 MB" in journal.problem
    assert saved(journal) == MOVES[:1]
