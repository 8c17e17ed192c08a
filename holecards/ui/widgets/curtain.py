"""What lies in place of the hand while the keyboard changes hands."""

from typing import NamedTuple

from textual.geometry import Region

from holecards.ui.drawing.canvas import Canvas
from holecards.ui.input.offers import Press
from holecards.ui.widgets.painted import Painted
from holecards.words.i18n import _


class Handover(NamedTuple):
    name: str
    news: str
    key: str


class Curtain(Painted[Handover]):
    def paint(self, canvas: Canvas, handover: Handover) -> None:
        canvas.link(canvas.region, Press("show"))
        call = _("Pass the keyboard to {name}").format(name=handover.name)
        how = _("Press {key} to show your cards.").format(key=handover.key)
        if canvas.height < 7:
            y = canvas.paragraph(canvas.region, call, "accent", centred=True)
            canvas.centre(y, how)
            return
        width = min(76, canvas.width)
        frame = Region((canvas.width - width) // 2, (canvas.height - 7) // 2, width, 7)
        inside = canvas.box(frame, "accent", double=True)
        canvas.centre(inside.y, f" {call} ", "chosen", inside)
        canvas.paragraph(inside.shrink((2, 0, 1, 0)), handover.news, centred=True)
        canvas.centre(inside.bottom - 1, how, "accent", inside)
