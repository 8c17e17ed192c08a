"""The table that "Play the bots" deals. The lobby of the screens has the same one."""

from functools import partial

from holecards.bots.roster import available_bots
from holecards.game import rules as limits
from holecards.match import lineups
from holecards.plain import telling
from holecards.plain.host import Host
from holecards.plain.menu import MenuEntry, pick, run_menu
from holecards.plain.settings import switch
from holecards.storage.settings.preferences import Lineup
from holecards.words.errors import UserError
from holecards.words.i18n import _
from holecards.words.names import bot_title
from holecards.words.rule_book import PRESET_WORDS, SWITCH_WORDS, match_length


def edit_table(host: Host) -> None:
    run_menu(host.console, lambda: _("The table. Type a number, or back."), _Editor(host).entries)


class _Editor:
    def __init__(self, host: Host) -> None:
        self._host = host

    @property
    def _lineup(self) -> Lineup:
        return lineups.lineup_for("bots", self._host.settings)

    def entries(self) -> list[MenuEntry]:
        seats, rules = self._lineup.seats, self._lineup.rules
        targets = limits.MIN_TARGET, limits.MAX_TARGET
        sizes = limits.MIN_HAND_SIZE, limits.largest_hand_size(len(seats))
        return [
            MenuEntry(_("Players: {players}").format(players=telling.players(seats)), self._reseat),
            MenuEntry(_("Take the rules from a preset"), self._choose_preset),
            MenuEntry(
                f"{_('Length')}: {match_length(rules.target)}",
                partial(self._ask_number, "target", *targets),
            ),
            MenuEntry(
                f"{_('Hand size')}: {rules.hand_size}",
                partial(self._ask_number, "hand_size", *sizes),
            ),
            *(
                switch(_(words.title), getattr(rules, name), partial(self._set, name))
                for name, words in SWITCH_WORDS.items()
            ),
        ]

    def _reseat(self) -> None:
        lineup = self._lineup
        others = [p for p in range(len(lineup.seats)) if p != lineups.own_place(lineup.seats)]
        choices = {place: telling.players([lineup.seats[place]]) for place in others}
        if len(lineup.seats) < limits.MAX_SEATS:
            choices[len(lineup.seats)] = _("add a seat")
        place = pick(self._host.console, _("Which seat?"), choices)
        if place is None:
            return
        bots = {bot: bot_title(bot) for bot in available_bots()}
        if place in others and len(lineup.seats) > limits.MIN_SEATS:
            bots[""] = _("remove")
        bot = pick(self._host.console, _("Which bot?"), bots)
        if bot == "":
            self._save(lineups.without_seat(lineup, place))
        elif bot and place in others:
            self._save(lineups.with_player(lineup, place, bot))
        elif bot:
            self._save(lineups.with_seat_added(lineup, bot))

    def _choose_preset(self) -> None:
        seats = self._lineup.seats
        presets = {name: limits.preset(name, len(seats)) for name in limits.PRESETS}
        labels = {name: ". ".join(map(_, words)) for name, words in PRESET_WORDS.items()}
        if name := pick(self._host.console, _("Which preset?"), labels):
            self._save(Lineup(seats=seats, rules=presets[name]))

    def _ask_number(self, rule: str, low: int, high: int) -> None:
        request = _("Type a whole number from {low} to {high}.").format(low=low, high=high)
        text = self._host.console.ask(request)
        if text.isdecimal() and low <= int(text) <= high:
            self._set(rule, int(text))
        elif text:
            raise UserError(_("Nothing was changed."))

    def _set(self, rule: str, value: int) -> None:
        self._save(lineups.with_rules(self._lineup, **{rule: value}))

    def _save(self, lineup: Lineup) -> None:
        stored = self._host.settings.lineups
        self._host.change_settings(lineups=stored.model_copy(update={"bots": lineup}))
