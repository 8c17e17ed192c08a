"""How each person played, side by side, and the moves to learn from."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from holecards.career import report_words as words
from holecards.career.debrief import Debrief
from holecards.career.report import SeatReport
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.charts import draw_bar
from holecards.ui.drawing.pictures import draw_plaque
from holecards.ui.drawing.text import first_that_fits, wrapped
from holecards.ui.drawing.themes import seat_ink
from holecards.ui.input.offers import Press
from holecards.ui.widgets.page import UNLIMITED
from holecards.words.i18n import _

_NARROWEST = 34


def draw_figures(canvas: Canvas, area: Region, found: Debrief) -> int:
    """Gives the row after them."""
    across = max(1, min(len(found.reports), (area.width + 2) // (_NARROWEST + 2)))
    width, y, bottom = (area.width + 2) // across - 2, area.y, area.y
    for number, report in enumerate(found.reports):
        y = y if number % across else bottom + bool(number)
        column = Region(area.x + number % across * (width + 2), y, width, UNLIMITED)
        is_best = report.seat in found.news.personal_bests
        bottom = max(bottom, _draw_seat(canvas, column, report, is_best))
    return bottom


def draw_rounds(canvas: Canvas, area: Region, report: SeatReport) -> None:
    """The accuracy of each round, if there is room for all."""
    if area.height <= len(report.rounds):
        return
    step = 2 if area.height > 2 * len(report.rounds) + 1 else 1
    canvas.write(area.x, area.y, _("Accuracy, round by round"), "muted", area.width)
    for number, played in enumerate(report.rounds, start=1):
        y, share = area.y + number * step, (played.accuracy or 0) / 100
        canvas.right(area.x + 2, y, str(number), "muted")
        draw_bar(canvas, Region(area.x + 3, y, area.width - 8, 1), share, seat_ink(report.seat))
        canvas.right(area.right, y, words.accuracy_figure(played))


def lesson_rows(report: SeatReport, width: int) -> int:
    return 1 + max(1, sum(len(lines) for lines in _lessons(report, width)))


def draw_lessons(canvas: Canvas, area: Region, report: SeatReport, is_named: bool) -> None:
    title = _("Moves to learn from") + (f": {report.name}" if is_named else "")
    inside = draw_plaque(canvas, area, title, seat_ink(report.seat))
    if not report.costliest:
        canvas.write(inside.x, inside.y, _("No move gave anything away."), "good", inside.width)
        return
    how = first_that_fits(inside.width - cell_len(title) - 3, _("press a number to try again"), "")
    canvas.right(inside.right, area.y, how, "muted")
    y = inside.y
    for place, lines in enumerate(_lessons(report, area.width)):
        canvas.put(inside.x, y, str(place + 1), "accent")
        canvas.right(inside.right, y, words.cost_of(report.costliest[place]), "bad")
        canvas.link(Region(area.x, y, area.width, len(lines)), Press("lesson", (place,)))
        for line in lines:
            canvas.write(inside.x + 2, y, line)
            y += 1


def _lessons(report: SeatReport, width: int) -> list[Sequence[str]]:
    return [
        wrapped(
            f"{words.round_of(choice)}: {words.lesson_of(choice)}",
            width - 6 - cell_len(words.cost_of(choice)),
        )
        for choice in report.costliest
    ]


def _draw_seat(canvas: Canvas, area: Region, report: SeatReport, is_best: bool) -> int:
    figures = words.figures(report, is_best)
    canvas.write(area.x, area.y, report.name, seat_ink(report.seat), area.width)
    indent, y = max(cell_len(label) for label, _figure in figures) + 1, area.y + 1
    for label, figure in figures:
        canvas.write(area.x, y, label, "muted")
        rest = Region(area.x + indent, y, area.width - indent, UNLIMITED)
        y = canvas.paragraph(rest, figure, "good" if y == area.y + 1 else "text")
    return canvas.paragraph(Region(area.x, y, area.width, UNLIMITED), words.luck_sentence(report))
