"""A spectator's position in a match, and what may be seen from there."""

from holecards.game.timeline import Timeline
from holecards.match.lineups import cycled
from holecards.match.past_round import PastRound
from holecards.match.scene import Scene, scene_at
from holecards.storage.records.lines import Player


class Playback:
    def __init__(self, seats: tuple[Player, ...], timeline: Timeline, live: bool = False) -> None:
        """`live` is for bots that play as one watches. Otherwise it is a replay."""
        self.seats, self.timeline, self._live = seats, timeline, live
        people = [seat for seat, player in enumerate(seats) if player.bot is None]
        self._lone_person = people[0] if len(people) == 1 else None
        self.position = timeline.action_count if live else 0
        self.viewer = people[0] if people else None
        self.xray = not people and not live

    @property
    def round_is_over(self) -> bool:
        return self.timeline.steps[self.position].state.turn is None

    @property
    def at_the_end(self) -> bool:
        return self.position == self.timeline.action_count

    @property
    def tells_result(self) -> bool:
        """A round that has only just ended keeps its result for the reveal."""
        return self.round_is_over and not (self._live and self.at_the_end)

    @property
    def is_secret(self) -> bool:
        """Whether someone may yet go on with this round, so that its cards must stay hidden."""
        last = self.timeline.steps[-1]
        return not self._live and last.state.turn is not None and self.position >= last.dealt_at

    @property
    def uses_xray(self) -> bool:
        return self.xray and not self.is_secret

    def scene(self) -> Scene:
        viewer = None if self.is_secret and self.viewer != self._lone_person else self.viewer
        sees_all = self.uses_xray or self.tells_result
        return scene_at(
            self.timeline, self.position, self.seats, viewer, sees_all, self.tells_result
        )

    def go_to(self, position: int) -> None:
        self.position = max(0, min(position, self.timeline.action_count))

    def position_of_deal(self, step: int) -> int:
        """The deal before this position, or the one after it. After the last comes the end."""
        steps = self.timeline.steps
        if step < 0:
            return steps[max(0, self.position - 1)].dealt_at
        later = range(self.position + 1, len(steps))
        return next(
            (position for position in later if steps[position].dealt_at == position), len(steps) - 1
        )

    def follow_next_seat(self) -> None:
        self.viewer = cycled((*range(len(self.seats)), None), self.viewer, 1)
        self.xray = False

    def past_round(self) -> PastRound | None:
        """The round so far or, where nobody has moved yet, the one before."""
        at_a_later_deal = self.timeline.steps[self.position].dealt_at == self.position > 0
        so_far = self.timeline.until(self.position - at_a_later_deal)
        if at_a_later_deal or not self.is_secret:
            whose = sorted(range(len(self.seats)), key=lambda seat: seat != self.viewer)
            return PastRound(self.seats, so_far, tuple(whose))
        scene = self.scene()
        if scene.viewer is None or scene.counts_hidden:
            return None
        return PastRound(self.seats, so_far, (scene.viewer,), is_history=False)
