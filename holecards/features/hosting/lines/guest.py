"""A guest's line mode: asking for a seat at the door, and where a guest may go."""

from collections.abc import Mapping
from functools import partial
from typing import assert_never

from holecards.base.errors import UserError
from holecards.base.i18n import _
from holecards.features.evening.lines import evening_lines
from holecards.features.hosting.attendee import Attendee
from holecards.features.hosting.door import Newcomer
from holecards.features.hosting.guest_front_end import GuestChoices, GuestFrontEnd, for_guest
from holecards.features.hosting.lines.room import attend, rule_book_commands
from holecards.features.hosting.menus import (
    guest_settings_menu,
)
from holecards.features.report.lines import tell_past_report
from holecards.frontend.destinations import (
    Ask,
    Back,
    BackToRoom,
    Confirm,
    Destination,
    Quit,
    ShowEvening,
    ShowHelp,
    ShowMenu,
    ShowReport,
    ShowSettings,
)
from holecards.plain import words
from holecards.plain.commands import obey, quit_game
from holecards.plain.console import Console
from holecards.plain.line_mode import LineMode
from holecards.words.rule_book import in_three_lines


class GuestLines(LineMode):
    """A guest's line mode, and its router. It has no main menu: leaving the party ends it."""

    front: GuestFrontEnd

    def __init__(
        self, console: Console, guest: Attendee | Newcomer, environ: Mapping[str, str]
    ) -> None:
        self._guest, self._attendee = guest, guest if isinstance(guest, Attendee) else None
        choices = self._attendee.choices() if self._attendee else GuestChoices()
        super().__init__(console, partial(GuestFrontEnd, choices, environ, is_line_mode=True))

    def run(self) -> None:
        with self.running():
            if isinstance(self._guest, Newcomer):
                self._attendee = _ask_for_a_seat(self, self._guest)
                self.front.take_up(self._attendee.choices())
            assert self._attendee is not None
            attend(self, self._attendee)

    def visit(self, destination: Destination) -> Destination | None:
        allowed = for_guest(destination)
        match allowed:
            case ShowMenu() | Confirm() | Ask() | ShowHelp():
                self.tell_dialog(allowed)
            case ShowSettings():
                return ShowMenu(partial(guest_settings_menu, self.front, self._attendee))
            case ShowReport(played):
                tell_past_report(self, played)
            case ShowEvening(played):
                assert self._attendee is not None
                self.console.say(
                    *evening_lines(self._attendee.evening_of(played), not played.sight.whose)
                )
            case Back() | BackToRoom():
                pass  # the room has come here, and is returned to
            case Quit():
                quit_game()
            case _:
                assert_never(allowed)
        return None


def _ask_for_a_seat(lines: LineMode, newcomer: Newcomer) -> Attendee:
    """Ask for their name, and wait with them for the host's answer."""
    console = lines.console
    commands = {
        **rule_book_commands(console, None),
        words.SETTINGS: lines.front.going(ShowSettings()),
        words.BACK: quit_game,
    }

    def take_name(line: str) -> None:
        try:
            newcomer.ask(newcomer.checked_name(line)).result()
        except UserError as error:
            console.say(str(error))

    newcomer.wake_with(console.wake)
    console.say(_("Welcome to Hole Cards."))
    if wish := newcomer.earlier_wish:
        newcomer.ask(*wish).result()
    while not newcomer.name:
        console.say(newcomer.status())
        obey(console, commands, take_name, [newcomer.status()])
    if not (newcomer.attendee or newcomer.farewell):
        console.say(newcomer.status())
        lines.front.warn_once("\n".join(in_three_lines()))
        console.say(_("Type rules to hear more."))
    while not newcomer.attendee:
        if newcomer.farewell:
            quit_game()
        if console.listen(prompt=False) and not newcomer.attendee:
            obey(console, commands, lambda _line: console.say(newcomer.status()))
    return newcomer.attendee
