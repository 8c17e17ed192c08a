"""The last two weeks of daily deals."""

from datetime import date
from functools import partial

from textual.geometry import Region

from holecards.career.daily import (
    MARKS,
    DailyHistory,
    Status,
    day_name,
    day_status,
    day_terms,
    open_daily,
    streak_label,
)
from holecards.match.tables import Opening
from holecards.storage.index.archive import list_matches
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.input.keys import Offer
from holecards.ui.requests import Open, ShowReport
from holecards.ui.screens.base import Reader
from holecards.ui.screens.dialogs import MenuScreen
from holecards.ui.widgets.menu import Item
from holecards.ui.widgets.painted import Painted
from holecards.ui.widgets.prompt import Say
from holecards.words.i18n import _

_INKS = {Status.WON: "good", Status.LOST: "accent", Status.BEGUN: "strong"}


class Fortnight(Painted[tuple[DailyHistory, date]]):
    GROUND = "plaque"

    def paint(self, canvas: Canvas, model: tuple[DailyHistory, date]) -> None:
        diary, pointed_at = model
        days = diary.recent_days()
        step = canvas.width // len(days)
        for index, day in enumerate(days):
            x, status = (canvas.width - step * len(days)) // 2 + index * step, diary.status(day)
            if canvas.height == 1:
                canvas.put(x, 0, MARKS[status], _INKS.get(status, "muted"))
                continue
            tile = Region(x + 1, 1, step - 1, 2)
            paper = "lit" if status is Status.WON else "dim" if status is Status.OPEN else "face"
            for y, text in zip(tile.line_range, (str(day.day), MARKS[status]), strict=True):
                canvas.put(tile.x, y, text.center(tile.width), paper)
            canvas.centre(tile.bottom, "▲" if day == pointed_at else "", "accent", tile)


class DailyScreen(MenuScreen):
    DEFAULT_CLASSES = "-wide"

    def __init__(self) -> None:
        self._fortnight = Fortnight()
        super().__init__(self._fortnight)
        self._reader = Reader(
            self, lambda archive, _progress: DailyHistory(archive, self.app.settings)
        )

    def on_mount(self) -> None:
        self._reader.start()

    def caption(self) -> str:
        diary = self._reader.result
        return _("Daily deal") + (f" · {streak_label(diary)}" if diary else "")

    def items(self) -> list[Item]:
        diary = self._reader.result
        return [self._item(diary, day) for day in reversed(diary.recent_days())] if diary else []

    def about(self) -> list[Say]:
        return super().about() if self._reader.result else [Say(self._reader.status, "muted")]

    def draw(self) -> None:
        super().draw()
        diary = self._reader.result
        self._fortnight.show((diary, self._day(diary)) if diary else None)

    def offers(self) -> list[Offer]:
        offers, diary = super().offers(), self._reader.result
        if diary and (result := diary.result(self._day(diary))):
            offers.append(
                Offer(
                    "report",
                    self.asking(lambda: ShowReport(result.path)),
                    _("report"),
                    low_priority=True,
                )
            )
        return offers

    def _day(self, diary: DailyHistory) -> date:
        return diary.recent_days()[-1 - self.menu.cursor]

    def _item(self, diary: DailyHistory, day: date) -> Item:
        return Item(
            day_name(diary, day),
            day_status(diary, day),
            self.asking(lambda: Open(partial(self._open, day))),
            verb=_("resume") if diary.status(day) is Status.BEGUN else _("play"),
            about=day_terms(diary, day),
            ink=_INKS.get(diary.status(day), "muted"),
        )

    def _open(self, day: date) -> Opening:
        """By a fresh diary: midnight may have passed, or another copy of the game have played."""
        return open_daily(DailyHistory(list_matches(), self.app.settings), day)
