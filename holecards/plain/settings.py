"""The settings that make a difference to line mode."""

from collections.abc import Callable
from functools import partial

from holecards.career.people import aliases_taking_along, take_along_question, would_be_left_behind
from holecards.match.lineups import own_name
from holecards.plain.console import confirm
from holecards.plain.host import Host
from holecards.plain.menu import MenuEntry, pick, run_menu
from holecards.words.i18n import LANGUAGES, _, locale_language, set_language
from holecards.words.names import checked_name


def edit_settings(host: Host) -> None:
    run_menu(host.console, lambda: _("Settings. Type a number, or back."), partial(_entries, host))


def switch(label: str, is_on: bool, change: Callable[[bool], object]) -> MenuEntry:
    return MenuEntry(f"{label}: {_('on') if is_on else _('off')}", partial(change, not is_on))


def _entries(host: Host) -> list[MenuEntry]:
    settings = host.settings
    return [
        MenuEntry(f"{_('Name')}: {own_name(settings)}", partial(_rename, host)),
        MenuEntry(f"{_('Language')}: {_languages()[settings.language]}", partial(_translate, host)),
        switch(
            _("Always start in line mode"),
            settings.plain,
            lambda on: host.change_settings(plain=on),
        ),
        switch(
            _("ASCII only, from the next start"),
            settings.ascii,
            lambda on: host.change_settings(ascii=on),
        ),
    ]


def _languages() -> dict[str, str]:
    return {"auto": _("automatic"), **LANGUAGES}


def _rename(host: Host) -> None:
    if text := host.console.ask(_("Type your name, or an empty line to keep it.")):
        old = own_name(host.settings)
        host.change_settings(name=checked_name(text))
        left_behind = would_be_left_behind(old, host.settings)
        if left_behind and confirm(host.console, take_along_question(old, host.settings)):
            host.change_settings(aliases=aliases_taking_along(old, host.settings))


def _translate(host: Host) -> None:
    if language := pick(host.console, _("Language") + ".", _languages()):
        set_language(locale_language() if language == "auto" else language)
        host.change_settings(language=language)
