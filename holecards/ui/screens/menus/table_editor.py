"""The lobby's right-hand side: who sits where, how long the match is, and the house rules."""

from functools import partial

from holecards.bots.roster import available_bots
from holecards.game import rules as limits
from holecards.game.rules import Rules
from holecards.match import lineups
from holecards.storage.records.lines import Player
from holecards.storage.settings.preferences import Lineup
from holecards.ui.base_app import BaseApp
from holecards.ui.input.keys import Handler
from holecards.ui.requests import AskText, EditRules
from holecards.ui.widgets.menu import Item
from holecards.words.errors import UserError
from holecards.words.i18n import _, ngettext
from holecards.words.names import bot_title, checked_name
from holecards.words.rule_book import PRESET_WORDS, match_length, switches_on


class TableEditor:
    """Edits one line-up, which lives in the settings."""

    def __init__(self, app: BaseApp, kind: lineups.LineupKind) -> None:
        self._app, self._kind = app, kind

    @property
    def lineup(self) -> Lineup:
        return lineups.lineup_for(self._kind, self._app.settings)

    def items(self, deal: Handler) -> list[Item]:
        lineup = self.lineup
        items = [self._seat_item(lineup, place) for place in range(len(lineup.seats))]
        if len(lineup.seats) < limits.MAX_SEATS:
            items.append(Item("+ " + _("add a seat"), choose=self._add_seat, verb=_("add")))
        return [
            *items,
            self._preset_item(lineup),
            Item(
                _("Length"),
                match_length(lineup.rules.target),
                choose=self._ask_target,
                change=self._step_target,
                verb=_("type a number"),
            ),
            Item(
                _("House rules"),
                _house_rules_summary(lineup.rules),
                choose=lambda: self._app.request(EditRules(self._kind)),
            ),
            Item("[ " + _("Deal") + " ]", choose=deal, verb=_("deal"), gap_above=True),
        ]

    def set_rules(self, **changes: int) -> None:
        self._save(lineups.with_rules(self.lineup, **changes))

    def _preset_item(self, lineup: Lineup) -> Item:
        presets = {name: limits.preset(name, len(lineup.seats)) for name in limits.PRESETS}
        current = next((name for name, rules in presets.items() if rules == lineup.rules), None)

        def change(step: int) -> None:
            name = lineups.cycled(limits.PRESETS, current, step) if current else "match"
            self._save(Lineup(seats=lineup.seats, rules=presets[name]))

        title, about = map(_, PRESET_WORDS[current]) if current else (_("your own"), "")
        return Item(_("Game"), title, change=change, about=about, gap_above=True)

    def _seat_item(self, lineup: Lineup, place: int) -> Item:
        seat, removable = lineup.seats[place], len(lineup.seats) > limits.MIN_SEATS
        return Item(
            f"{place + 1} {seat.name}",
            _("person") if seat.bot is None else _("{bot} bot").format(bot=bot_title(seat.bot)),
            choose=lambda: self._app.request(
                AskText(_("Name"), seat.name, partial(self._rename, place))
            ),
            change=partial(self._step_player, place),
            remove=(lambda: self._save(lineups.without_seat(lineup, place))) if removable else None,
            verb=_("rename"),
        )

    def _add_seat(self) -> None:
        bot = None if self._kind == "hot_seat" else lineups.USUAL_BOT
        self._save(lineups.with_seat_added(self.lineup, bot))

    def _step_player(self, place: int, step: int) -> None:
        lineup = self.lineup
        players = available_bots() if self._kind == "watch" else (None, *available_bots())
        current = lineup.seats[place].bot
        bot = lineups.cycled(players, current, step) if current in players else players[0]
        self._save(lineups.with_player(lineup, place, bot))

    def _rename(self, place: int, text: str) -> None:
        lineup = self.lineup
        name = checked_name(text, (seat.name for seat in lineups.others_than(lineup, place)))
        if self._kind == "bots" and place == lineups.own_place(lineup.seats):
            self._app.rename(name)
        self._save(lineups.with_seat(lineup, place, Player(name=name, bot=lineup.seats[place].bot)))

    def _step_target(self, step: int) -> None:
        target = self.lineup.rules.target
        self.set_rules(target=lineups.cycled(sorted({*lineups.TARGETS, target}), target, step))

    def _ask_target(self) -> None:
        target = str(self.lineup.rules.target)
        self._app.request(AskText(_("Points to win"), target, self._type_target))

    def _type_target(self, text: str) -> None:
        if not text.strip().isdecimal() or not limits.MIN_TARGET <= int(text) <= limits.MAX_TARGET:
            raise UserError(
                _("Type a whole number from {low} to {high}.").format(
                    low=limits.MIN_TARGET, high=limits.MAX_TARGET
                )
            )
        self.set_rules(target=int(text))

    def _save(self, lineup: Lineup) -> None:
        stored = self._app.settings.lineups
        self._app.change_settings(lineups=stored.model_copy(update={self._kind: lineup}))


def _house_rules_summary(rules: Rules) -> str:
    count = len(switches_on(rules)) + (rules.hand_size != Rules().hand_size)
    if not count:
        return _("none")
    return ngettext("{count} in force", "{count} in force", count).format(count=count)
