"""The sizes of terminal that the screens tell apart."""

from textual.geometry import Size

SMALLEST = Size(40, 12)
_FULL_TABLE = Size(68, 23)


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


def is_compact(size: Size) -> bool:
    return size.width < _FULL_TABLE.width or size.height < _FULL_TABLE.height
