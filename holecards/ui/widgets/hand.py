"""One seat's cards, as large as their number and the room allow."""

from typing import NamedTuple

from textual.geometry import Region, Size

from holecards.game.cards import Card
from holecards.match.selection import Selection
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.card_art import CARD_SIZES, MINI, Paper, draw_card, fan_step
from holecards.ui.input.keys import CARD_KEYS
from holecards.ui.input.offers import Press
from holecards.ui.widgets.painted import Painted
from holecards.words.cards import card_label, suit_symbol

_CHIP_WIDTH = 6


class Holding(NamedTuple):
    cards: tuple[Card, ...]
    selection: Selection | None = None  # only on the holder's turn
    new_card: Card | None = None

    @property
    def focus(self) -> int | None:
        """The place of the cursor, or of the card just drawn."""
        if self.selection:
            return self.selection.cursor
        return self.cards.index(self.new_card) if self.new_card in self.cards else None

    def paper(self, place: int) -> Paper:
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


class Hand(Painted[Holding]):
    def paint(self, canvas: Canvas, holding: Holding) -> None:
        count = len(holding.cards)
        for size in CARD_SIZES:
            if size.height + 2 <= canvas.height and (step := fan_step(count, size, canvas.width)):
                self._paint_fan(canvas, holding, size, step)
                return
        rows = canvas.height // MINI.height
        across = -(-count // rows) if rows else 0
        if rows and (step := fan_step(across, MINI, canvas.width)):
            self._paint_rows(canvas, holding, across, step)
        else:
            self._paint_chips(canvas, holding)

    def _paint_fan(self, canvas: Canvas, holding: Holding, size: Size, step: int) -> None:
        count = len(holding.cards)
        left = (canvas.width - size.width - step * (count - 1)) // 2
        top = (canvas.height - size.height) // 2
        for place, card in enumerate(holding.cards):
            # At the deal the cards come down from the table, one after another.
            to_go = min(1.0, max(0.0, (place + 2) / 2 - self.progress * (count + 1) / 2))
            y = top - holding.is_marked(place) - round(to_go * (top + size.height))
            area = Region(left + place * step, y, *size)
            draw_card(canvas, area, card, holding.paper(place), place == holding.focus)
            _link(canvas, area, place)
            digit = CARD_KEYS[place] if holding.selection and place < len(CARD_KEYS) else " "
            x = area.x + min(step, size.width) // 2 - 1
            canvas.put(x, top + size.height, digit, "muted")
            canvas.put(x + 2, top + size.height, holding.sign(place), "accent")

    def _paint_rows(self, canvas: Canvas, holding: Holding, across: int, step: int) -> None:
        left = (canvas.width - MINI.width - step * (across - 1)) // 2
        for place, card in enumerate(holding.cards):
            row, column = divmod(place, across)
            area = Region(left + column * step, row * MINI.height, *MINI)
            draw_card(canvas, area, card, holding.paper(place), place == holding.focus)
            canvas.put(area.x + 2, area.bottom - 1, holding.sign(place), holding.paper(place))
            _link(canvas, area, place)

    def _paint_chips(self, canvas: Canvas, holding: Holding) -> None:
        """One row high. If even so they do not all fit, the rows follow the cursor."""
        across = max(1, (canvas.width - 3) // _CHIP_WIDTH)
        first = max(0, (holding.focus or 0) // across - canvas.height + 1) * across
        last = min(len(holding.cards), first + across * canvas.height)
        left = (canvas.width - 3 - min(across, last - first) * _CHIP_WIDTH) // 2 + 1
        for place in range(first, last):
            y, column = divmod(place - first, across)
            x, card, paper = left + column * _CHIP_WIDTH, holding.cards[place], holding.paper(place)
            end = canvas.put(x + 1, y, card_label(card), paper + suit_symbol(card))
            if place == holding.focus:
                canvas.put(x, y, "[", "accent")
                end = canvas.put(end, y, "]", "accent")
            canvas.put(end, y, holding.sign(place), "accent")
            _link(canvas, Region(x, y, _CHIP_WIDTH, 1), place)
        if first:
            canvas.put(0, 0, "‹", "accent")
        if last < len(holding.cards):
            canvas.put(canvas.width - 1, canvas.height - 1, "›", "accent")


def _link(canvas: Canvas, area: Region, place: int) -> None:
    canvas.link(area, Press("pick", (place,)), Press("mark", (place,)))
