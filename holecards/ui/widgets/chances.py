"""A row for each seat: how its chance to win the round has gone, and under x-ray its cards."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from holecards.match.scene import Scene
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.card_art import MINI, draw_card, fan_step
from holecards.ui.drawing.charts import column
from holecards.ui.layout import is_compact
from holecards.ui.widgets.painted import Painted
from holecards.ui.widgets.seats import draw_seat_row
from holecards.words.cards import cards_label
from holecards.words.figures import percent
from holecards.words.i18n import _

_WIDEST = 150


class Odds(NamedTuple):
    scene: Scene

    history: Sequence[Sequence[float]]  # for each move of the round so far, the chances by seat


class Chances(Painted[Odds]):
    def paint(self, canvas: Canvas, odds: Odds) -> None:
        seats = len(odds.scene.seats)
        width = min(canvas.width, _WIDEST)
        area = Region((canvas.width - width) // 2, 0, width, canvas.height)
        compact = is_compact(self.screen.size)
        if canvas.height > seats and not compact:
            caption, area = area.split_horizontal(1)
            if odds.history:
                canvas.write(caption.x + 2, 0, _("Chance to win the round"), "muted")
        height = min(4, area.height // seats)
        for seat in range(seats):
            row = Region(area.x, area.y + seat * height, width, height)
            (_draw_compact if compact else _draw_full)(canvas, row, odds, seat)


def _draw_full(canvas: Canvas, row: Region, odds: Odds, seat: int) -> None:
    scene = odds.scene
    row = row.shrink((0, 1, int(row.height == 4), 1))
    name, row = row.split_vertical(min(16, max(map(cell_len, scene.names))) + 2)
    to_move, y = seat == scene.turn, row.y + row.height // 2
    canvas.put(name.x, y, "▸" if to_move else "", "accent")
    canvas.write(
        name.x + 1, y, scene.names[seat], "chosen" if to_move else "strong", name.width - 2
    )
    if scene.open_hands:
        longest = max(cell_len(cards_label(hand)) for hand in scene.open_hands)
        wanted = max(row.width * 3 // 5, -(-longest // row.height) + 3)
        row, cards = row.split_vertical(max(6, row.width - wanted))
        _draw_cards(canvas, cards.shrink((0, 0, 0, 1)), scene.open_hands[seat])
    _draw_graph(canvas, row.shrink((int(row.height > 2), 0, 0, 0)), odds, seat)


def _draw_compact(canvas: Canvas, row: Region, odds: Odds, seat: int) -> None:
    hands = odds.scene.open_hands
    line, below = row.split_horizontal(1)
    if hands and not below.height:
        name, cards = line.split_vertical(7)
        ink = "chosen" if seat == odds.scene.turn else "strong"
        canvas.put(name.x, name.y, "▸" if ink == "chosen" else "", "accent")
        canvas.write(name.x + 1, name.y, odds.scene.names[seat], ink, name.width - 2)
        draw_chips(canvas, cards, hands[seat])
        return
    line, graph = line.split_vertical(-max(5, line.width - 40, line.width // 4))
    draw_seat_row(canvas, line, odds.scene, seat)
    _draw_graph(canvas, graph, odds, seat)
    if hands:
        draw_chips(canvas, below.shrink((0, 0, 0, 2)), hands[seat])


def _draw_graph(canvas: Canvas, area: Region, odds: Odds, seat: int) -> None:
    known = [chances[seat] for chances in odds.history]
    if not known:
        return
    canvas.right(area.x + 4, area.y + (area.height - 1) // 2, percent(known[-1]), "strong")
    room = area.width - 6
    step = max(1, min(5, room // max(12, len(known))))
    for place, chance in enumerate(known[-(room // step) :] if room > 0 else ()):
        for y, bar in enumerate(column(chance, area.height), start=area.y):
            canvas.put(area.x + 5 + place * step, y, bar * step, "good" if seat % 2 else "accent")


def _draw_cards(canvas: Canvas, area: Region, hand: Sequence[str]) -> None:
    step = fan_step(len(hand), MINI, area.width) if area.height >= MINI.height else None
    if step is None:
        middle = area.height // 2 if cell_len(cards_label(hand)) <= area.width else 0
        draw_chips(canvas, area.shrink((middle, 0, 0, 0)), hand)
        return
    for place, card in enumerate(hand):
        draw_card(canvas, Region(area.x + place * step, area.y, *MINI), card)


def draw_chips(canvas: Canvas, area: Region, cards: "Sequence[str]", face_up: bool = True) -> int:
    return canvas.paragraph(area, cards_label(cards) if face_up else "", "muted")
