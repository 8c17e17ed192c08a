"""A review's graph: the chance to win the round at each decision, and the decision's grade."""

from collections.abc import Sequence

from textual.geometry import Region

from holecards.coach.review import Grade, Graded
from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.drawing.charts import column
from holecards.ui.drawing.pictures import draw_plaque
from holecards.ui.drawing.text import first_that_fits
from holecards.ui.input.offers import Press
from holecards.words.figures import percent
from holecards.words.i18n import _

VERDICT_ROWS = 4
_BAR, _AXIS = 4, 4
_MARKS: dict[Grade, tuple[str, Ink]] = {
    Grade.FORCED: ("–", "muted"),
    Grade.BEST: ("★", "good"),
    Grade.GOOD: ("ok", "good"),
    Grade.INACCURACY: ("?!", "accent"),
    Grade.MISTAKE: ("??", "bad"),
}


def draw_verdicts(decisions: Sequence[Graded], current: int, canvas: Canvas, area: Region) -> None:
    title = _("Chance to win: {chance}").format(chance=percent(decisions[current].win_chance))
    graph = draw_plaque(canvas, area, title)
    if graph.height > 4:
        graph, legend = graph.split_horizontal(-1)
        marks = (_("★ best  ?! inaccurate  ?? mistake"), _("★ best  ?? mistake"))
        canvas.write(legend.x, legend.y, first_that_fits(legend.width, *marks), "muted")
    canvas.right(graph.x + _AXIS, graph.y, "100%", "muted")
    canvas.right(graph.x + _AXIS, graph.bottom - 2, "0", "muted")
    graph = graph.shrink((0, 0, 0, _AXIS))
    shown = graph.width // _BAR
    first = max(0, min(current - shown // 2, len(decisions) - shown))
    for place, decision in enumerate(decisions[first : first + shown], start=first):
        bar = Region(graph.x + (place - first) * _BAR, graph.y, _BAR, graph.height)
        _draw_bar(canvas, bar, decision, place == current)
        canvas.link(bar, Press("decision", (place,)))


def _draw_bar(canvas: Canvas, area: Region, decision: Graded, current: bool) -> None:
    mark, ink = _MARKS[decision.grade]
    for y, bar in enumerate(column(decision.win_chance, area.height - 1), start=area.y):
        canvas.put(area.x + 1, y, bar * 2, "accent" if current else "line")
    canvas.put(area.x + 1, area.bottom - 1, mark, ink)
    if current:
        canvas.put(area.x, area.bottom - 1, f"[{mark:2}]", "chosen")
