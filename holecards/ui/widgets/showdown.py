"""A finished round: who won and why, every hand, and how each score arose."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from holecards.game.cards import Card
from holecards.game.scoring import RoundResult
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.card_art import (
    CARD_SIZES,
    draw_back,
    draw_card,
    fan_step,
)
from holecards.ui.layout import card_size
from holecards.ui.widgets.page import UNLIMITED
from holecards.ui.widgets.painted import Scrolled
from holecards.ui.widgets.prompt import Say
from holecards.words.cards import cards_label
from holecards.words.results import score_sum

_SCORE_WIDTH = 38
_SIDE_BY_SIDE_FROM = 68


class Standings(NamedTuple):
    result: RoundResult
    names: tuple[str, ...]
    scores: tuple[int, ...]
    target: int
    match_over: bool
    above: list[Say]
    below: list[Say]

    @property
    def order(self) -> list[int]:
        """The round's winner first; once the match is over, the final places."""
        seats = range(len(self.names))
        if self.match_over:
            return sorted(seats, key=lambda seat: -self.scores[seat])
        return sorted(seats, key=lambda s: (s != self.result.winner, len(self.result.hands[s])))

    def badge(self, seat: int) -> str:
        if self.match_over:
            return f"{1 + sum(score > self.scores[seat] for score in self.scores)}."
        return "★" if seat == self.result.winner else ""


class Showdown(Scrolled[Standings]):
    def paint(self, canvas: Canvas, standings: Standings) -> None:
        """Use the largest cards with which everything shows, and centre the whole."""
        tallest = card_size(self.screen.size).height
        sizes = [size for size in CARD_SIZES if size.height <= tallest]
        for size, gap in [(size, gap) for size in (*sizes, None) for gap in (1, 0)]:
            height = self._paint_all(Canvas(canvas.width, 0), standings, 0, size, gap)
            if height <= canvas.height:
                break
        self._paint_all(canvas, standings, max(0, canvas.height - height) // 2, size, gap)

    def _paint_all(
        self, canvas: Canvas, standings: Standings, y: int, size: Size | None, gap: int
    ) -> int:
        """Gives the row after the last."""
        names = min(16, max(map(cell_len, standings.names))) + 4
        most = max(5, *map(len, standings.result.hands))
        wanted = names + most * (size.width + 1 if size else 4) + 2 + _SCORE_WIDTH
        width = min(canvas.width - 2, max(wanted, 76))
        x = (canvas.width - width) // 2
        for text, ink in standings.above:
            y = canvas.paragraph(Region(x, y, width, UNLIMITED), text, ink, centred=True)
        y += canvas.width >= _SIDE_BY_SIDE_FROM
        for turn, seat in enumerate(standings.order):
            row = Region(x, y, width, UNLIMITED)
            turned = self.progress * len(standings.names) - turn
            y = self._paint_seat(canvas, row, standings, seat, names, size, turned) + gap
        for text, ink in standings.below:
            y = canvas.paragraph(Region(x, y, width, UNLIMITED), text, ink, centred=True)
        return y

    def _paint_seat(
        self,
        canvas: Canvas,
        row: Region,
        standings: Standings,
        seat: int,
        names: int,
        size: Size | None,
        turned: float,
    ) -> int:
        hand = standings.result.hands[seat][::-1]  # highest first, as a tie is read
        name, cards = row.split_vertical(names)
        if canvas.width >= _SIDE_BY_SIDE_FROM:
            cards, score = cards.split_vertical(-_SCORE_WIDTH)
            cards = cards.shrink((0, 1, 0, 0))
        else:
            size, score = None, None
        y = row.y + ((size.height - 1) // 2 if size else 0)
        ink = "accent" if seat == standings.order[0] else "strong"
        canvas.put(name.x, y, standings.badge(seat), ink)
        canvas.write(name.x + 3, y, standings.names[seat], ink, names - 4)
        bottom = max(y + 1, _draw_hand(canvas, cards, hand, size, turned))
        if score is None:
            return _draw_score(canvas, Region(row.x, bottom, row.width, 9), standings, seat)
        below = _draw_score(canvas, Region(score.x, y, score.width, 9), standings, seat)
        return max(bottom, below)


def _draw_hand(
    canvas: Canvas, area: Region, hand: tuple[Card, ...], size: Size | None, turned: float
) -> int:
    """`turned` is the share of the cards that already lie face up."""
    step = fan_step(len(hand), size, area.width) if size else None
    if size is None or step is None:
        bottom = draw_chips(canvas, area, hand, face_up=turned >= 1)
        return max(bottom, area.y + (size.height if size else 0))
    for place, card in enumerate(hand):
        spot = Region(area.x + place * step, area.y, *size)
        if place < turned * len(hand):
            draw_card(canvas, spot, card)
        else:
            draw_back(canvas, spot)
    return area.y + size.height


def _draw_score(canvas: Canvas, area: Region, standings: Standings, seat: int) -> int:
    points, total = standings.result.points[seat], standings.scores[seat]
    canvas.right(area.x + 4, area.y, f"+{points}", "good" if points else "muted")
    area = area.shrink((0, 0, 0, 5))
    if standings.target == 1:
        canvas.put(area.x, area.y, "=" if points else "", "muted")
        below = canvas.paragraph(area.shrink((0, 0, 0, 2)), score_sum(standings.result, seat))
        return max(area.y + 1, below)
    length = area.width - 8
    filled = min(length, -(-total * length // standings.target))
    canvas.put(area.x, area.y, "█" * filled, "accent")
    canvas.put(area.x + filled, area.y, "·" * (length - filled), "line")
    canvas.right(area.right, area.y, f"{total}/{standings.target}", "strong")
    return canvas.paragraph(area.translate((0, 1)), score_sum(standings.result, seat))


def draw_chips(canvas: Canvas, area: Region, cards: "Sequence[str]", face_up: bool = True) -> int:
    return canvas.paragraph(area, cards_label(cards) if face_up else "", "muted")
