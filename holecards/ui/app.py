"""The way from one screen to another. Each is imported when needed, so the lobby shows sooner."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import on
from textual.await_complete import AwaitComplete
from textual.screen import Screen

from holecards.career.people import aliases_taking_along, take_along_question, would_be_left_behind
from holecards.match.flow import Flow
from holecards.match.modes import After
from holecards.match.session import VacantSeatError
from holecards.match.tables import Opening, Resumption, cut_off_notice, sequel
from holecards.storage.records.record import Record, read_record
from holecards.storage.settings.store import LoadedSettings
from holecards.ui import requests
from holecards.ui.background import in_thread
from holecards.ui.base_app import BaseApp
from holecards.ui.controls import Controls
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.directory import screen_for
from holecards.ui.screens.menus.lobby import LobbyScreen
from holecards.ui.timing import Timing
from holecards.words.errors import UserError

if TYPE_CHECKING:
    from holecards.career.puzzles.puzzle import Puzzle
    from holecards.career.puzzles.session import PuzzleSession


class HoleCardsApp(BaseApp):
    def __init__(
        self,
        loaded: LoadedSettings,
        opening: Opening | requests.Place | None = None,
        timing: Timing = Timing(),  # noqa: B008 - immutable
    ) -> None:
        super().__init__(loaded, timing)
        self.lobby = LobbyScreen()
        self.flows: list[Flow] = []  # those whose record is open, or could not be saved
        self._opening = opening
        self._puzzle: tuple[PuzzleSession, Puzzle] | None = None  # the one that is set

    def get_default_screen(self) -> Screen[Any]:
        return self.lobby

    def on_mount(self) -> None:
        if isinstance(self._opening, str):
            self.request(requests.Visit(self._opening))
        elif self._opening:
            self.show(self._opening)

    @on(requests.Request)
    def route(self, request: requests.Request) -> None:
        self.is_routing = False
        match request:
            case requests.Visit("lobby"):
                self._close_down_to(self.lobby)
            case requests.Visit("puzzles"):
                self._open(self._next_puzzle)
            case requests.Open(opening, controls):
                self._open(opening, controls)
            case requests.ShowReport(Path() as path):
                self.load(partial(self._report_on, path))
            case requests.Renamed(old):
                self.load(partial(self._offer_to_take_along, old))
            case requests.FlowEnded(flow, controls):
                self._follow(flow, controls)
            case requests.Confirm(question, then):
                from holecards.ui.screens.dialogs import ConfirmScreen

                def answered(yes: bool | None) -> None:
                    if yes:
                        then()

                self.push_screen(ConfirmScreen(question), answered)
            case _:
                self.push_screen(screen_for(request))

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
            from holecards.ui.screens.match.replay import ReplayScreen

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
        from holecards.ui.screens.match.play import PlayScreen
        from holecards.ui.screens.match.watch import WatchScreen

        if flow.mode.after is not After.BACK:
            self._close_down_to(self.lobby)
        if flow.mode.recorded:
            self.flows = [*(other for other in self.flows if other.session.problem), flow]
            self.lobby.follow(flow)
            self.keep_own_name([flow.mode.names[place] for place in flow.mode.people])
        self.push_screen(PlayScreen(flow) if flow.mode.people else WatchScreen(flow, controls))

    async def _resume(self, resumption: Resumption) -> None:
        from holecards.ui.screens.match.table import HandoverScreen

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
        from holecards.career.report import PlayedMatch
        from holecards.ui.screens.career.puzzles import VerdictScreen
        from holecards.ui.screens.career.report import ReportScreen
        from holecards.ui.screens.match.play import PlayScreen

        after, stack = flow.mode.after, self.screen_stack
        if after is After.BACK:
            tables = [place for place, screen in enumerate(stack) if isinstance(screen, PlayScreen)]
            self._close_down_to(stack[tables[-1] - 1])
        elif after is After.NEXT_LESSON:
            self._open(partial(sequel, flow))
        elif after is After.GRADUATION:
            self.change_settings(tutorial_done=True)
            self.lobby.choices.cursor = 0
            self._close_down_to(self.lobby)
        elif after is After.THE_VERDICT:
            self._close_down_to(self.lobby)
            if flow.chosen and self._puzzle:
                course, puzzle = self._puzzle
                self.keep_own_name([course.name])
                course.answer(puzzle, flow.chosen)
                self.push_screen(VerdictScreen(course, puzzle, flow.chosen))
                if course.problem:
                    self.warn(course.problem)
        else:
            match = PlayedMatch.of_flow(flow)
            if controls:
                controls.standings.add(flow.timeline.state)
            self._close_down_to(self.lobby)
            self.push_screen(ReportScreen(match, flow, controls))

    def _next_puzzle(self) -> Flow:
        """It runs in a thread."""
        from holecards.career.puzzles.session import PuzzleSession
        from holecards.storage.index.archive import list_matches

        earlier = self._puzzle and self._puzzle[0]
        # A course that holds unsaved answers has to stay, to try them again.
        course = (
            earlier if earlier and earlier.problem else PuzzleSession(list_matches(), self.settings)
        )
        for fault in course.faults:
            self.call_later(self.warn_once, fault)
        self._puzzle = course, course.next_puzzle()
        return self._puzzle[1].question()

    async def _offer_to_take_along(self, old: str) -> None:

        settings = self.settings
        if await in_thread(partial(would_be_left_behind, old, settings)):
            take = partial(self.change_settings, aliases=aliases_taking_along(old, settings))
            self.request(requests.Confirm(take_along_question(old, settings), take))

    async def _report_on(self, path: Path) -> None:
        from holecards.career.report import PlayedMatch

        record = await in_thread(partial(read_record, path, allow_cut_off=True))
        self.push_screen(screen_for(requests.ShowReport(PlayedMatch.of_record(record))))

    def _close_down_to(self, screen: Screen[Any]) -> None:
        while self.screen is not screen:
            self.pop_screen()

    def _set_loading(self, loading: bool) -> None:
        self.is_loading = loading
        if self.screen_stack and isinstance(self.screen, GameScreen):
            self.screen.redraw()
