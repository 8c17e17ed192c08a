"""Under a watched table: how each seat's chance has gone this round, and the standings."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from holecards.match.standings import Standings
from holecards.ui.drawing.canvas import GROUND, Canvas
from holecards.ui.drawing.charts import draw_legend, draw_lines
from holecards.ui.drawing.text import first_that_fits
from holecards.ui.drawing.themes import seat_ink
from holecards.words.events import percent
from holecards.words.i18n import _, pgettext

STANDINGS_WIDTH = 32
_LEAST_MOVES = 12  # the graph is at least this long, so that it grows as the round goes on


class Odds(NamedTuple):
    names: Sequence[str]
    history: Sequence[Sequence[float]]  # for each move of the round so far, the chances by seat
    status: str  # why the present has no chances, if it has none
    standings: Standings


def draw_chances(odds: Odds, canvas: Canvas, area: Region) -> None:
    area = area.shrink((0, 1, 0, 1))
    if odds.standings.matches and area.width > 2 * STANDINGS_WIDTH:
        area, table = area.split_vertical(-STANDINGS_WIDTH)
        draw_standings(canvas, table, odds.standings, odds.names)
        area = area.shrink((0, 2, 0, 0))
    caption, graph = area.split_horizontal(1)
    canvas.fill(caption, GROUND)
    title = _("Chance to win the round")
    words = first_that_fits(caption.width, f"{title}  {odds.status}", odds.status or title)
    x = canvas.write(caption.x, caption.y, words, "muted")
    if not odds.history:
        return
    if not odds.status:
        draw_legend(canvas, caption.shrink((0, 0, 0, x - caption.x)), odds.names)
    top = ceil(4 * max(map(max, odds.history))) / 4
    series = [[chance / top for chance in line] for line in zip(*odds.history, strict=True)]
    span = max(_LEAST_MOVES, len(odds.history) - 1)
    draw_lines(canvas, graph, series, ("0", percent(top)), span)


def draw_standings(canvas: Canvas, area: Region, standings: Standings, names: Sequence[str]) -> int:
    """Draw as many seats as fit, the leader first. Returns the row after them."""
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
