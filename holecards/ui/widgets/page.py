"""Text to read and scroll."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.widgets.painted import Scrolled

_WIDEST = 96
UNLIMITED = 10_000


class Block(NamedTuple):
    """A paragraph; an empty one is a blank line. A `term` hangs in a column to its left."""

    text: str = ""
    ink: Ink = "text"
    term: str = ""


class Page(Scrolled[Sequence[Block]]):
    def paint(self, canvas: Canvas, blocks: Sequence[Block]) -> None:
        width = min(_WIDEST, canvas.width - 3)
        x, y = (canvas.width - 1 - width) // 2, 0
        terms = min(width // 2, max((cell_len(block.term) for block in blocks), default=0))
        for text, ink, term in blocks:
            indent = terms + 2 if term else 0
            below_term = canvas.paragraph(Region(x, y, terms, UNLIMITED), term, "accent")
            area = Region(x + indent, y, width - indent, UNLIMITED)
            y = max(y + 1, below_term, canvas.paragraph(area, text, ink))
