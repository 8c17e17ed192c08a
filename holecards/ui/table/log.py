"""The latest moves of the round, for a player who joins it half-way."""

from textual.geometry import Region

from holecards.game.events import Dealt
from holecards.match.scene import Scene
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.pictures import draw_plaque
from holecards.ui.drawing.text import first_that_fits
from holecards.ui.input.offers import Press
from holecards.words.cards import card_label
from holecards.words.events import TurnTaken, event_sentence, turn_captions
from holecards.words.i18n import _

LOG_ROWS = 7


def draw_log(scene: Scene, canvas: Canvas, area: Region) -> None:
    inside = draw_plaque(canvas, area, _("This round"))
    canvas.link(area, Press("log"))
    for y, event in enumerate(scene.log[-inside.height :], start=inside.y):
        wordings = [event_sentence(event, scene.names)]
        if isinstance(event, TurnTaken):
            wordings.append(f"{scene.names[event.seat]}: {turn_captions(event)[-1]}")
        elif isinstance(event, Dealt):
            wordings.append(card_label(event.top))
        canvas.write(inside.x, y, first_that_fits(inside.width, *wordings))
