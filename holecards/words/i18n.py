"""The language in use. Translate at the moment of showing, so that it can change at any time."""

import gettext
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from holecards.words.ascii import in_ascii, spelled_in_ascii

LANGUAGES = {"en": "English", "it": "Italiano", "de": "Deutsch"}
LOCALES = Path(__file__).parent.parent / "locales"
DOMAIN = "holecards"

_STARTING_ENVIRONMENT = dict(os.environ)

_catalog = gettext.NullTranslations()
_language = "en"
_ascii_only = False
_spared = "ascii"


def set_language(language: str) -> None:
    global _catalog, _language
    _catalog = gettext.translation(DOMAIN, LOCALES, [language], fallback=True)
    _language = language


def current_language() -> str:
    return _language


def set_ascii_only(wanted: bool, spared: str = "ascii") -> None:
    """In lines of text, the letters that the encoding `spared` can write are kept."""
    global _ascii_only, _spared
    _ascii_only, _spared = wanted, spared


def ascii_only() -> bool:
    return _ascii_only


def locale_language(environ: Mapping[str, str] = _STARTING_ENVIRONMENT) -> str:
    """The first language that we speak among those the locale asks for, else English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(environ.get, variables)), "")
    codes = (name[:2].lower() for name in (wanted.split(":") if wanted else system_languages()))
    return next((code for code in codes if code in LANGUAGES), "en")


def as_shown(text: str) -> str:
    """The text as the output will have it, for whoever lines up columns or writes it."""
    return in_ascii(text, _spared) if _ascii_only else text


def _(message: str) -> str:
    return _spelled(_catalog.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _spelled(_catalog.ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    return _spelled(_catalog.pgettext(context, message))


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark a constant for translation; pass it to `_` when it is shown."""
    return message


def _spelled(text: str) -> str:
    """Letters are respelled here, before anything is laid out, because that lengthens words."""
    return spelled_in_ascii(text) if _ascii_only else text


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
