"""The race to the target as a graph, and under it the scoresheet, round by round."""

from collections.abc import Sequence
from itertools import accumulate

from rich.cells import set_cell_size
from textual.geometry import Region

from holecards.game.state import State
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.charts import AXIS, draw_lines, line_mark
from holecards.ui.drawing.themes import seat_ink

_COLUMN = 3


def race_rows(state: State, width: int) -> int:
    """What the scoresheet takes. A long match's goes on in further blocks."""
    return -(-len(state.results) // _rounds_across(width)) * (len(state.scores) + 1)


def draw_race(canvas: Canvas, area: Region, state: State, names: Sequence[str]) -> None:
    graph, sheet = area.split_horizontal(-race_rows(state, area.width))
    points = list(zip(*(result.points for result in state.results), strict=True))
    top, rounds = max(state.scores), len(state.results)
    series = [[score / top for score in accumulate(seat, initial=0)] for seat in points]
    draw_lines(canvas, graph, series, ("0", str(top)), rounds)
    across = min(rounds, _rounds_across(area.width))
    for index in range(rounds):
        block, column = divmod(index, across)
        y = sheet.y + block * (len(names) + 1)
        end = sheet.x + AXIS + 1 + round((column + 1) * (sheet.width - AXIS - 1) / across)
        canvas.right(end, y, str(index + 1), "muted")
        for seat, name in enumerate(names):
            mark = "" if canvas.pixels else line_mark(canvas, seat)
            canvas.put(sheet.x, y + 1 + seat, set_cell_size(mark + name, AXIS), seat_ink(seat))
            gained = points[seat][index]
            canvas.right(
                end, y + 1 + seat, str(gained or "·"), seat_ink(seat) if gained else "muted"
            )


def _rounds_across(width: int) -> int:
    return (width - AXIS - 1) // _COLUMN
