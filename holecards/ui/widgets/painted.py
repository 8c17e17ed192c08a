"""The base of the game's widgets: each paints a model on a canvas."""

from collections.abc import Callable
from functools import cache
from typing import Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from holecards.ui.drawing.canvas import Canvas
from holecards.ui.input.offers import Press
from holecards.ui.textual_internals import forget_rendered_lines

Model = TypeVar("Model")

_FRAME = 1 / 30
_RIGHT_BUTTON = 3


@cache
def _on(ground: Style, ink: Style | None) -> Style:
    return ground + ink


class Painted(Widget, Generic[Model]):
    ALLOW_SELECT = False

    class Clicked(Message):
        """What was clicked is looked up only when it is obeyed, so that it is never out of date."""

        def __init__(self, find_press: Callable[[], Press | None], clicked: float) -> None:
            super().__init__()
            self.find_press = find_press
            self.clicked = clicked

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.model: Model | None = None
        self.progress = 1.0  # of a motion; 1 is at rest
        self.inks: dict[str, Style] = {}
        self._canvas = Canvas(0, 0)
        self._motion: Timer | None = None

    def paint(self, canvas: Canvas, model: Model) -> None:
        raise NotImplementedError

    def show(self, model: Model | None) -> None:
        self.model = model
        self.repaint()

    def repaint(self) -> None:
        """Paint anew, and send the terminal only the rows that changed."""
        old, self._canvas = self._canvas, self._painted()
        new = self._canvas
        changed = [y for y in old.rows.keys() | new.rows if old.rows.get(y) != new.rows.get(y)]
        if changed:
            self.refresh(Region(0, min(changed), new.width, max(changed) - min(changed) + 1))

    def move(self, seconds: float) -> None:
        """Run `progress` from 0 to 1."""
        self.settle()
        if seconds:
            self.progress = 0.0
            self._motion = self.set_interval(_FRAME, lambda: self._advance(_FRAME / seconds))

    def settle(self) -> None:
        if self._motion:
            self._motion.stop()
            self._motion = None
            self.progress = 1.0
            self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        if (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = self._painted()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        ground, inks = self.visual_style.rich_style, self.inks
        return Strip(
            [Segment(text, _on(ground, inks.get(ink))) for text, ink in self._canvas.runs(y)]
        )

    def on_unmount(self) -> None:
        forget_rendered_lines(self)

    def on_click(self, event: events.Click) -> None:
        at, right = event.get_content_offset_capture(self), event.button == _RIGHT_BUTTON
        self.post_message(self.Clicked(lambda: self._canvas.link_at(*at, right), event.time))

    def blank_canvas(self) -> Canvas:
        return Canvas(*self.size)

    def _painted(self) -> Canvas:
        canvas = self.blank_canvas()
        if self.model is not None and canvas.width and canvas.height:
            self.paint(canvas, self.model)
        return canvas

    def _advance(self, step: float) -> None:
        self.progress += step
        if self.progress >= 1:
            self.settle()
        else:
            self.repaint()


class Scrolled(Painted[Model]):
    """A widget whose painting may be taller than it is. Arrows at its edge say so."""

    top = 0

    def scroll_rows(self, rows: int) -> None:
        self.top += rows
        self.repaint()

    @property
    def overflows(self) -> bool:
        return self._canvas.extent > self._canvas.height

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-2)

    def blank_canvas(self) -> Canvas:
        return Canvas(*self.size, scroll=self.top)

    def _painted(self) -> Canvas:
        canvas = super()._painted()
        hidden = max(0, canvas.extent - canvas.height)
        if not 0 <= self.top <= hidden and canvas.height:
            self.top = min(max(0, self.top), hidden)
            canvas = super()._painted()
        if self.top > 0:
            self._arrow(canvas, "▲", self.top, 1 - canvas.height)
        if self.top < hidden:
            self._arrow(canvas, "▼", self.top + canvas.height - 1, canvas.height - 1)
        return canvas

    def _arrow(self, canvas: Canvas, arrow: str, y: int, rows: int) -> None:
        canvas.put(canvas.width - 1, y, arrow, "accent")
        canvas.link(Region(canvas.width - 2, y, 2, 1), Press("scroll", (rows,)))
