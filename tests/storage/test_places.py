import sys

from holecards.storage.files.places import cache_folder, matches_folder, settings_path
from holecards.ui.launch import save_crash_log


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
    first, second = save_crash_log("one"), save_crash_log("two \udc80")
    assert (first.read_text(), second.read_text()) == ("one", r"two \udc80")
    assert first.parent == home / "logs"


def test_a_crash_log_that_cannot_be_written_is_no_second_crash(home):
    home.touch()
    assert save_crash_log("text") is None
