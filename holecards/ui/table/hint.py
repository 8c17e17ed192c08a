"""The best few moves, with what each is worth."""

from collections.abc import Sequence

from textual.geometry import Region

from holecards.coach.hint import Option
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.pictures import draw_plaque
from holecards.words.events import move_label
from holecards.words.figures import percent
from holecards.words.i18n import _

HINT_ROWS = 6


def draw_hint(options: Sequence[Option], canvas: Canvas, area: Region) -> None:
    """There are no options while they are being worked out."""
    inside = draw_plaque(canvas, area, _("Hint"))
    if not options:
        canvas.paragraph(inside, _("The coach is thinking."), "muted")
        return
    wins, worth = inside.right - 7, inside.right
    canvas.right(wins + 1, area.y, f" {_('wins')} ", "muted")
    canvas.right(worth + 1, area.y, f" {_('worth')} ", "muted")
    step = 2 if inside.height >= 2 * len(options) else 1
    for y, option in zip(inside.line_range[step - 1 :: step], options, strict=False):
        ink = "good" if option is options[0] else "text"
        canvas.put(area.x, y, "▸" if option is options[0] else "", "good")
        canvas.write(inside.x, y, move_label(option.move), ink)
        canvas.right(wins, y, percent(option.win_chance), ink)
        canvas.right(worth, y, f"{option.points:+z.1f}", ink)
