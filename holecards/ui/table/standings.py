"""The table of consecutive matches."""

from collections.abc import Sequence

from textual.geometry import Region

from holecards.match.standings import Standings
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.themes import seat_ink
from holecards.words.i18n import _, pgettext

STANDINGS_WIDTH = 32


def draw_standings(canvas: Canvas, area: Region, standings: Standings, names: Sequence[str]) -> int:
    """The leaders first, and as many as fit. Gives the row after them."""
    headings = (
        pgettext("standings", "wins"),
        pgettext("standings", "rounds"),
        pgettext("standings", "pts"),
    )
    ends = (area.right - 13, area.right - 5, area.right)
    canvas.write(area.x, area.y, _("Standings"), "strong")
    for end, heading in zip(ends, headings, strict=True):
        canvas.right(end, area.y, heading, "muted")
    order = standings.order()[: area.height - 1]
    for y, seat in enumerate(order, start=area.y + 1):
        canvas.write(area.x, y, names[seat], seat_ink(seat), ends[0] - area.x - 4)
        for end, figure in zip(ends, standings.line(seat), strict=True):
            canvas.right(end, y, str(figure))
    return area.y + 1 + len(order)
