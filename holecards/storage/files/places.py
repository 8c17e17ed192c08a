"""Where the game's files live. Asking creates nothing."""

import os
import sys
from pathlib import Path

import platformdirs

APP = "holecards"


def settings_path() -> Path:
    return _kept(platformdirs.user_config_path(APP, appauthor=False), "settings.toml", "CONFIG")


def matches_folder() -> Path:
    return _kept(platformdirs.user_data_path(APP, appauthor=False), "matches", "DATA")


def answers_path() -> Path:
    return _kept(platformdirs.user_data_path(APP, appauthor=False), "puzzles.jsonl", "DATA")


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(APP, appauthor=False)


def logs_folder() -> Path:
    home = _home()
    return home / "logs" if home else platformdirs.user_log_path(APP, appauthor=False)


def _kept(usual: Path, name: str, kind: str) -> Path:
    """On macOS, only newer versions of platformdirs obey XDG. What exists is used where it is."""
    if home := _home():
        return home / name
    folders = [usual]
    if sys.platform == "darwin":
        xdg = os.environ.get(f"XDG_{kind}_HOME")
        folders.append(Path.home() / "Library" / "Application Support" / APP)
        folders += [Path(xdg) / APP] if xdg else []
    exists = os.path.exists  # unlike Path's, it never raises
    return next((folder / name for folder in folders if exists(folder / name)), usual / name)


def _home() -> Path | None:
    home = os.environ.get("HOLECARDS_HOME")
    # Unlike Path.expanduser, this does not raise on a user who does not exist.
    return Path(os.path.expanduser(home)).absolute() if home else None  # noqa: PTH111
