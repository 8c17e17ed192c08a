"""The lines at the top and the bottom of a screen, and the notice that it is too small."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.input.offers import Press
from holecards.ui.widgets.painted import Painted
from holecards.words.i18n import _


class Title(NamedTuple):
    left: str
    right: str = ""
    ink: Ink = "strong"


class TitleBar(Painted[Title]):
    GROUND = "bar"

    def paint(self, canvas: Canvas, title: Title) -> None:
        fits = cell_len(title.left + title.right) + 4 <= canvas.width
        if fits or title.ink != "strong":
            canvas.write(1, 0, title.left, title.ink)
        if fits or title.ink == "strong":
            canvas.right(canvas.width - 1, 0, title.right, "muted")


class KeyHint(NamedTuple):
    key: str
    label: str  # empty for the first key of a pair, such as the ← of "←→ choose"
    command: str


class KeyBar(Painted[Sequence[KeyHint]]):
    """When room is short, labels go before keys do: each key can still be seen and clicked."""

    GROUND = "bar"

    def paint(self, canvas: Canvas, hints: Sequence[KeyHint]) -> None:
        labels = [hint.label for hint in hints]
        gaps = sum(map(bool, labels))
        keys = sum(cell_len(hint.key) for hint in hints)

        def width(gap: int) -> int:
            return 1 + keys + gap * (gaps - 1) + sum(cell_len(text) + 1 for text in labels if text)

        # Pairs, such as the arrows, explain themselves. The last hint, help, explains the others.
        pairs = [place + 1 for place, hint in enumerate(hints[:-1]) if not hint.label]
        for place in (*pairs, *range(len(hints) - 2, -1, -1), -1):
            if hints and width(2) > canvas.width:
                labels[place] = ""
        gap = 2 if width(2) <= canvas.width else 1
        x = 1
        for hint, label in zip(hints, labels, strict=True):
            end = canvas.put(x, 0, hint.key, "accent")
            if label:
                end = canvas.put(end + 1, 0, label, "text")
            canvas.link(Region(x, 0, end - x, 1), Press(hint.command))
            x = end + (gap if hint.label else 0)


class TooSmall(Painted[Size]):
    def paint(self, canvas: Canvas, needed: Size) -> None:
        text = _("Hole Cards needs {width}×{height}. The game waits.").format(
            width=needed.width, height=needed.height
        )
        canvas.paragraph(canvas.region, text, "strong", centred=True)
