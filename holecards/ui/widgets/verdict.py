"""A review's panel: the chances at each decision, and the verdict on one of them."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from holecards.coach.review import Grade, Graded
from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.drawing.charts import column
from holecards.ui.input.offers import Press
from holecards.ui.widgets.painted import Painted
from holecards.ui.widgets.panel import draw_panel, draw_sentences
from holecards.words.figures import percent
from holecards.words.i18n import _

_BAR = 4
_MARKS: dict[Grade, tuple[str, Ink]] = {
    Grade.FORCED: ("–", "muted"),
    Grade.BEST: ("★", "good"),
    Grade.GOOD: ("ok", "good"),
    Grade.INACCURACY: ("?!", "accent"),
    Grade.MISTAKE: ("??", "bad"),
}


class Verdicts(NamedTuple):
    title: str
    decisions: Sequence[Graded]
    current: int
    summary: str  # for a screen too small to have it elsewhere
    otherwise: str  # what to say while there is no decision to show


class VerdictPanel(Painted[Verdicts]):
    def paint(self, canvas: Canvas, verdicts: Verdicts) -> None:
        figure = Size(7 * _BAR, 6 if canvas.height > 8 else 2)
        legend = _("★ best  ?! inaccurate  ?? mistake")
        graph, words = draw_panel(canvas, verdicts.title, figure, legend)
        if not verdicts.decisions:
            canvas.paragraph(graph.union(words), verdicts.otherwise, "muted")
            return
        shown = graph.width // _BAR
        first = max(0, min(verdicts.current - shown // 2, len(verdicts.decisions) - shown))
        for place, decision in enumerate(verdicts.decisions[first : first + shown], start=first):
            area = Region(graph.x + (place - first) * _BAR, graph.y, _BAR, graph.height)
            _draw_bar(canvas, area, decision, place == verdicts.current)
            canvas.link(area, Press("decision", (place,)))
        decision = verdicts.decisions[verdicts.current]
        chance = _("Chance to win the round, before this move: {chance}")
        more = verdicts.summary or chance.format(chance=percent(decision.win_chance))
        draw_sentences(canvas, words, [decision.verdict, more])


def _draw_bar(canvas: Canvas, area: Region, decision: Graded, current: bool) -> None:
    mark, ink = _MARKS[decision.grade]
    for y, bar in enumerate(column(decision.win_chance, area.height - 1), start=area.y):
        canvas.put(area.x + 1, y, bar * 2, "accent" if current else "line")
    canvas.put(area.x + 1, area.bottom - 1, mark, ink)
    if current:
        canvas.put(area.x, area.bottom - 1, f"[{mark:2}]", "chosen")
