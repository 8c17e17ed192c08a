"""The game's name, spelled in cards."""

from textual.geometry import Region

from holecards.game.cards import SUIT_SYMBOLS
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.card_art import HUGE, LARGE, NORMAL
from holecards.ui.widgets.painted import Painted

_NAME = "HOLE CARDS"
_SUITS = "".join(SUIT_SYMBOLS[suit] for suit in (3, 2, 0, 1)) * 3


class Banner(Painted[str]):
    def paint(self, canvas: Canvas, tagline: str) -> None:
        for size in (HUGE, LARGE, NORMAL):
            width = 9 * size.width + 3
            if size.height + 2 <= canvas.height and width <= canvas.width:
                break
        else:
            canvas.centre(0, " ".join(_NAME), "accent")
            return
        x, y = (canvas.width - width) // 2, (canvas.height - size.height - 1) // 2
        for letter, suit in zip(_NAME.replace(" ", ""), _SUITS, strict=False):
            area = Region(x, y, *size)
            canvas.box(area, "face")
            canvas.put(x + 1, y + 1, suit, "face" + suit)
            canvas.put(x + size.width // 2, y + size.height // 2, letter, "face" + suit)
            canvas.put(area.right - 2, area.bottom - 2, suit, "face" + suit)
            x += size.width + (3 if letter == "E" else 0)
        canvas.centre(y + size.height, tagline, "muted")
