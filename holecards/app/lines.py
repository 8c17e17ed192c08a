"""The game in line mode, and its router: what is told at each destination."""

import sys
from functools import partial
from typing import TYPE_CHECKING, assert_never

from holecards.app.lobby import LobbyNews, home_front_end, lobby_entries
from holecards.app.settings import settings_menu
from holecards.base.endings import before_ending, finish
from holecards.base.errors import UserError
from holecards.base.i18n import _
from holecards.base.streams import terminal_restorer
from holecards.features.cup.lines import tell_cup, tell_cup_entry
from holecards.features.daily.lines import tell_daily
from holecards.features.evening.evening import evening_of
from holecards.features.evening.lines import ending_for, evening_lines
from holecards.features.history.lines import tell_past_matches
from holecards.features.hosting.opening import go_on_with, invite, with_its_hosting
from holecards.features.ladder.lines import tell_ladder
from holecards.features.people.lines import EndingThatAsksForAName, choose_who_plays, tell_picker
from holecards.features.people.renaming import has_just_finished_a_first_match, is_nameless
from holecards.features.people.seating import picker_for
from holecards.features.play.lines.coaching import Reviewer
from holecards.features.play.lines.table import Ending, play
from holecards.features.puzzles.lines import tell_puzzles
from holecards.features.puzzles.series import PuzzleSeries
from holecards.features.report.lines import tell_past_report
from holecards.features.statistics.lines import tell_statistics, theme_to_train
from holecards.features.watch.lines.replay import Replay
from holecards.features.watch.lines.spectator import watch
from holecards.frontend.destinations import (
    Ask,
    Back,
    BackToRoom,
    Confirm,
    Destination,
    EnterCup,
    InviteFriends,
    Load,
    Lobby,
    Onward,
    PlayAt,
    Quit,
    Resume,
    SeatTable,
    ShowCup,
    ShowDaily,
    ShowEvening,
    ShowHelp,
    ShowLadder,
    ShowMenu,
    ShowPastMatches,
    ShowPeople,
    ShowPuzzles,
    ShowReplay,
    ShowReport,
    ShowSettings,
    ShowStatistics,
    TickPeople,
)
from holecards.frontend.menus import Menu
from holecards.match.seat import Seat
from holecards.plain import words
from holecards.plain.commands import quit_game
from holecards.plain.console import Console
from holecards.plain.line_mode import LineMode
from holecards.plain.menu import run_menu
from holecards.storage.index.archive import list_matches
from holecards.storage.settings.store import LoadedSettings

if TYPE_CHECKING:
    from holecards.features.hosting.attendee import Attendee


def launch(loaded: LoadedSettings, first: "Destination | Attendee | None" = None) -> int:
    """Run line mode on stdin and stdout, and return the exit status."""
    before_ending(terminal_restorer())  # a signal may come while a line is being edited
    lines = HoleCardsLines(Console(sys.stdin, sys.stdout), loaded)
    lines.run(first)
    finish()
    if lines.front.unsaved:
        raise UserError(lines.front.unsaved)
    return 0


class HoleCardsLines(LineMode):
    """Line mode for whoever sits at this machine: the main menu, and the router."""

    def __init__(self, console: Console, loaded: LoadedSettings) -> None:
        super().__init__(console, partial(home_front_end, loaded, is_line_mode=True))
        self._puzzles = PuzzleSeries(self.front)

    def run(self, first: "Destination | Attendee | None" = None) -> None:
        """Begin with `first`: a destination, or the room of a party that is open already."""
        with self.running():
            self.front.greet()
            if first is not None and (destination := self._arrive(first)):
                self.go(destination)
            if first is None or _leads_to_the_menu(first):
                run_menu(self.console, self._main_menu, {words.TRAIN: self._train})

    def visit(self, destination: Destination) -> Destination | None:
        match destination:
            case ShowMenu() | Confirm() | Ask() | ShowHelp():
                self.tell_dialog(destination)
            case Load(find):
                return find(self.people)
            case Lobby():
                if destination.after_tutorial:
                    self.front.change_settings(tutorial_done=True)
            case Back() | BackToRoom():
                pass  # whoever has come here is returned to
            case Quit():
                quit_game()
            case ShowSettings():
                return ShowMenu(partial(settings_menu, self.front))
            case PlayAt(seat):
                if seat.numbers:
                    return play(self, destination, partial(_ending, seat))
                return watch(self, destination)
            case Resume():
                return self._arrive(go_on_with(self.front, destination))
            case ShowReplay(record):
                Replay(self, with_its_hosting(record)).run()
            case ShowReport(played):
                tell_past_report(self, played)
            case ShowEvening(played):
                self.console.say(*evening_lines(evening_of(played, self.people)))
            case ShowPeople():
                choose_who_plays(self)
            case SeatTable() | TickPeople():
                return tell_picker(self, picker_for(self.front, destination))
            case InviteFriends():
                return self._arrive(invite(destination, self.people))
            case ShowLadder():
                tell_ladder(self)
            case ShowDaily():
                tell_daily(self)
            case ShowPuzzles():
                tell_puzzles(self, self._puzzles, destination)
            case EnterCup():
                tell_cup_entry(self)
            case ShowCup():
                tell_cup(self, destination)
            case ShowPastMatches():
                tell_past_matches(self)
            case ShowStatistics():
                if any(each.costliest_theme for each in tell_statistics(self.console, self.people)):
                    self.console.say(_("Type train for puzzles on what costs you most."))
            case _:
                assert_never(destination)
        return None

    def _arrive(self, place: "Destination | Attendee") -> Destination | None:
        if isinstance(place, Destination):
            return place
        from holecards.features.hosting.lines.room import attend  # only hosting needs it

        attend(self, place)
        return None

    def _main_menu(self) -> Menu:
        news = LobbyNews.of(list_matches(), self.people)
        if news.unreadable:
            self.front.warn_once(news.unreadable)
        notes = [news.last_evening.sentence] if news.last_evening else []
        return Menu(_("Hole Cards, main menu"), lobby_entries(self.front, news), notes)

    def _train(self) -> None:
        self.go(ShowPuzzles(theme_to_train(self.console, self.people.playing)))


def _ending(seat: Seat, lines: LineMode, onward: Onward, reviewer: Reviewer) -> Ending:
    ending, people = ending_for(lines, onward, reviewer), lines.people
    may_ask = seat.mode.recorded and is_nameless(people, seat.mode.seats)
    if may_ask and has_just_finished_a_first_match(people.playing):
        return EndingThatAsksForAName(lines, ending)
    return ending


def _leads_to_the_menu(first: "Destination | Attendee") -> bool:
    """Whether the main menu follows. What is only watched, replayed or hosted ends the program."""
    if isinstance(first, Resume):
        return any(player.bot is None for player in first.resumption.seats)
    if isinstance(first, PlayAt):
        return bool(first.seat.numbers)
    return isinstance(first, ShowPuzzles)
