"""The latest moves of the round."""

from holecards.match.scene import Scene
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.text import wrapped
from holecards.ui.layout import has_side
from holecards.ui.widgets.painted import Painted
from holecards.words.events import event_sentence
from holecards.words.i18n import _

_LINES_BESIDE_THE_PILE = 5


class Log(Painted[Scene]):
    def paint(self, canvas: Canvas, scene: Scene) -> None:
        if has_side(self.screen.size):
            area = canvas.box(canvas.region)
            canvas.label(canvas.region, _("This round"))
        else:
            margin = max(0, canvas.height - _LINES_BESIDE_THE_PILE)
            area = canvas.region.shrink((margin // 2, 1, margin - margin // 2, 0))
        events = scene.log[-area.height :]
        lines = [
            (line, "text" if place == len(events) else "muted")
            for place, event in enumerate(events, start=1)
            for line in wrapped(event_sentence(event, scene.names), area.width)
        ]
        for y, (line, ink) in enumerate(lines[-area.height :], start=area.y):
            canvas.write(area.x, y, line, ink, area.width)
