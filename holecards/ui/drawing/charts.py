"""Small charts made of characters."""

_LEVELS = "▁▂▃▄▅▆▇█"


def level(share: float) -> str:
    """One character that is as tall as a share from 0 to 1."""
    return _LEVELS[min(len(_LEVELS) - 1, int(share * len(_LEVELS)))]


def column(share: float, height: int) -> list[str]:
    """A bar `height` characters tall, top first. It is never empty, so it can always be seen."""
    filled = share * height
    return [level(filled - row) if filled > row or not row else " " for row in range(height)][::-1]
