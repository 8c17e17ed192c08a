"""A grid of cells to draw on. Text put here is only ever text: nothing parses it as markup."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TypeAlias

from rich.cells import cell_len
from textual.geometry import Region

from holecards.ui.drawing.text import ELLIPSIS, cells, shortened, wrapped
from holecards.ui.input.offers import Press

# A role in the theme, such as "muted" or "face♥"; see `themes.Palette.inks`.
Ink: TypeAlias = str
Row: TypeAlias = tuple[list[str], list[Ink]]

_CARD_LABEL = re.compile(r"(?:10|[2-9JQKA])([♣♦♥♠])")


class Canvas:
    def __init__(self, width: int, height: int, scroll: int = 0) -> None:
        """The canvas keeps `height` rows from row `scroll` on, and drops what is put elsewhere."""
        self.width = width
        self.height = height
        self.scroll = scroll
        self.extent = 0  # how many rows it would take to keep everything
        self.rows: dict[int, Row] = {}
        self._links: list[tuple[Region, Press, Press]] = []

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def put(self, x: int, y: int, text: str, ink: Ink = "text") -> int:
        """Lay down characters, losing any beyond the edges. Gives the column after them."""
        self.extent = max(self.extent, y + 1)
        new = cells(text)
        start, end = max(x, 0), min(x + len(new), self.width)
        y -= self.scroll
        if start < end and 0 <= y < self.height:
            if y not in self.rows:
                self.rows[y] = [" "] * self.width, ["text"] * self.width
            characters, inks = self.rows[y]
            characters[start:end] = new[start - x : end - x]
            inks[start:end] = [ink] * (end - start)
        return x + len(new)

    def write(self, x: int, y: int, text: str, ink: Ink = "text", width: int | None = None) -> int:
        """Words, shortened to `width` or to the edge. The cards that they name look like cards."""
        text = shortened(text, self.width - x if width is None else width)
        end = self.put(x, y, text, ink)
        for card in _CARD_LABEL.finditer(text):
            self.put(x + cell_len(text[: card.start()]), y, card[0], "face" + card[1])
        return end

    def centre(self, y: int, text: str, ink: Ink = "text", within: Region | None = None) -> None:
        x, _, width, _ = within or self.region
        self.write(x + max(0, width - cell_len(text)) // 2, y, text, ink, width)

    def right(self, end: int, y: int, text: str, ink: Ink = "text") -> int:
        """Words that end before column `end`. Gives the column where they start."""
        start = max(0, end - cell_len(text))
        self.write(start, y, text, ink, end - start)
        return start

    def paragraph(self, area: Region, text: str, ink: Ink = "text", centred: bool = False) -> int:
        """Wrap words into the area. Gives the row after them."""
        lines = list(wrapped(text, area.width))
        if len(lines) > area.height > 0:
            lines[area.height - 1] += ELLIPSIS
        lines = lines[: max(0, area.height)]
        for y, line in enumerate(lines, start=area.y):
            if centred:
                self.centre(y, line, ink, area)
            else:
                self.write(area.x, y, line, ink, area.width)
        return area.y + len(lines)

    def box(self, area: Region, ink: Ink = "line", double: bool = False, fill: str = " ") -> Region:
        """Draw a frame. Gives the room inside it, less a column of padding on each side."""
        top, side, bottom = ("╔═╗", "║", "╚═╝") if double else ("╭─╮", "│", "╰─╯")
        inner = area.width - 2
        self.put(area.x, area.y, top[0] + top[1] * inner + top[2], ink)
        for y in range(area.y + 1, area.bottom - 1):
            self.put(area.x, y, side + fill * inner + side, ink)
        self.put(area.x, area.bottom - 1, bottom[0] + bottom[1] * inner + bottom[2], ink)
        return area.shrink((1, 2, 1, 2))

    def label(self, area: Region, text: str, ink: Ink = "strong", bottom: bool = False) -> None:
        """Set words into the top or the bottom edge of a frame."""
        if text:
            y = area.bottom - 1 if bottom else area.y
            self.write(area.x + 1, y, f" {shortened(text, area.width - 4)} ", ink)

    def link(self, area: Region, click: Press, right_click: Press | None = None) -> None:
        """Make the area clickable. Later links lie over earlier ones."""
        self._links.append((area, click, right_click or click))

    def link_at(self, x: int, y: int, right_button: bool = False) -> Press | None:
        for area, click, right_click in reversed(self._links):
            if area.contains(x, y + self.scroll):
                return right_click if right_button else click
        return None

    def runs(self, y: int) -> Iterator[tuple[str, Ink]]:
        """A kept row, as stretches of one ink."""
        if y not in self.rows:
            yield " " * self.width, "text"
            return
        characters, inks = self.rows[y]
        x = 0
        for ink, run in groupby(inks):
            end = x + len(list(run))
            yield "".join(characters[x:end]), ink
            x = end
