"""The last step before the terminal, when it shows only ASCII. It covers borders too."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from holecards.ui.drawing.text import cells
from holecards.words.ascii import stand_in


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment(_in_ascii(segment.text), segment.style)
            for segment in segments
        ]


def _in_ascii(text: str) -> str:
    """Column for column, so that borders still line up."""
    return "".join(stand_in(cell[0]) if cell else "?" for cell in cells(text))
