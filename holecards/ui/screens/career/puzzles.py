"""A puzzle's verdict, at its table, and how the player is doing by theme."""

from functools import partial
from typing import ClassVar

from textual.geometry import Region

from holecards.career.puzzles.progress import by_theme, puzzle_standing, puzzle_streak, share_right
from holecards.career.puzzles.puzzle import comes_back, compared, judgement, puzzle_title
from holecards.career.puzzles.session import Answered, PuzzleSession
from holecards.coach.outcomes import Outcome
from holecards.game.actions import Play
from holecards.match.modes import Sequel
from holecards.match.scene import Scene
from holecards.match.selection import Selection
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.pictures import draw_plaque
from holecards.ui.drawing.text import first_that_fits
from holecards.ui.input.keys import Offer
from holecards.ui.screens.dialogs import MenuScreen
from holecards.ui.screens.match.table import TableScreen
from holecards.ui.sizes import is_compact
from holecards.ui.table.board import Panel, TableModel
from holecards.ui.table.hand import Holding
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.menu import Item
from holecards.ui.widgets.prompt import Say
from holecards.words.events import move_label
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
        return Title(judgement(verdict), right, "good" if verdict.right else "bad")

    def draw(self) -> None:
        puzzle, verdict = self._puzzle, self._puzzle.verdict(self._answer)
        rows = compared(puzzle, verdict)
        selection = Selection.at_start(puzzle.view).pointing_at(verdict.best.move)
        holding = Holding(
            puzzle.view.hand, selection if isinstance(verdict.best.move, Play) else None
        )
        theme = verdict.theme.title if verdict.theme else _("Best move")
        panel = Panel(partial(_draw_figures, theme, rows), len(rows) + 2)
        says = [Say(verdict.why, "strong"), Say(comes_back(puzzle, verdict), "muted")]
        if not is_compact(self.app.size):  # there, the title has to do
            says.insert(0, Say(judgement(verdict), "good" if verdict.right else "bad"))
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


def _draw_figures(
    theme: str, rows: list[tuple[str, Outcome]], canvas: Canvas, area: Region
) -> None:
    inside = draw_plaque(canvas, area, theme)
    wins, worth = inside.right - 6, inside.right
    canvas.right(wins, inside.y, _("wins"), "muted")
    canvas.right(worth, inside.y, _("worth"), "muted")
    step, y = 1 + (inside.height > 2 * len(rows)), inside.y + 1
    for index, (label, outcome) in enumerate(rows):
        ink = "text" if index else "good"
        x = canvas.write(inside.x, y, move_label(outcome.move), ink) + 1
        canvas.write(x, y, first_that_fits(wins - x - 5, label, ""), "muted")
        canvas.right(wins, y, f"{outcome.wins_round}%", ink)
        canvas.right(worth, y, f"{outcome.worth:+z.1f}", ink)
        y += step
