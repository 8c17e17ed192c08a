"""What lies in place of the hand while the keyboard changes hands."""

from textual.geometry import Region

from holecards.ui.drawing.canvas import SHADED, Canvas, in_pixels
from holecards.ui.drawing.themes import seat_ink
from holecards.ui.input.offers import Press
from holecards.words.i18n import _

_FOLD = ("back_pattern", "back", "back", "back", SHADED + "back", "back")


def draw_curtain(seat: int, name: str, key: str, canvas: Canvas, area: Region) -> None:
    canvas.link(area, Press("show"))
    call = _("Pass the keyboard to {name}").format(name=name)
    how = _("Press {key} to show your cards.").format(key=key)
    if area.height < 5:
        canvas.centre(canvas.paragraph(area, call, "accent", centred=True), how, "text", area)
        return
    width = min(50, area.width - 6)
    sign = Region(area.x + (area.width - width) // 2, area.y + area.height // 2 - 1, width, 3)
    if canvas.pixels:
        _draw_folds(canvas, in_pixels(area.shrink((0, 1, 0, 3))))
        canvas.fill(sign, "plaque")
    else:
        canvas.box(sign.grow((1, 2, 1, 2)), seat_ink(seat), double=True)
    canvas.centre(sign.y, f" {call} ", "on_" + seat_ink(seat), sign)
    canvas.centre(sign.y + 2, how, "strong", sign)


def _draw_folds(canvas: Canvas, cloth: Region) -> None:
    for x in cloth.column_range:
        colour = _FOLD[x % len(_FOLD)]
        hem = cloth.bottom - 2 - colour.startswith(SHADED)
        canvas.paint(Region(x, cloth.y, 1, hem - cloth.y), colour)
        canvas.paint(Region(x, hem, 1, 1), "gold")
    canvas.paint(Region(cloth.x - 1, cloth.y, cloth.width + 2, 1), "gold")
