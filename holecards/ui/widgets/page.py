"""Text to read and scroll."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Region

from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.drawing.text import cell_len, wrapped
from holecards.ui.widgets.painted import Scrolled

_WIDEST, _NARROWEST = 96, 63
UNLIMITED = 10_000


class Block(NamedTuple):
    """A paragraph; an empty one is a blank line. A `term` hangs in a column to its left."""

    text: str = ""
    ink: Ink = "text"
    term: str = ""


class Page(Scrolled[Sequence[Block]]):
    def paint(self, canvas: Canvas, blocks: Sequence[Block]) -> None:
        columns = _columns(blocks, canvas.width // (_NARROWEST + 3))
        width = min(_WIDEST, canvas.width // len(columns) - 3)
        left = (canvas.width + 2 - len(columns) * (width + 3)) // 2
        for index, column in enumerate(columns):
            _draw_column(canvas, left + index * (width + 3), width, column)


def _columns(blocks: Sequence[Block], most: int) -> list[Sequence[Block]]:
    """Up to so many columns of about the same height, cut at blank lines."""
    heights = list(accumulate(len(wrapped(block.text, _NARROWEST)) for block in blocks))
    blanks = [index for index, block in enumerate(blocks[:-1]) if not block.text]
    if most < 2 or not blanks:
        return [blocks]
    cut = min(blanks, key=lambda index: abs(most * heights[index] - heights[-1]))
    return [blocks[:cut], *_columns(blocks[cut + 1 :], most - 1)]


def _draw_column(canvas: Canvas, x: int, width: int, blocks: Sequence[Block]) -> None:
    y, terms = 0, min(width // 2, max((cell_len(block.term) for block in blocks), default=0))
    for text, ink, term in blocks:
        indent = terms + 2 if term else 0
        below_term = canvas.paragraph(Region(x, y, terms, UNLIMITED), term, "accent")
        area = Region(x + indent, y, width - indent, UNLIMITED)
        y = max(y + 1, below_term, canvas.paragraph(area, text, ink))
