"""The table, as every way of playing or watching shows it."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Region

from holecards.game.rules import Rules
from holecards.match.scene import Scene
from holecards.ui.input.offers import Offer
from holecards.ui.layout import Needs, arrange
from holecards.ui.requests import ShowLog
from holecards.ui.screens.base import GameScreen
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.hand import Hand
from holecards.ui.widgets.log import Log
from holecards.ui.widgets.painted import Painted
from holecards.ui.widgets.pile import Pile
from holecards.ui.widgets.prompt import Prompt, Say
from holecards.ui.widgets.seats import Seats
from holecards.words.events import round_title


class TableScreen(GameScreen):
    def __init__(self, *more_parts: Painted[Any]) -> None:
        super().__init__()
        self.seat_boxes, self.pile, self.move_log = Seats("seats"), Pile("pile"), Log("log")
        self.prompt, self.hand = Prompt("prompt"), Hand("hand")
        self._parts: list[Painted[Any]] = [
            self.seat_boxes,
            self.pile,
            self.move_log,
            self.prompt,
            self.hand,
        ]
        self._parts += more_parts
        self._placed: dict[str, Region] = {}

    def scene(self) -> Scene:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        for part in self._parts:
            yield part.add_class("part")

    def rules(self) -> Rules:
        return self.scene().rules

    def heading(self) -> Title:
        scene = self.scene()
        return Title("Hole Cards", round_title(scene.round, scene.rules.target))

    def draw_table(self, scene: Scene, needs: Needs, says: Sequence[Say]) -> None:
        self._place(arrange(self.app.size, needs))
        self.seat_boxes.show(scene)
        self.pile.show(scene)
        self.move_log.show(scene)
        self.prompt.show(says)

    def log_offer(self) -> Offer:
        return Offer("log", self.asking(lambda: ShowLog(self.scene())))

    def _place(self, regions: dict[str, Region]) -> None:
        if regions == self._placed:
            return
        self._placed = regions
        for part in self._parts:
            region = regions.get(part.id or "")
            part.display = region is not None
            if region is not None:
                part.styles.offset = region.x, region.y
                part.styles.width, part.styles.height = region.size
