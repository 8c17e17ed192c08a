"""A puzzle's verdict, at its table, and how the player is doing by theme."""

from functools import partial
from typing import ClassVar

from holecards.career.puzzles.progress import by_theme, puzzle_standing, puzzle_streak, share_right
from holecards.career.puzzles.puzzle import comes_back, puzzle_title
from holecards.career.puzzles.session import Answered, PuzzleSession
from holecards.game.actions import Play
from holecards.match.modes import Sequel
from holecards.match.scene import Scene
from holecards.match.selection import Selection
from holecards.ui.input.keys import Offer
from holecards.ui.screens.dialogs import MenuScreen
from holecards.ui.screens.match.table import TableScreen
from holecards.ui.sizes import is_compact
from holecards.ui.table.board import Panel, TableModel
from holecards.ui.table.hand import Holding
from holecards.ui.table.panels import draw_compared
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.menu import Item
from holecards.ui.widgets.prompt import Say
from holecards.words.i18n import _


class VerdictScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("reveal",)

    def __init__(self, answered: Answered, _sequel: Sequel) -> None:
        super().__init__()
        self._session, self._puzzle, self._answer = answered

    def on_mount(self) -> None:
        self.app.keep_own_name([self._session.name])
        if self._session.problem:
            self.app.warn(self._session.problem)

    def scene(self) -> Scene:
        return self._puzzle.scene()._replace(turn=None)

    def heading(self) -> Title:
        verdict = self._puzzle.verdict(self._answer)
        streak = puzzle_streak(self._session.progress)
        right = f"{puzzle_title(self._puzzle)} · {streak}"
        return Title(verdict.judgement, right, "good" if verdict.right else "bad")

    def draw(self) -> None:
        puzzle, verdict = self._puzzle, self._puzzle.verdict(self._answer)
        selection = Selection.at_start(puzzle.view).pointing_at(verdict.best.move)
        holding = Holding(
            puzzle.view.hand, selection if isinstance(verdict.best.move, Play) else None
        )
        panel = Panel(partial(draw_compared, verdict), len(verdict.compared) + 2, fewest_rows=1)
        says = [Say(verdict.why, "strong"), Say(comes_back(puzzle, verdict), "muted")]
        if not is_compact(self.app.size):  # there, the title has to do
            says.insert(0, Say(verdict.judgement, "good" if verdict.right else "bad"))
        model = TableModel(self.scene(), says, puzzle.view.seat, holding, panel=panel)
        self.board.show(model._replace(prompt_rows=5))

    def offers(self) -> list[Offer]:
        return [
            Offer("next", self.app.open_puzzle, _("next puzzle")),
            Offer("retry", self.opening(self._puzzle.rest_of_the_round), _("play it out")),
            Offer("pane", self.going("puzzle progress", self._session), _("progress")),
            self.log_offer(),
            Offer("play", self.app.open_puzzle, low_priority=True),
        ]


class PuzzleProgressScreen(MenuScreen):
    def __init__(self, session: PuzzleSession) -> None:
        super().__init__()
        self._progress = session.progress

    def caption(self) -> str:
        return _("Puzzles")

    def items(self) -> list[Item]:
        themes = by_theme(self._progress)
        return [Item(title, share_right(tally)) for title, tally in themes]

    def about(self) -> list[Say]:
        return [Say(puzzle_standing(self._progress)), Say(puzzle_streak(self._progress))]
