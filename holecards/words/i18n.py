"""The language in use. Translate at the moment of showing, so that it can change at any time."""

import gettext
from collections.abc import Mapping
from pathlib import Path

LANGUAGES = {"en": "English", "it": "Italiano", "de": "Deutsch"}
LOCALES = Path(__file__).parent.parent / "locales"
DOMAIN = "holecards"

_catalog = gettext.NullTranslations()
_language = "en"


def set_language(language: str) -> None:
    global _catalog, _language
    _catalog = gettext.translation(DOMAIN, LOCALES, [language], fallback=True)
    _language = language


def current_language() -> str:
    return _language


def locale_language(environ: Mapping[str, str]) -> str:
    """The first language that we speak among those the locale asks for, else English."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if wanted := environ.get(variable):
            codes = (name[:2].lower() for name in wanted.split(":"))
            return next((code for code in codes if code in LANGUAGES), "en")
    return "en"


def _(message: str) -> str:
    return _catalog.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalog.pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark a constant for translation; pass it to `_` when it is shown."""
    return message
