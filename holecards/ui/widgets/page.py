"""Text to read and scroll."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.drawing.text import cell_len
from holecards.ui.widgets.painted import Scrolled

_WIDEST, _NARROWEST_OF_TWO = 96, 64
UNLIMITED = 10_000


class Block(NamedTuple):
    """A paragraph; an empty one is a blank line. A `term` hangs in a column to its left."""

    text: str = ""
    ink: Ink = "text"
    term: str = ""


class Page(Scrolled[Sequence[Block]]):
    def paint(self, canvas: Canvas, blocks: Sequence[Block]) -> None:
        wants_two = len(blocks) > canvas.height and canvas.width >= 2 * (_NARROWEST_OF_TWO + 3)
        columns = _halves(blocks) if wants_two else [blocks]
        width = min(_WIDEST, canvas.width // len(columns) - 3)
        left = (canvas.width + 2 - len(columns) * (width + 3)) // 2
        for index, column in enumerate(columns):
            _draw_column(canvas, left + index * (width + 3), width, column)


def _halves(blocks: Sequence[Block]) -> list[Sequence[Block]]:
    """Cut at a blank line near the middle, if there is one."""
    count = len(blocks)
    blanks = [index for index in range(count // 3, 2 * count // 3) if not blocks[index].text]
    cut = min(blanks, key=lambda index: abs(2 * index - count), default=0)
    return [blocks[:cut], blocks[cut + 1 :]] if cut else [blocks]


def _draw_column(canvas: Canvas, x: int, width: int, blocks: Sequence[Block]) -> None:
    y, terms = 0, min(width // 2, max((cell_len(block.term) for block in blocks), default=0))
    for text, ink, term in blocks:
        indent = terms + 2 if term else 0
        below_term = canvas.paragraph(Region(x, y, terms, UNLIMITED), term, "accent")
        area = Region(x + indent, y, width - indent, UNLIMITED)
        y = max(y + 1, below_term, canvas.paragraph(area, text, ink))
