"""The shape that the coach's panels share: a figure, and words beside it or under it."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.text import wrapped

_FRAMED_FROM = 44
_NARROWEST_TEXT = 24


def draw_panel(
    canvas: Canvas, title: str, figure: Size, footnote: str = ""
) -> tuple[Region, Region]:
    """Gives the room for the figure, and the room for the words."""
    if canvas.width < _FRAMED_FROM:
        canvas.write(0, 0, title, "accent")
        inside = canvas.region.shrink((1, 0, 0, 0))
    else:
        inside = canvas.box(canvas.region)
        canvas.label(canvas.region, title, "accent")
        canvas.label(canvas.region, footnote, "muted", bottom=True)
    if inside.width >= figure.width + _NARROWEST_TEXT:
        left, right = inside.split_vertical(figure.width)
        return left, right.shrink((0, 0, 0, 2))
    top, bottom = inside.split_horizontal(min(figure.height, inside.height - 1))
    return top, bottom.shrink((int(bottom.height > 4), 0, 0, 0))


def draw_sentences(canvas: Canvas, area: Region, sentences: Sequence[str]) -> None:
    """The first, and as many more as fit whole."""
    for place, sentence in enumerate(sentences):
        if place and len(wrapped(sentence, area.width)) > area.height:
            return
        below = canvas.paragraph(area, sentence, "muted" if place else "text")
        area = area.shrink((below - area.y, 0, 0, 0))
