"""Playing cards, from three rows high to a third of a large screen."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from holecards.game.cards import Card
from holecards.ui.drawing.canvas import Canvas
from holecards.words.cards import card_label, rank_label, suit_symbol

MINI, NORMAL, LARGE, HUGE = Size(5, 3), Size(7, 5), Size(11, 7), Size(15, 11)
POSTER, BILLBOARD = Size(23, 17), Size(39, 31)
CARD_SIZES = (BILLBOARD, POSTER, HUGE, LARGE, NORMAL, MINI)

# Where a number card has its pips: five rows of three places, a bit for each place.
_PIPS = {
    "2": "20002", "3": "20202", "4": "50005", "5": "50205", "6": "50505",
    "7": "52505", "8": "52525", "9": "55255", "T": "55555", "A": "00200",
}  # fmt: skip

# On the largest screens text is tiny, so rank and suit are drawn in blocks. A number is one row.
_BLOCKS = {
    "2": (7, 1, 7, 4, 7), "3": (7, 1, 7, 1, 7), "4": (5, 5, 7, 1, 1), "5": (7, 4, 7, 1, 7),
    "6": (7, 4, 7, 5, 7), "7": (7, 1, 1, 1, 1), "8": (7, 5, 7, 5, 7), "9": (7, 5, 7, 1, 7),
    "T": (23, 21, 21, 21, 23), "J": (1, 1, 1, 5, 7), "Q": (14, 10, 10, 14, 3),
    "K": (5, 5, 6, 5, 5), "A": (2, 5, 7, 5, 5),
    "C": (28, 28, 107, 127, 107, 8, 28), "D": (8, 28, 62, 127, 62, 28, 8),
    "H": (54, 127, 127, 127, 62, 28, 8), "S": (8, 28, 62, 127, 127, 42, 28),
}  # fmt: skip


def draw_card(
    canvas: Canvas, area: Region, card: Card, paper: str = "face", focused: bool = False
) -> None:
    """`paper` is "face", "dim" for a card that is out of play, or "cursor"."""
    ink = paper + suit_symbol(card)
    canvas.box(area, "cursor" if focused else paper, double=focused)
    for y in range(area.y + 1, area.bottom - 1):
        canvas.put(area.x + 1, y, " " * (area.width - 2), paper)
    canvas.put(area.x + 1, area.y + 1, card_label(card), ink)
    if area.height >= NORMAL.height:
        rank = rank_label(card)
        canvas.put(area.right - 1 - len(rank), area.bottom - 2, rank, ink)
        _draw_middle(canvas, area, card, ink)


def draw_back(canvas: Canvas, area: Region) -> None:
    canvas.box(area, "back", fill="░")


def draw_chips(canvas: Canvas, area: Region, cards: Sequence[Card], face_up: bool = True) -> int:
    """Cards one row high, wrapped into the area. Gives the row after them."""
    labels = " ".join(card_label(card) if face_up else "░░" for card in cards)
    return canvas.paragraph(area, labels, "muted")


def fan_step(count: int, size: Size, width: int) -> int | None:
    """The distance between cards laid across `width`, or None if they could not be read."""
    if count < 2:
        return size.width + 1 if size.width <= width else None
    step = min(size.width + 1, (width - size.width) // (count - 1))
    if step == size.width - 2:  # it would cut the 10 in the corner down to a 1
        step -= 1
    return step if step >= narrowest_step(size) else None


def narrowest_step(size: Size) -> int:
    """How much of a covered card must show."""
    return size.width * 2 // 3 if size.height >= POSTER.height else 4


def _draw_middle(canvas: Canvas, area: Region, card: Card, ink: str) -> None:
    x, y = area.x + area.width // 2, area.y + area.height // 2
    suit = suit_symbol(card)
    if area.height >= POSTER.height:
        scale = area.height // 15
        _draw_blocks(canvas, area.x + 5, area.y + 2, _BLOCKS[card[0]], scale, ink)
        _draw_blocks(canvas, x - 7 * scale, area.y + 2 + 6 * scale, _BLOCKS[card[1]], scale, ink)
    elif area.height >= HUGE.height and card[0] in _PIPS:
        for row, places in enumerate(_PIPS[card[0]]):
            for column in range(3):
                if int(places) >> column & 1:
                    canvas.put(x + 3 * (column - 1), y + row - 2, suit, ink)
    elif area.height >= LARGE.height and card[0] not in _PIPS:
        canvas.box(Region(x - 2, y - 1, 5, 3), ink)
        canvas.put(x, y, suit, ink)
    else:
        canvas.put(x, y, suit, ink)


def _draw_blocks(canvas: Canvas, x: int, y: int, rows: Sequence[int], scale: int, ink: str) -> None:
    width = max(rows).bit_length()
    for line in range(len(rows) * scale):
        bits = f"{rows[line // scale]:0{width}b}"
        canvas.put(x, y + line, "".join(" █"[int(bit)] * 2 * scale for bit in bits), ink)
