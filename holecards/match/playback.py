"""Looking back at a match: move by move, at one round for its review, or at the whole of it.

A round's timeline holds the seed, and so the cards to come. It stays inside this package, and
front ends get scenes.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Self

from holecards.coach.performance import finished_rounds
from holecards.coach.review import Review, review
from holecards.game.events import Event, seen_by
from holecards.game.timeline import Timeline
from holecards.match.lineups import cycled
from holecards.match.scene import Scene, Scoresheet, scene_at
from holecards.storage.records.lines import Player
from holecards.storage.records.record import Record


class PastRound:
    """A round that may be reviewed: the last of its timeline, which may be unfinished.

    With `and_earlier`, the rounds before it are reviewed too.
    """

    def __init__(
        self,
        seats: tuple[Player, ...],
        timeline: Timeline,
        whose: tuple[int, ...],
        is_history: bool = True,
        and_earlier: bool = False,
    ) -> None:
        self.seats, self._timeline, self._and_earlier = seats, timeline, and_earlier
        self.whose = whose  # the seats whose moves may be shown
        # Whether the round has ended in the real match. Until then its hidden cards are secrets,
        # which a second try would give away.
        self.is_history = is_history

    @property
    def allows_xray(self) -> bool:
        return self.is_history and self._timeline.state.turn is None

    def scene(self, seat: int, position: int | None = None, xray: bool = False) -> Scene:
        position = self._timeline.action_count if position is None else position
        return scene_at(self._timeline, position, self.seats, seat, xray and self.is_history)

    def review(self, seat: int, progress: Callable[[Review, int], object] | None = None) -> Review:
        names = [player.name for player in self.seats]
        return review(self._timeline, seat, names, progress, self._and_earlier)


class PlayedMatch(NamedTuple):
    """A match to report on. A round that is still being played is left out, to spoil nothing."""

    seats: tuple[Player, ...]
    timeline: Timeline
    path: Path | None = None
    just_played: bool = False
    caption: str = ""  # its mode's, if it was just played
    # Set for someone at another terminal: their own hand, or none for a watcher.
    guest_hands: tuple[int, ...] | None = None

    @classmethod
    def of_record(cls, record: Record) -> Self:
        return cls(record.seats, finished_rounds(record.timeline), record.path)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.seats) if player.bot is None)

    @property
    def whose(self) -> tuple[int, ...]:
        """The people or, at a table of bots, everyone. A guest is told only of their own play."""
        if self.guest_hands is not None:
            return self.guest_hands
        return self.people or tuple(range(len(self.seats)))

    @property
    def is_open(self) -> bool:
        """Whether cards that were never shown may be seen, by the x-ray or in a second try."""
        return self.guest_hands is None

    @property
    def scoresheet(self) -> Scoresheet:
        return Scoresheet.of(self.timeline.state)

    def past_round(self, position: int | None = None) -> PastRound:
        """The round in which that position lies; by default, the last."""
        steps = self.timeline.steps
        later = range(len(steps) - 1 if position is None else position, len(steps))
        end = next((at for at in later if steps[at].state.turn is None), len(steps) - 1)
        return PastRound(self.seats, self.timeline.until(end), self.whose, self.is_open)

    def all_rounds(self, seat: int) -> PastRound:
        """The whole match, to be reviewed for that seat first."""
        whose = self.whose[self.whose.index(seat) :] + self.whose[: self.whose.index(seat)]
        return PastRound(self.seats, self.timeline, whose, self.is_open, and_earlier=True)


class Playback:
    """A spectator's position in a match, and what may be seen from there."""

    def __init__(self, seats: tuple[Player, ...], timeline: Timeline, live: bool = False) -> None:
        """`live` is for a match that is played as one watches. Otherwise it is a replay."""
        self.seats, self._timeline, self._live = seats, timeline, live
        people = [seat for seat, player in enumerate(seats) if player.bot is None]
        self._lone_person = people[0] if len(people) == 1 and not live else None
        self.position = timeline.action_count if live else 0
        self.viewer = people[0] if people and not live else None
        self.allows_xray = not (live and people)
        self.xray = not people and not live

    @classmethod
    def of_record(cls, record: Record) -> Self:
        return cls(record.seats, record.timeline)

    @property
    def last_position(self) -> int:
        return self._timeline.action_count

    @property
    def round_start(self) -> int:
        """The position of this round's deal."""
        return self._timeline.steps[self.position].dealt_at

    @property
    def round_is_over(self) -> bool:
        return self._timeline.steps[self.position].state.turn is None

    @property
    def at_the_end(self) -> bool:
        return self.position == self.last_position

    @property
    def tells_result(self) -> bool:
        """A round that has only just ended keeps its result for the reveal."""
        return self.round_is_over and not (self._live and self.at_the_end)

    @property
    def is_secret(self) -> bool:
        """Whether the cards must stay hidden, since someone may yet go on with this round."""
        last = self._timeline.steps[-1]
        return not self._live and last.state.turn is not None and self.position >= last.dealt_at

    @property
    def uses_xray(self) -> bool:
        return self.xray and self.allows_xray and not self.is_secret

    def scene(self) -> Scene:
        viewer = None if self.is_secret and self.viewer != self._lone_person else self.viewer
        sees_all, tells = self.uses_xray or self.tells_result, self.tells_result
        return scene_at(self._timeline, self.position, self.seats, viewer, sees_all, tells)

    def scoresheet(self) -> Scoresheet:
        return Scoresheet.of(self._timeline.steps[self.position].state)

    def events(self) -> tuple[Event, ...]:
        """What led to this position. Who drew which card is told only of a round that is over."""
        events = self._timeline.steps[self.position].events
        is_open = self.uses_xray or not (self._live or self.is_secret)
        return events if is_open else seen_by(events, self.scene().viewer)

    def go_to(self, position: int) -> None:
        self.position = max(0, min(position, self.last_position))

    def extend_to(self, timeline: Timeline) -> None:
        """The live match has gone on."""
        self._timeline = timeline
        self.go_to(self.position)

    def position_of_deal(self, step: int) -> int:
        """The deal before this position, or the one after it. After the last comes the end."""
        steps = self._timeline.steps
        if step < 0:
            return steps[max(0, self.position - 1)].dealt_at
        later = range(self.position + 1, len(steps))
        return next((at for at in later if steps[at].dealt_at == at), len(steps) - 1)

    def follow_next_seat(self) -> None:
        if self.allows_xray:
            self.viewer = cycled((*range(len(self.seats)), None), self.viewer, 1)
            self.xray = False

    def past_round(self) -> PastRound | None:
        """The round so far or, where nobody has moved yet, the one before."""
        at_a_later_deal = self.round_start == self.position > 0
        so_far = self._timeline.until(self.position - at_a_later_deal)
        if not self.allows_xray:
            return None
        if at_a_later_deal or not self.is_secret:
            whose = sorted(range(len(self.seats)), key=lambda seat: seat != self.viewer)
            return PastRound(self.seats, so_far, tuple(whose))
        scene = self.scene()
        if scene.viewer is None or scene.counts_hidden:
            return None
        return PastRound(self.seats, so_far, (scene.viewer,), is_history=False)
