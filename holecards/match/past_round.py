"""A round that may be reviewed."""

from typing import NamedTuple

from holecards.game.timeline import Timeline
from holecards.match.scene import Scene, scene_at
from holecards.storage.records.lines import Player


class PastRound(NamedTuple):
    seats: tuple[Player, ...]
    timeline: Timeline  # the round is its last, and may be unfinished
    whose: tuple[int, ...]  # the seats whose moves may be shown
    # Whether the round has ended in the real match. Until then its hidden cards are secrets, which
    # a second try would give away.
    is_history: bool = True

    def scene(self, seat: int, position: int | None = None, xray: bool = False) -> Scene:
        position = self.timeline.action_count if position is None else position
        return scene_at(self.timeline, position, self.seats, seat, xray and self.is_history)
