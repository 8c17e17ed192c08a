"""A few centred sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.drawing.text import wrapped
from holecards.ui.widgets.painted import Painted

_WIDEST = 100


class Say(NamedTuple):
    text: str
    ink: Ink = "text"


class Prompt(Painted[Sequence[Say]]):
    """The first sentence always shows; each further one, if there is room for all of it."""

    def paint(self, canvas: Canvas, sentences: Sequence[Say]) -> None:
        width = min(_WIDEST, canvas.width - (2 if canvas.width > 50 else 0))
        shown: list[Say] = []
        spare = canvas.height
        for say in sentences:
            rows = len(wrapped(say.text, width))
            if say.text and (rows <= spare or not shown):
                shown.append(say)
                spare -= rows
        y = int(spare > 0 and canvas.height > 2)
        for text, ink in shown:
            area = Region((canvas.width - width) // 2, y, width, canvas.height - y)
            y = canvas.paragraph(area, text, ink, centred=True)
