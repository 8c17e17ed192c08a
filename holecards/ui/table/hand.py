"""One seat's cards, as large as their number and the room allow."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from holecards.game.cards import Card
from holecards.match.selection import Selection
from holecards.ui.drawing.canvas import GROUND, Canvas
from holecards.ui.drawing.card_art import CARD_SIZES, MINI, Paper, draw_back, draw_card, fan_step
from holecards.ui.input.keys import CARD_KEYS
from holecards.ui.input.offers import Press
from holecards.words.cards import card_label, suit_symbol

_CHIP_WIDTH = 6


class Holding(NamedTuple):
    cards: tuple[Card, ...]
    selection: Selection | None = None  # only on the holder's turn
    new_card: Card | None = None
    face_down: int = 0  # in place of `cards`, while nobody may see them

    @property
    def size(self) -> int:
        return len(self.cards) or self.face_down

    @property
    def focus(self) -> int | None:
        """The place of the cursor, or of the card just drawn."""
        if self.selection:
            return self.selection.cursor
        return self.cards.index(self.new_card) if self.new_card in self.cards else None

    def paper(self, place: int) -> Paper:
        if self.is_marked(place):
            return "lit"
        if self.selection and self.cards[place] not in self.selection.playable:
            return "dim"
        return "face"

    def is_marked(self, place: int) -> bool:
        return self.selection is not None and self.cards[place] in self.selection.marks

    def sign(self, place: int) -> str:
        if self.selection is None:
            return "+" if self.cards[place] == self.new_card else ""
        if self.is_marked(place):
            return "▲"
        return "•" if self.cards[place] in self.selection.playable else ""


def draw_hand(canvas: Canvas, area: Region, holding: Holding, dealt: float = 1) -> None:
    """Until `dealt` is 1, the cards are still arriving, one after another."""
    count = holding.size
    for size in CARD_SIZES:
        step = fan_step(count, size, area.width - 2)
        if step and size.height + 2 <= area.height:
            left = area.x + (area.width - size.width - step * (count - 1)) // 2
            first = Region(left, area.y + (area.height - size.height) // 2, *size)
            _draw_fan(canvas, first, step, holding, ceil(dealt * count))
            return
    rows = area.height // MINI.height
    across = -(-len(holding.cards) // rows) if rows else 0
    if rows and (step := fan_step(across, MINI, area.width - 2)):
        _draw_rows(canvas, area, holding, across, step)
    else:
        _draw_chips(canvas, area, holding)


def _draw_fan(canvas: Canvas, first: Region, step: int, holding: Holding, arrived: int) -> None:
    for place in range(arrived):
        spot = first.translate((place * step, 0))
        if not holding.cards:
            draw_back(canvas, spot)
            continue
        focused, is_last = place == holding.focus, place == arrived - 1
        raised = spot.translate((0, -holding.is_marked(place)))
        covered = step < first.width - canvas.pixels and not is_last
        draw_card(canvas, raised, holding.cards[place], holding.paper(place), focused, covered)
        _link(canvas, spot.union(raised), place)
        digit = CARD_KEYS[place] if holding.selection and place < len(CARD_KEYS) else " "
        x = spot.x + min(step, spot.width) // 2 - 1
        canvas.fill(Region(spot.x, spot.bottom, step + spot.width, 1), GROUND)
        tab = focused and canvas.pixels and raised == spot  # the border's lower edge
        canvas.fill(Region(spot.x - 1, spot.bottom, (spot.width + 2) * tab, 1), "gold")
        canvas.put(x, spot.bottom, digit, "lit" if tab else "muted")
        canvas.put(x + 2, spot.bottom, holding.sign(place), "lit" if tab else "accent")


def _draw_rows(canvas: Canvas, area: Region, holding: Holding, across: int, step: int) -> None:
    left = area.x + (area.width - MINI.width - step * (across - 1)) // 2
    top = area.y + area.height % MINI.height
    for place, card in enumerate(holding.cards):
        row, column = divmod(place, across)
        spot = Region(left + column * step, top + row * MINI.height, *MINI)
        paper, focused = holding.paper(place), place == holding.focus
        if canvas.pixels:  # there is no room for a border, so the cursor is a sign
            draw_card(canvas, spot, card, "lit" if focused else paper, covered=True)
            canvas.put(spot.x, spot.y + 1, "▸" if focused else "", "lit")
            canvas.put(spot.x + 1, spot.y + 1, holding.sign(place), "lit" if focused else paper)
            canvas.paint(Region(spot.x - 1, 2 * spot.bottom - 1, spot.width + 1, 1), GROUND)
        else:
            draw_card(canvas, spot, card, paper, focused)
            canvas.put(spot.x + 2, spot.bottom - 1, holding.sign(place), paper)
        _link(canvas, spot, place)


def _draw_chips(canvas: Canvas, area: Region, holding: Holding) -> None:
    """One row high. If even so they do not all fit, the rows follow the cursor."""
    across = max(1, (area.width - 3) // _CHIP_WIDTH)
    first = max(0, (holding.focus or 0) // across - area.height + 1) * across
    last = min(len(holding.cards), first + across * area.height)
    left = area.x + (area.width - 3 - min(across, last - first) * _CHIP_WIDTH) // 2 + 1
    top = area.y + (area.height > -(-(last - first) // across))
    for place in range(first, last):
        row, column = divmod(place - first, across)
        x, y, card = left + column * _CHIP_WIDTH, top + row, holding.cards[place]
        end = canvas.put(x + 1, y, card_label(card), holding.paper(place) + suit_symbol(card))
        if place == holding.focus:
            canvas.put(x, y, "[", "accent")
            end = canvas.put(end, y, "]", "accent")
        canvas.put(end, y, holding.sign(place), "accent")
        _link(canvas, Region(x, y, _CHIP_WIDTH, 1), place)
    if first:
        canvas.put(area.x, area.y, "‹", "accent")
    if last < len(holding.cards):
        canvas.put(area.right - 1, area.bottom - 1, "›", "accent")


def _link(canvas: Canvas, area: Region, place: int) -> None:
    canvas.link(area, Press("pick", (place,)), Press("mark", (place,)))
