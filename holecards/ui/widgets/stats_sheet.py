"""One person's statistics."""

from rich.cells import cell_len
from textual.geometry import Region

from holecards.career import stats_words
from holecards.career.statistics import PersonStats
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.widgets.page import UNLIMITED
from holecards.ui.widgets.painted import Scrolled

_GAP = 2


class StatsSheet(Scrolled[PersonStats]):
    def paint(self, canvas: Canvas, person: PersonStats) -> None:
        headings, rows = stats_words.headings(), stats_words.rows(person)
        widths = [max(map(cell_len, column)) + _GAP for column in zip(headings, *rows, strict=True)]
        width = min(canvas.width - 3, max(sum(widths) - _GAP, 64))
        x, y = (canvas.width - 1 - width) // 2, 1
        canvas.write(x, 0, stats_words.person_name(person), "accent")
        for line in stats_words.form_lines(person):
            y = canvas.paragraph(Region(x, y, width, UNLIMITED), line)
        y += 1
        if sum(widths) - _GAP > width:
            for label, *cells in rows:
                canvas.write(x, y, label, "strong")
                y += 1
                for heading, cell in zip(headings[1:], cells, strict=True):
                    start = canvas.right(x + width, y, cell)
                    canvas.write(x + 2, y, heading, "muted", start - x - 3)
                    y += 1
            return
        for place, (label, *cells) in enumerate([headings, *rows]):
            ink = ("muted", "strong", "text")[min(place, 2)]
            canvas.write(x, y + place, label, ink)
            for column, cell in enumerate(cells, start=2):
                canvas.right(x + width - sum(widths[column:]), y + place, cell, ink)
