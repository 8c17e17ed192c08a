import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from holecards.storage.index.database import derived, index_path, keep_derived


def test_asking_makes_nothing(home):
    assert derived("grades") is None
    assert not home.exists()


@pytest.mark.parametrize("text", ["", "12", "é\0\ud800", "x" * 100_000], ids=range(4))
def test_the_last_text_kept_comes_back(text):
    keep_derived(text, "earlier")
    keep_derived(text, text)
    assert (derived(text), derived("another")) == (text, None)


def test_a_changed_byte_loses_the_text_rather_than_change_it():
    keep_derived("cost", "1.25")
    index_path().write_bytes(index_path().read_bytes().replace(b"1.25", b"7.25"))
    assert derived("cost") is None


def test_many_may_keep_at_once(monkeypatch):
    monkeypatch.setattr("holecards.storage.index.database._WAIT", 60)  # however slow the machine
    keep_derived("first", "")  # an earlier test may have found the index held
    keys = list("abcdefgh")
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(keep_derived, keys, keys))
    assert list(map(derived, keys)) == keys


@pytest.mark.parametrize("hold", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE"])
def test_an_index_that_another_program_holds_is_waited_for_once(hold, monkeypatch):
    keep_derived("first", "text")
    waits, connect = [], sqlite3.connect
    monkeypatch.setattr(
        "sqlite3.connect", lambda path, timeout: waits.append(timeout) or connect(path, timeout=0)
    )
    with closing(connect(index_path())) as other:
        other.execute(hold)
        for key in "abc":
            keep_derived(key, "text")
            assert derived(key) is None
    assert waits[0] > 0
    assert set(waits[1:]) == {0}
    keep_derived("later", "text")
    assert (derived("later"), waits[-1]) == ("text", waits[0])
