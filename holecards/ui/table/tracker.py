"""What an opponent can follow and, a step further, how likely they are to hold each card."""

from textual.geometry import Region

from holecards.coach.tracker import Reading
from holecards.game.cards import RANKS, SUITS, Card
from holecards.match.scene import Scene
from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.drawing.charts import draw_bar, level
from holecards.ui.drawing.pictures import draw_plaque
from holecards.ui.drawing.themes import seat_ink
from holecards.words.cards import card_label, rank_label, suit_symbol
from holecards.words.figures import percent
from holecards.words.i18n import _

TRACKER_ROWS = 7


def draw_waiting(canvas: Canvas, area: Region) -> None:
    canvas.paragraph(draw_plaque(canvas, area, _("Tracker")), _("The coach is thinking."), "muted")


def draw_follows(
    name: str, reading: Reading, card: Card | None, canvas: Canvas, area: Region
) -> None:
    """`card` is the one under the cursor."""
    inside = draw_plaque(canvas, area, _("{name} can follow").format(name=name))
    rows = [(suit_symbol(suit), chance) for suit, chance in reading.follows_suit.items()]
    if card and card in reading.follows:
        rows.insert(0, (card_label(card), reading.follows[card]))
    step = 2 if inside.height >= 10 else 1
    lines = inside.line_range[step - 1 :: step]
    for y, (label, chance) in zip(lines, rows, strict=False):
        ink = "accent" if len(label) > 1 else "text"
        canvas.put(inside.x + 3 - len(label), y, label, "face" + label[-1])
        canvas.right(inside.right, y, percent(chance), ink)
        bar = Region(inside.x + 4, y, inside.width - 9, 1)
        draw_bar(canvas, bar, chance, ink if len(label) > 1 else seat_ink(reading.seat))


def draw_grid(scene: Scene, reading: Reading, canvas: Canvas, area: Region) -> None:
    title = _("What {name} may hold").format(name=scene.names[reading.seat])
    grid = draw_plaque(canvas, area, title)
    for y, suit in enumerate(SUITS, start=grid.y + 1):
        canvas.put(grid.x, y, suit_symbol(suit), "face" + suit_symbol(suit))
    end = grid.x + 1
    for rank in RANKS:
        end += max(len(rank_label(rank)) + 1, (grid.width - 1) // len(RANKS))
        canvas.right(end, grid.y, rank_label(rank), "strong")
        for y, suit in enumerate(SUITS, start=grid.y + 1):
            canvas.right(end, y, *_cell(scene, reading, rank + suit))
    canvas.paragraph(grid.shrink((1 + len(SUITS), 0, 0, 0)), _("x played  • yours"), "muted")


def grid_scale(reading: Reading) -> str:
    chances = reading.chances.values()
    extremes = sorted({min(chances), max(chances)}) if chances else []
    return "  ".join(dict.fromkeys(f"{_bar(each, reading)} {percent(each)}" for each in extremes))


def _bar(chance: float, reading: Reading) -> str:
    """Half as tall as it could be for an ordinary chance, so that odds against it stand out."""
    chances = reading.chances.values()
    return level(chance / max(*chances, 2 * sum(chances) / len(chances))) if chance else "0"


def _cell(scene: Scene, reading: Reading, card: Card) -> tuple[str, Ink]:
    if card in scene.hand:
        return "•", "good"
    if card in scene.pile:
        return "x", "muted"
    if card not in reading.chances:
        return "", "text"
    return _bar(reading.chances[card], reading), seat_ink(reading.seat)
