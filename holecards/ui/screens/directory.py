"""The screen for each request that only asks for one."""

from pathlib import Path

from holecards.ui import requests
from holecards.ui.screens.base import GameScreen


def screen_for(request: requests.Request) -> GameScreen:
    # Imported late, so that the lobby shows sooner.
    from holecards.ui.screens import dialogs as entry
    from holecards.ui.screens.career import daily, ladder, puzzles, report, statistics
    from holecards.ui.screens.career import past_matches as archive
    from holecards.ui.screens.match import reveal, review, table
    from holecards.ui.screens.menus import pages, settings

    match request:
        case requests.Visit("settings"):
            return settings.SettingsScreen()
        case requests.Visit("matches"):
            return archive.MatchesScreen()
        case requests.Visit("statistics"):
            return statistics.StatisticsScreen()
        case requests.Visit("ladder"):
            return ladder.LadderScreen()
        case requests.Visit("daily"):
            return daily.DailyScreen()
        case requests.ShowMenu(flow):
            return table.MatchMenu(flow)
        case requests.ShowReveal(flow, controls):
            return reveal.RevealScreen(flow, controls)
        case requests.ShowReport(match) if not isinstance(match, Path):
            return report.ReportScreen(match)
        case requests.ShowReview(past):
            return review.ReviewScreen(past)
        case requests.ShowPuzzleProgress(course):
            return puzzles.PuzzleProgressScreen(course)
        case requests.ShowLog(scene):
            return pages.LogScreen(scene)
        case requests.ShowNotices(notices):
            return pages.NoticesScreen(notices)
        case requests.ShowHelp(scopes, rules):
            return pages.HelpScreen(scopes, rules)
        case requests.EditRules(kind):
            return settings.HouseRulesScreen(kind)
        case requests.AskText(caption, text, accept):
            return entry.TextEntry(caption, text, accept)
    raise AssertionError(request)
