"""Where each part of the table goes, for any size of terminal."""

from typing import NamedTuple

from textual.geometry import Region, Size

from holecards.ui.drawing.card_art import HUGE, LARGE, NORMAL, POSTER

SMALLEST = Size(40, 12)
_FULL_TABLE = Size(68, 23)
_SIDE_FROM = Size(126, 30)
_PANEL_HEIGHT = 8
SEAT_WIDTH = 17


class Needs(NamedTuple):
    """What a table has to show besides its pile."""

    seats: int
    panels: tuple[str, ...] = ()  # the coach's open panels, the latest last
    prompt_rows: int = 3
    bottom: str = "hand"  # or "curtain", or "chances", which has a row for each seat

    @property
    def row_per_seat(self) -> bool:
        return self.bottom == "chances"


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


def is_compact(size: Size) -> bool:
    return size.width < _FULL_TABLE.width or size.height < _FULL_TABLE.height


def has_side(size: Size) -> bool:
    return size.width >= _SIDE_FROM.width and size.height >= _SIDE_FROM.height


def card_size(size: Size) -> Size:
    """The largest cards that leave room for the seats, the pile and a hand of five."""
    felt = size.width - (_side_width(size) if has_side(size) else 0)
    for card in (POSTER, HUGE, LARGE):
        if size.height >= 2.6 * card.height + 12 and felt >= 7 * card.width + 3:
            return card
    return NORMAL


def arrange(size: Size, needs: Needs) -> dict[str, Region]:
    """The region of each part that shows, by its widget's id, between the two bars."""
    stage = Region(0, 1, size.width, size.height - 2)
    if is_too_small(size):
        return {}
    if is_compact(size):
        return _compact(stage, needs)
    if has_side(size):
        stage, side = stage.split_vertical(-_side_width(size))
        return _felt(stage, needs._replace(panels=()), card_size(size)) | _side(side, needs.panels)
    parts = _felt(stage, needs, card_size(size))
    if not needs.panels:
        parts["pile"], parts["log"] = parts["pile"].split_vertical(stage.width * 11 // 20)
    return parts


def _side_width(size: Size) -> int:
    return max(46, size.width // 5)


def _felt(stage: Region, needs: Needs, card: Size) -> dict[str, Region]:
    seat_rows = 1 if needs.seats * SEAT_WIDTH <= stage.width else 2
    seat_height = 3 if seat_rows > 1 and stage.height < 28 else 4
    if card.height >= HUGE.height:
        seat_height = 7
    top = (needs.panels[-1], _PANEL_HEIGHT) if needs.panels else ("seats", seat_rows * seat_height)
    bottom = max(card.height + 2, needs.seats if needs.row_per_seat else 0)
    prompt = min(needs.prompt_rows, stage.height - top[1] - card.height - bottom)
    spare = stage.height - top[1] - prompt - bottom - (card.height + 1)
    # A margin keeps the parts together on a tall screen; the pile takes the rest.
    margin = max(0, spare + 2) // 4
    if needs.row_per_seat:
        bottom += max(0, min(spare - 2 * margin, 4 * needs.seats - bottom))
    inner = stage.shrink((margin, 0, max(0, margin - 1), 0))
    pile = inner.height - top[1] - prompt - bottom
    return _stack(inner, top, ("pile", pile), ("prompt", prompt), (needs.bottom, bottom))


def _compact(stage: Region, needs: Needs) -> dict[str, Region]:
    if needs.panels:
        prompt = max(0, min(needs.prompt_rows, stage.height - _PANEL_HEIGHT - 3))
        hand = max(1, stage.height - _PANEL_HEIGHT - 1 - prompt)
        panel = (needs.panels[-1], _PANEL_HEIGHT)
        return _stack(stage, panel, ("pile", 1), ("prompt", prompt), (needs.bottom, hand))
    if needs.row_per_seat:  # those rows say all that the seats would
        prompt = min(needs.prompt_rows, stage.height - 1 - needs.seats)
        rest = stage.height - 1 - prompt
        return _stack(stage, (needs.bottom, rest), ("pile", 1), ("prompt", prompt))
    roomy = needs.seats + needs.prompt_rows + 3 <= stage.height
    seats = needs.seats if roomy else (needs.seats + 1) // 2
    hand = stage.height - seats - 1 - needs.prompt_rows
    pile = 4 if hand >= 8 else 2 if hand >= 3 else 1
    rows = ("pile", pile), ("prompt", needs.prompt_rows), (needs.bottom, hand + 1 - pile)
    return _stack(stage, ("seats", seats), *rows)


def _side(side: Region, panels: tuple[str, ...]) -> dict[str, Region]:
    side = side.shrink((0, 1, 0, 0))
    height = min(14, side.height // max(2, len(panels)))
    rows = [(panel, height) for panel in panels]
    log = side.height - height * len(rows)
    return _stack(side, *rows, ("log", log if log > 3 else 0))


def _stack(area: Region, *rows: tuple[str, int]) -> dict[str, Region]:
    parts = {}
    for name, height in rows:
        if height > 0:
            parts[name], area = area.split_horizontal(height)
    return parts
