"""What the menus share: the console, the settings, and the way to a table."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from holecards.bots.roster import available_bots
from holecards.career.sequel import next_match
from holecards.match.flow import Flow
from holecards.match.lineups import name_to_keep
from holecards.match.modes import After
from holecards.match.session import VacantSeatError
from holecards.match.tables import Opening, Resumption, cut_off_notice
from holecards.plain import table, telling
from holecards.plain.console import Console
from holecards.plain.menu import pick
from holecards.plain.replay import Replay
from holecards.storage.records.lines import Player
from holecards.storage.records.record import Record
from holecards.storage.settings.store import LoadedSettings, save_settings
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _
from holecards.words.names import bot_title


def check_seats(seats: Sequence[Player]) -> None:
    if sum(seat.bot is None for seat in seats) > 1:
        raise UserError(
            _("Line mode seats only one person, since lines cannot be hidden again from the next.")
        )


class Host:
    def __init__(self, console: Console, loaded: LoadedSettings) -> None:
        self.console = console
        self.settings = self._saved_settings = loaded.settings
        self.unsaved: str | None = None  # why a match is not all on the disk
        self._settings_are_sound = not loaded.problems
        self._said: set[str] = set()

    def say_once(self, notice: object) -> None:
        if str(notice) not in self._said:
            self._said.add(str(notice))
            self.console.say(str(notice))

    def change_settings(self, **changes: Any) -> None:
        """They hold at once, even if they cannot be saved."""
        self.settings = self.settings.model_copy(update=changes)
        try:
            save_settings(self._saved_settings, self.settings)
            self._saved_settings = self.settings
        except UserError as error:
            self.say_once(error)

    def keep_own_name(self, names: Sequence[str]) -> None:
        if (name := name_to_keep(self.settings, names)) and self._settings_are_sound:
            self.change_settings(name=name)

    def open(self, opening: Opening) -> None:
        """Returns once the player has left the table, and whatever came after it."""
        if isinstance(opening, Record):
            self.console.say(cut_off_notice(opening))
            Replay(self.console, opening).run()
            return
        flow = opening if isinstance(opening, Flow) else self._resumed(opening)
        while flow and self._play(flow) and flow.mode.people:
            if flow.mode.after is After.GRADUATION:
                self.change_settings(tutorial_done=True)
            following = None if flow.mode.day else next_match(flow, self.settings)
            flow = self._resumed(following) if isinstance(following, Resumption) else following

    def _play(self, flow: Flow) -> bool:
        mode = flow.mode
        if mode.recorded:
            self.console.say(mode.caption and _(mode.caption) + ".")
            self.console.say(telling.table(mode.seats, flow.timeline.state.rules))
            self.keep_own_name([mode.names[place] for place in mode.people])
        if mode.people:
            self.say_once(_("Type help to hear what you can type."))
        try:
            return table.play(self.console, flow, self.settings)
        finally:
            self.unsaved = flow.session.problem or self.unsaved

    def _resumed(self, resumption: Resumption) -> Flow | None:
        with ExitStack() as unless_seated:
            unless_seated.callback(resumption.close)
            check_seats(resumption.seats)
            self.console.say(cut_off_notice(resumption.record))
            while True:
                try:
                    flow = resumption.flow()
                except VacantSeatError as error:
                    self.console.say(str(error))
                    if not (bot := self._stand_in(resumption.seats[error.place])):
                        return None
                    resumption.hand_over(error.place, bot)
                else:
                    unless_seated.pop_all()
                    return flow

    def _stand_in(self, seat: Player) -> str | None:
        was = _("This seat was played by {bot}. A record never loads code.")
        question = _("Who plays for {name}?").format(name=seat.name)
        bots = {bot: bot_title(bot) for bot in available_bots()}
        return pick(self.console, f"{question} {was.format(bot=printable(seat.bot, 30))}", bots)
