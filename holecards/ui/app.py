"""The way from one screen to another. Each is imported when needed, so the lobby shows sooner."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from textual import on
from textual.await_complete import AwaitComplete
from textual.screen import Screen

from holecards.match.flow import Flow
from holecards.match.modes import After
from holecards.match.session import VacantSeatError
from holecards.match.tables import Opening, Resumption, cut_off_notice, sequel
from holecards.storage.records.record import Record
from holecards.storage.settings.store import LoadedSettings
from holecards.ui import requests
from holecards.ui.background import in_thread
from holecards.ui.controls import Controls
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.lobby import LobbyScreen
from holecards.ui.shell import Shell
from holecards.ui.timing import Timing
from holecards.words.errors import UserError


class HoleCardsApp(Shell, inherit_bindings=False):
    def __init__(
        self,
        loaded: LoadedSettings,
        opening: Opening | None = None,
        timing: Timing = Timing(),  # noqa: B008 - immutable
    ) -> None:
        super().__init__(loaded, timing)
        self.lobby = LobbyScreen()
        self.flows: list[Flow] = []  # those whose record is open, or could not be saved
        self._opening = opening

    def get_default_screen(self) -> Screen[Any]:
        return self.lobby

    def on_mount(self) -> None:
        if self._opening:
            self.show(self._opening)

    @on(requests.Request)
    def route(self, request: requests.Request) -> None:
        self.is_routing = False
        match request:
            case requests.Visit("lobby"):
                self._close_down_to(self.lobby)
            case requests.Open(opening):
                self._open(opening)
            case requests.FlowEnded(flow, controls):
                self._follow(flow, controls)
            case requests.Confirm(question, then):
                from holecards.ui.screens.dialogs import Question

                def answered(yes: bool | None) -> None:
                    if yes:
                        then()

                self.push_screen(Question(question), answered)
            case _:
                self.push_screen(_screen_for(request))

    def show(self, opening: Opening, controls: Controls | None = None) -> None:
        if isinstance(opening, Flow):
            self._show_flow(opening, controls or Controls())
            return
        record = opening if isinstance(opening, Record) else opening.record
        if notice := cut_off_notice(record):
            self.warn(notice)
        if isinstance(opening, Resumption):
            self.call_later(self.load, partial(self._resume, opening))
        else:
            from holecards.ui.screens.replay import ReplayScreen

            self.push_screen(ReplayScreen(record))

    def load(self, work: Callable[[], Awaitable[object]]) -> None:
        """Open a match or a record, which may take a while or fail. Keys wait meanwhile."""

        async def attempt() -> None:
            try:
                await work()
            except UserError as error:
                self.warn(str(error))
            finally:
                self._set_loading(False)

        self._set_loading(True)
        self.run_worker(attempt())

    def pop_screen(self) -> AwaitComplete:
        if isinstance(self.screen, GameScreen):
            self.screen.release()  # now, since the screen below may look for the same record
        return super().pop_screen()

    def _open(self, opening: Callable[[], Opening | None], then: Controls | None = None) -> None:
        async def work() -> None:
            if opened := await in_thread(opening):
                self.show(opened, then)

        if not self.is_loading:
            self.load(work)

    def _show_flow(self, flow: Flow, controls: Controls) -> None:
        from holecards.ui.screens.play import PlayScreen
        from holecards.ui.screens.watch import WatchScreen

        if flow.mode.after is not After.THE_REVIEW:
            self._close_down_to(self.lobby)
        if flow.mode.recorded:
            self.flows = [*(other for other in self.flows if other.session.problem), flow]
            self.lobby.follow(flow)
            self.keep_own_name([flow.mode.names[place] for place in flow.mode.people])
        self.push_screen(PlayScreen(flow) if flow.mode.people else WatchScreen(flow, controls))

    async def _resume(self, resumption: Resumption) -> None:
        from holecards.ui.screens.dialogs import HandoverScreen

        def hand_over(place: int, bot: str | None) -> None:
            if bot is None:
                resumption.close()
            else:
                resumption.hand_over(place, bot)
                self.load(partial(self._resume, resumption))

        try:
            self.show(await in_thread(resumption.flow))
        except VacantSeatError as error:
            if str(error):
                self.warn(str(error))
            question = HandoverScreen(resumption.seats[error.place])
            self.push_screen(question, partial(hand_over, error.place))

    def _follow(self, flow: Flow, controls: Controls | None) -> None:
        from holecards.ui.screens.review import ReviewScreen

        if flow.mode.after is After.THE_REVIEW:
            self._close_down_to([s for s in self.screen_stack if isinstance(s, ReviewScreen)][-1])
        elif flow.mode.after is After.GRADUATION:
            self.change_settings(tutorial_done=True)
            self.lobby.choices.cursor = 0
            self._close_down_to(self.lobby)
        else:
            self._open(partial(sequel, flow), controls)

    def _close_down_to(self, screen: Screen[Any]) -> None:
        while self.screen is not screen:
            self.pop_screen()

    def _set_loading(self, loading: bool) -> None:
        self.is_loading = loading
        if self.screen_stack and isinstance(self.screen, GameScreen):
            self.screen.redraw()


def _screen_for(request: requests.Request) -> GameScreen:
    from holecards.ui.screens import archive, dialogs, entry, pages, reveal, review, settings

    match request:
        case requests.Visit("settings"):
            return settings.SettingsScreen()
        case requests.Visit("matches"):
            return archive.MatchesScreen()
        case requests.Visit("statistics"):
            return archive.StatisticsScreen()
        case requests.ShowMenu(flow):
            return dialogs.MatchMenu(flow)
        case requests.ShowReveal(flow, controls):
            return reveal.RevealScreen(flow, controls)
        case requests.ShowReview(past):
            return review.ReviewScreen(past)
        case requests.ShowLog(scene):
            return pages.LogScreen(scene)
        case requests.ShowHelp(scopes, rules):
            return pages.HelpScreen(scopes, rules)
        case requests.EditRules(kind):
            return settings.HouseRulesScreen(kind)
        case requests.AskText(caption, text, accept):
            return entry.TextEntry(caption, text, accept)
    raise AssertionError(request)
