"""Keeps a held or doubled key from spending a turn, showing a hand or skipping a result."""

from math import inf


class KeyGuard:
    def __init__(self, quiet: float) -> None:
        self._quiet = quiet
        self._began = -inf
        self._last_pressed: dict[str, float] = {}
        self._admitted: set[str] = set()

    def begin(self, now: float) -> None:
        """A turn or a screen has just appeared."""
        self._began = now
        self._admitted.clear()

    def admits(self, key: str, pressed: float) -> bool:
        """Whether the press was meant for what is showing. Tell it of every press."""
        repeating = pressed - self._last_pressed.get(key, -inf) < self._quiet
        self._last_pressed[key] = pressed
        if pressed >= self._began and not repeating:
            self._admitted.add(key)
        return key in self._admitted
