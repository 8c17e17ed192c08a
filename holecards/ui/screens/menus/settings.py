"""The settings and the house rules. Each holds, and is saved, as it is changed."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from holecards.game.rules import MIN_HAND_SIZE, largest_hand_size
from holecards.match.lineups import LineupKind, cycled, own_name
from holecards.ui.requests import AskText
from holecards.ui.screens.dialogs import MenuScreen
from holecards.ui.screens.menus.table_editor import TableEditor
from holecards.ui.widgets.menu import Item
from holecards.words.i18n import LANGUAGES, _, pgettext
from holecards.words.names import checked_name
from holecards.words.rule_book import SWITCH_WORDS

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
        rename = self.asking(lambda: AskText(_("Name"), name, self._rename))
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
            self._choice(
                "text_look",
                _("Text look"),
                switch,
                _("No pictures, for fonts that leave gaps between half blocks."),
            ),
            self._choice("animations", _("Moving cards"), switch),
            self._choice("bell", _("Bell"), switch, _("Ring when your turn comes.")),
            self._choice(
                "plain",
                _("Always start in line mode"),
                switch,
                _("For a screen reader. holecards --no-plain comes back here."),
            ),
        ]

    def _choice(self, key: str, label: str, values: Mapping[Value, str], about: str = "") -> Item:
        current = getattr(self.app.settings, key)

        def change(step: int) -> None:
            self.app.change_settings(**{key: cycled(list(values), current, step)})

        return Item(label, values[current], change=change, about=about)

    def _rename(self, text: str) -> None:
        self.app.rename(checked_name(text))


class HouseRulesScreen(MenuScreen):
    def __init__(self, kind: LineupKind) -> None:
        super().__init__()
        self._editor = TableEditor(self.app, kind)

    def caption(self) -> str:
        return _("House rules")

    def items(self) -> list[Item]:
        rules = self._editor.lineup.rules
        dealt = Item(
            _("Hand size"),
            str(rules.hand_size),
            change=self._step_hand_size,
            about=_("Cards dealt to each player."),
        )
        switches = [
            Item(
                _(words.title),
                _("on") if getattr(rules, switch) else _("off"),
                change=partial(self._flip, switch),
                about=_(words.effect),
            )
            for switch, words in SWITCH_WORDS.items()
        ]
        return [dealt, *switches]

    def _step_hand_size(self, step: int) -> None:
        lineup = self._editor.lineup
        sizes = range(MIN_HAND_SIZE, largest_hand_size(len(lineup.seats)) + 1)
        self._editor.set_rules(hand_size=cycled(sizes, lineup.rules.hand_size, step))

    def _flip(self, switch: str, _step: int) -> None:
        self._editor.set_rules(**{switch: not getattr(self._editor.lineup.rules, switch)})
