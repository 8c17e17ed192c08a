"""The 52 cards: played, yours, or how likely one opponent is to hold them."""

from typing import NamedTuple

from textual.geometry import Size

from holecards.coach.tracker import Reading
from holecards.game.cards import RANKS, SUITS, Card
from holecards.match.scene import Scene
from holecards.ui.drawing.canvas import Canvas, Ink
from holecards.ui.drawing.charts import level
from holecards.ui.widgets.painted import Painted
from holecards.ui.widgets.panel import draw_panel, draw_sentences
from holecards.words.cards import rank_label, suit_symbol
from holecards.words.figures import percent
from holecards.words.i18n import _, ngettext

_GRID = Size(1 + 3 * len(RANKS), 1 + len(SUITS))


class Tracked(NamedTuple):
    scene: Scene
    reading: Reading | None  # None while it is being worked out


class TrackerPanel(Painted[Tracked]):
    def paint(self, canvas: Canvas, tracked: Tracked) -> None:
        scene, reading = tracked
        title = _("Tracker")
        if reading:
            count = scene.counts[reading.seat] or 0
            title = ngettext(
                "Tracker: {name} holds {count} card", "Tracker: {name} holds {count} cards", count
            ).format(name=scene.names[reading.seat], count=count)
        grid, words = draw_panel(canvas, title, _GRID, _legend(reading))
        for row, suit in enumerate(SUITS, start=grid.y + 1):
            canvas.put(grid.x, row, suit_symbol(suit), "face" + suit_symbol(suit))
        for column, rank in enumerate(RANKS):
            end = grid.x + 4 + 3 * column
            canvas.right(end, grid.y, rank_label(rank), "accent")
            for row, suit in enumerate(SUITS, start=grid.y + 1):
                canvas.right(end, row, *_cell(tracked, rank + suit))
        draw_sentences(canvas, words, reading.reasons if reading else ())


def _bar(chance: float, reading: Reading) -> str:
    """Half as tall as it could be for an ordinary chance, so that odds against it stand out."""
    chances = reading.chances.values()
    return level(chance / max(*chances, 2 * sum(chances) / len(chances))) if chance else "0"


def _legend(reading: Reading | None) -> str:
    chances = reading.chances.values() if reading else ()
    extremes = sorted({min(chances), max(chances)}) if chances else []
    scale = (f"{_bar(chance, reading)} {percent(chance)}" for chance in extremes if reading)
    return "  ".join([_("x played  • yours"), *dict.fromkeys(scale)])


def _cell(tracked: Tracked, card: Card) -> tuple[str, Ink]:
    scene, reading = tracked
    if card in scene.hand:
        return "•", "good"
    if card in scene.pile:
        return "x", "muted"
    if reading is None or card not in reading.chances:
        return "", "text"
    return _bar(reading.chances[card], reading), "accent"
