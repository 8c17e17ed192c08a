"""Every screen that can be asked for, by the name that `app.go` takes with its arguments.

Each is imported when it is first needed, so the lobby shows sooner.
"""

from importlib import import_module
from typing import Any, NamedTuple

from textual.screen import Screen


class Route(NamedTuple):
    screen: str  # its module under `screens`, and its class
    from_the_bottom: bool = False  # the screens over the first one close before it opens

    def build(self, *arguments: object) -> Screen[Any]:
        module, _dot, name = self.screen.rpartition(".")
        kind = getattr(import_module(f"holecards.ui.screens.{module}"), name)
        screen: Screen[Any] = kind(*arguments)
        return screen


ROUTES = {
    # At a match.
    "table": Route("match.play.PlayScreen", from_the_bottom=True),
    "aside": Route("match.play.PlayScreen"),
    "watch": Route("match.watch.WatchScreen", from_the_bottom=True),
    "menu": Route("match.table.MatchMenu"),
    "handover": Route("match.table.HandoverScreen"),
    "reveal": Route("match.reveal.RevealScreen"),
    "review": Route("match.review.ReviewScreen"),
    "match review": Route("match.review.MatchReviewScreen"),
    "replay": Route("match.replay.ReplayScreen"),
    "report": Route("career.report.ReportScreen", from_the_bottom=True),
    "evening": Route("career.evening.EveningScreen", from_the_bottom=True),
    # At a party.
    "room": Route("party.room.RoomScreen", from_the_bottom=True),
    "seats": Route("party.seats.SeatsScreen"),
    "party menu": Route("party.menus.PartyMenu"),
    "phrases": Route("party.menus.PhrasesScreen"),
    "host options": Route("party.menus.HostOptionsScreen"),
    "hosting help": Route("party.menus.HostingHelpScreen"),
    # A career.
    "past report": Route("career.report.ReportScreen"),
    "matches": Route("career.past_matches.MatchesScreen"),
    "statistics": Route("career.statistics.StatisticsScreen"),
    "ladder": Route("career.ladder.LadderScreen"),
    "daily": Route("career.daily.DailyScreen"),
    "verdict": Route("career.puzzles.VerdictScreen", from_the_bottom=True),
    "attempt": Route("career.verdict.AttemptScreen"),
    "puzzle progress": Route("career.puzzles.PuzzleProgressScreen"),
    "cup": Route("career.cup.CupScreen", from_the_bottom=True),
    "cup entry": Route("career.cup.EntryScreen", from_the_bottom=True),
    "honours": Route("career.cup.HonoursScreen"),
    # Menus, pages and questions.
    "settings": Route("menus.settings.SettingsScreen"),
    "house rules": Route("menus.settings.HouseRulesScreen"),
    "who": Route("menus.people.WhoScreen"),
    "faces": Route("menus.people.FacesScreen"),
    "table rules": Route("menus.people.TableRulesScreen"),
    "help": Route("menus.pages.HelpScreen"),
    "log": Route("menus.pages.LogScreen"),
    "notices": Route("menus.pages.NoticesScreen"),
    "confirm": Route("dialogs.ConfirmScreen"),
    "ask": Route("dialogs.TextEntry"),
}
