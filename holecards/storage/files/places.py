"""Where the game's files live. Asking creates nothing."""

import os
from pathlib import Path

import platformdirs

APP = "holecards"


def settings_path() -> Path:
    return (_home() or platformdirs.user_config_path(APP, appauthor=False)) / "settings.toml"


def matches_folder() -> Path:
    return (_home() or platformdirs.user_data_path(APP, appauthor=False)) / "matches"


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(APP, appauthor=False)


def logs_folder() -> Path:
    home = _home()
    return home / "logs" if home else platformdirs.user_log_path(APP, appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("HOLECARDS_HOME")
    # Unlike Path.expanduser, this does not raise on a user who does not exist.
    return Path(os.path.expanduser(home)).absolute() if home else None  # noqa: PTH111
