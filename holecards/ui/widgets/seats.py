"""Everyone at the table: cards held, points, latest move, and whose turn it is."""

from rich.cells import cell_len
from textual.geometry import Region

from holecards.game.scoring import lead
from holecards.match.scene import Scene
from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.drawing.card_art import MINI, draw_back
from holecards.ui.drawing.text import first_that_fits
from holecards.ui.layout import SEAT_WIDTH, is_compact
from holecards.ui.widgets.painted import Painted
from holecards.words.bots import bot_title
from holecards.words.events import card_count, point_count, turn_captions
from holecards.words.i18n import _


class Seats(Painted[Scene]):
    def paint(self, canvas: Canvas, scene: Scene) -> None:
        count = len(scene.seats)
        if is_compact(self.screen.size):
            width = canvas.width // (1 if count <= canvas.height else 2)
            for seat in range(count):
                column, y = divmod(seat, canvas.height)
                draw_seat_row(canvas, Region(column * width, y, width, 1), scene, seat)
            return
        rows = 1 if count * SEAT_WIDTH <= canvas.width else 2
        across, height = -(-count // rows), canvas.height // rows
        width = min(canvas.width // across, 26 if height < 7 else 40)
        for seat in range(count):
            row, column = divmod(seat, across)
            x = (canvas.width - across * width) // 2 + column * width
            gap = int(width > 20)
            _draw_box(canvas, Region(x, row * height, width - gap, height), scene, seat)


def draw_seat_row(canvas: Canvas, area: Region, scene: Scene, seat: int) -> None:
    """A seat on one line, saying as much as there is room for."""
    wide = area.width >= 38
    name_width = min(max(map(cell_len, scene.names)), area.width // 4)
    canvas.put(area.x, area.y, "▸" if seat == scene.turn else " ", "accent")
    canvas.write(area.x + 1, area.y, scene.names[seat], _name_ink(scene, seat), name_width)
    x = area.x + 1 + name_width + (9 if wide else 3)
    if (count := scene.counts[seat]) is not None:
        held = first_that_fits(8 if wide else 2, card_count(count), str(count))
        canvas.right(x, area.y, held, "strong")
    x += 8 if wide else 5
    score = scene.scores[seat]
    canvas.right(x, area.y, point_count(score) if wide else f"({score})", "muted")
    if turn := scene.latest.get(seat):
        canvas.write(x + 1, area.y, first_that_fits(area.right - x - 1, *turn_captions(turn)))


def _draw_box(canvas: Canvas, area: Region, scene: Scene, seat: int) -> None:
    to_move = seat == scene.turn
    inside = canvas.box(area, "accent" if to_move else "line", double=to_move)
    title = first_that_fits(area.width - 4, *_titles(scene, seat))
    canvas.label(area, title, "chosen" if to_move else "strong")
    if turn := scene.latest.get(seat):
        canvas.label(area, first_that_fits(area.width - 4, *turn_captions(turn)), "text", True)
    last = inside.bottom - 1
    if inside.height == 1:
        inside = inside.grow((0, 1, 0, 1)) if area.width < 20 else inside
    canvas.right(inside.right, last, point_count(scene.scores[seat]), "muted")
    if (count := scene.counts[seat]) is None:
        return
    leads = scene.known_counts and lead(scene.known_counts, seat) > 0
    canvas.write(inside.x, last, card_count(count), "good" if leads else "strong")
    if inside.height > MINI.height:
        for card in range(min(count, (inside.width - 3) // 2)):
            draw_back(canvas, Region(inside.x + 2 * card, inside.y, *MINI))
    elif inside.height > 1:
        step = 3 if 3 * count <= inside.width + 1 else 2
        for card in range(min(count, (inside.width + 1) // step)):
            canvas.put(inside.x + step * card, inside.y, "░" * (step - 1), "back")


def _titles(scene: Scene, seat: int) -> tuple[str, ...]:
    name, bot = scene.names[seat], scene.seats[seat].bot
    if faults := scene.faults.get(seat):
        return _("{name} · faults: {count}").format(name=name, count=faults), f"!{faults} {name}"
    return (name,) if bot is None else (f"{name} · {bot_title(bot)}", name)


def _name_ink(scene: Scene, seat: int) -> Ink:
    return "chosen" if seat == scene.turn else "strong"
