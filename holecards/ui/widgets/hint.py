"""The best few moves, with what each is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size

from holecards.coach.hint import Option
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.widgets.painted import Painted
from holecards.ui.widgets.panel import draw_panel, draw_sentences
from holecards.words.events import move_label
from holecards.words.figures import percent
from holecards.words.i18n import _

_TABLE_WIDTH = 36


class Ratings(NamedTuple):
    options: Sequence[Option] = ()  # none while they are being worked out
    why: str = ""


class HintPanel(Painted[Ratings]):
    def paint(self, canvas: Canvas, ratings: Ratings) -> None:
        rows = 1 + len(ratings.options) if canvas.height > 8 else 4
        legend = _("expected points; chance to win the round")
        table, words = draw_panel(canvas, _("Hint"), Size(_TABLE_WIDTH, rows), legend)
        if not ratings.options:
            canvas.write(table.x, table.y, _("The coach is thinking."), "muted")
            return
        points, wins = table.x + _TABLE_WIDTH - 10, table.x + _TABLE_WIDTH
        canvas.right(points, table.y, _("points"), "muted")
        canvas.right(wins, table.y, _("wins"), "muted")
        for y, option in enumerate(ratings.options[: table.height - 1], start=table.y + 1):
            best = option is ratings.options[0]
            ink = "strong" if best else "text"
            canvas.put(table.x, y, "▸" if best else "", "accent")
            canvas.write(table.x + 2, y, move_label(option.move), ink)
            canvas.right(points, y, f"{option.points:+z.1f}", ink)
            canvas.right(wins, y, percent(option.win_chance), ink)
        draw_sentences(canvas, words, [ratings.why])
