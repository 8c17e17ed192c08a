import os
import sys

import pytest

from holecards.cli.entry import run
from holecards.storage.files.places import cache_folder, matches_folder, settings_path
from holecards.storage.logs import log_crash
from tests.storage.samples import EVERY_LINE


def test_everything_lies_under_holecards_home_and_asking_creates_nothing(home):
    assert (settings_path(), matches_folder()) == (home / "settings.toml", home / "matches")
    assert not home.exists()


def test_otherwise_the_platform_decides(tmp_path, monkeypatch):
    monkeypatch.setenv("HOLECARDS_HOME", "")
    for kind in ("config", "data", "cache") if sys.platform == "linux" else ():
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(tmp_path / kind))
    settings, data, cache = {
        "linux": ("config/holecards", "data/holecards", "cache/holecards"),
        "win32": ("Local/holecards", "Local/holecards", "Local/holecards/Cache"),
        "darwin": (*["Application Support/holecards"] * 2, "Library/Caches/holecards"),
    }[sys.platform]
    assert settings_path().match(f"{settings}/settings.toml")
    assert matches_folder().match(f"{data}/matches")
    assert cache_folder().match(cache)


def test_each_crash_gets_a_log_of_its_own(home):
    first, second = log_crash(Exception("one")), log_crash(Exception("two \udc80"))
    assert first.read_text() == "Exception: one\n"
    assert second.read_text() == "Exception: two \\udc80\n"
    assert first.parent == home / "logs"


def test_a_crash_log_that_cannot_be_written_is_no_second_crash(home):
    home.touch()
    assert log_crash(Exception("text")) is None


@pytest.fixture
def homeless(monkeypatch, tmp_path):
    """No variable names a home, and the system does not know the user."""
    pytest.importorskip("pwd")
    for name in [*os.environ]:
        if name.endswith("HOME"):
            monkeypatch.delenv(name)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    yield
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "command", [["--version"], ["play", "--help"], ["rules"], ["check", str(EVERY_LINE)]]
)
def test_without_a_home_folder_commands_that_need_none_work(command, homeless, capsys):
    assert (run(command), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize(
    "command", ["stats", "daily --share", "--plain", "--plain play", "--plain puzzles"]
)
def test_without_a_home_folder_the_others_name_the_remedy(command, homeless, capsys):
    assert run(command.split()) == 1
    assert "Set HOLECARDS_HOME" in capsys.readouterr().err
