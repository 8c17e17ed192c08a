"""The table, as every way of playing or watching shows it."""

from textual.app import ComposeResult

from holecards.game.rules import Rules
from holecards.match.scene import Scene
from holecards.ui.input.offers import Offer
from holecards.ui.requests import ShowLog
from holecards.ui.screens.base import GameScreen
from holecards.ui.table.board import Board, motion_seconds
from holecards.ui.widgets.bars import Title
from holecards.words.events import round_title


class TableScreen(GameScreen):
    def __init__(self) -> None:
        super().__init__()
        self.board = Board()

    def scene(self) -> Scene:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.board

    def rules(self) -> Rules:
        return self.scene().rules

    def heading(self) -> Title:
        scene = self.scene()
        race = tuple(zip(scene.names, scene.scores, strict=True)) if scene.rules.target > 1 else ()
        return Title("", round_title(scene.round, scene.rules.target), race=race)

    def show_motion(self, speed: float = 1) -> None:
        """Of the latest move, or the deal."""
        self.board.move(self.app.motion(motion_seconds(self.scene(), self.app.timing) / speed))

    def log_offer(self) -> Offer:
        return Offer("log", self.asking(lambda: ShowLog(self.scene())))
