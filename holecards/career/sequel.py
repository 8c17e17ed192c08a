"""The match that follows one that is over."""

from holecards.career.daily import DailyHistory, open_daily
from holecards.career.ladder import match_after
from holecards.match.flow import Flow
from holecards.match.tables import Resumption, sequel
from holecards.storage.index.archive import list_matches
from holecards.storage.settings.preferences import Settings
from holecards.words.i18n import _


def next_match(flow: Flow, settings: Settings) -> Flow | Resumption | None:
    if flow.mode.day:
        return open_daily(DailyHistory(list_matches(), settings), flow.mode.day)
    return match_after(flow, settings) if flow.mode.rung else sequel(flow)


def next_match_label(flow: Flow) -> str:
    if flow.mode.day:
        return _("again, for practice")
    has_won = flow.timeline.state.winner in flow.mode.people
    return _("next opponent") if flow.mode.rung and has_won else _("rematch")
