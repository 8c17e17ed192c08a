"""The latest moves of the round, for a player who joins it half-way."""

from textual.geometry import Region

from holecards.match.scene import Scene
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.pictures import draw_plaque
from holecards.ui.input.offers import Press
from holecards.words.events import event_sentence
from holecards.words.i18n import _

LOG_ROWS = 7


def draw_log(scene: Scene, canvas: Canvas, area: Region) -> None:
    inside = draw_plaque(canvas, area, _("This round"))
    canvas.link(area, Press("log"))
    for y, event in enumerate(scene.log[-inside.height :], start=inside.y):
        canvas.write(inside.x, y, event_sentence(event, scene.names), "text", inside.width)
