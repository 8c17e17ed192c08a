"""The stock, and the top four cards of the pile: as deep as a set looks."""

from textual.geometry import Region, Size

from holecards.game.events import Played
from holecards.game.legal import PILE_DEPTH
from holecards.match.scene import Scene
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.card_art import CARD_SIZES, draw_back, draw_card, narrowest_step
from holecards.ui.input.offers import Press
from holecards.ui.layout import card_size
from holecards.ui.widgets.painted import Painted
from holecards.words.cards import card_label, cards_label
from holecards.words.i18n import _


class Pile(Painted[Scene]):
    def paint(self, canvas: Canvas, scene: Scene) -> None:
        tallest = min(canvas.height, card_size(self.screen.size).height)
        for size in CARD_SIZES:
            if size.height <= tallest and _width(size) <= canvas.width:
                self._paint_cards(canvas, scene, size)
                return
        pile, y = scene.pile[-PILE_DEPTH:], canvas.height - 1
        x = canvas.write(1, y, _stock_label(scene), "muted") + 2
        canvas.link(Region(0, y, x, 1), Press("draw"))
        canvas.link(Region(x, y, canvas.width, 1), Press("log"))
        x = canvas.write(x, y, _("pile"), "muted") + 1
        canvas.write(x, y, f"{cards_label(pile[:-1])} [{card_label(pile[-1])}]".strip(), "accent")

    def _paint_cards(self, canvas: Canvas, scene: Scene, size: Size) -> None:
        step = _step(size)
        x, y = (canvas.width - _width(size)) // 2, (canvas.height - size.height) // 2
        stock = Region(x, y, *size)
        if scene.stock or scene.counts_hidden:
            draw_back(canvas, stock)
        else:
            canvas.box(stock)
        canvas.link(stock, Press("draw"))
        # The top card keeps its place, so that the eye always knows where to look.
        top = Region(x + _width(size) - size.width, y, *size)
        if stock.bottom < canvas.height:
            canvas.centre(stock.bottom, _stock_label(scene), "muted", stock.grow((0, 4, 0, 4)))
            canvas.centre(stock.bottom, _("pile"), "muted", top.grow((0, 2, 0, 2)))
        else:
            canvas.right(stock.x - 1, y + size.height // 2, _stock_label(scene), "muted")
        pile = scene.pile[-PILE_DEPTH:]
        arriving, drop = self._arrival(scene, size)
        for depth, card in zip(range(len(pile) - 1, -1, -1), pile, strict=True):
            area = top.translate((-depth * step, drop if depth < arriving else 0))
            draw_card(canvas, area, card, "dim" if depth else "face")
            canvas.link(area, Press("log"))

    def _arrival(self, scene: Scene, size: Size) -> tuple[int, int]:
        """How many cards are sliding in, and how far they still are above or below the pile."""
        turns = list(scene.latest.values())
        if not turns or not isinstance(turns[-1], Played):
            return 0, 0
        distance = round((1 - self.progress) * (size.height - 2))
        return len(turns[-1].cards), distance if turns[-1].seat == scene.viewer else -distance


def _step(size: Size) -> int:
    return max(narrowest_step(size), size.width // 2)


def _width(size: Size) -> int:
    return 2 * size.width + 4 + (PILE_DEPTH - 1) * _step(size)


def _stock_label(scene: Scene) -> str:
    if scene.counts_hidden:
        return _("stock")
    return _("stock {count}").format(count=scene.stock)
