"""The settings. Each holds, and is saved, as it is changed."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from holecards.match.lineups import cycled, own_name
from holecards.ui.screens.dialogs import MenuScreen
from holecards.ui.widgets.menu import Item
from holecards.words.i18n import LANGUAGES, _, pgettext
from holecards.words.names import checked_name

Value = TypeVar("Value")


class SettingsScreen(MenuScreen):
    def caption(self) -> str:
        return _("Settings")

    def items(self) -> list[Item]:
        name = own_name(self.app.settings)
        switch = {False: _("off"), True: _("on")}
        paces = {
            "slow": pgettext("pace", "slow"),
            "normal": pgettext("pace", "normal"),
            "fast": pgettext("pace", "fast"),
        }
        themes = {"felt": _("felt"), "light": _("light"), "contrast": _("high contrast")}
        rename = partial(self.app.lobby.ask, _("Name"), name, self._rename)
        return [
            Item(_("Name"), name, rename, verb=_("rename"), about=_("Your name against the bots.")),
            self._choice("pace", _("Pace"), paces, _("How long the bots take over a move.")),
            self._choice("language", _("Language"), {"auto": _("automatic"), **LANGUAGES}),
            self._choice("theme", _("Theme"), themes),
            self._choice(
                "four_colour", _("Four colours"), switch, _("A colour for each suit: A♣ A♦ A♥ A♠")
            ),
            self._choice(
                "ascii", _("ASCII only"), switch, _("For fonts that lack suits and borders.")
            ),
            self._choice("animations", _("Moving cards"), switch),
            self._choice("bell", _("Bell"), switch, _("Ring when your turn comes.")),
        ]

    def _choice(self, key: str, label: str, values: Mapping[Value, str], about: str = "") -> Item:
        current = getattr(self.app.settings, key)

        def change(step: int) -> None:
            self.app.change_settings(**{key: cycled(list(values), current, step)})

        return Item(label, values[current], change=change, about=about)

    def _rename(self, text: str) -> None:
        self.app.change_settings(name=checked_name(text))
