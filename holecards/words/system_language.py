"""The language of a system that does not tell it in the environment."""

import sys
from contextlib import suppress
from pathlib import Path


def system_languages() -> list[str]:
    """Names such as "de_DE", the preferred first."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(Exception):  # a file of the system's, which may be in any state
            data = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(map(str, plistlib.loads(data)["AppleLanguages"]))
    return []
