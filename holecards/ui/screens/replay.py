"""A record, move by move. It shows nothing ahead of the place reached, not even the length."""

from functools import partial

from holecards.game.timeline import Timeline
from holecards.match.lineups import cycled
from holecards.storage.records.lines import Seat
from holecards.ui.offers import JOINED, Offer
from holecards.ui.scene import Scene
from holecards.ui.screens.review import ReviewScreen
from holecards.ui.screens.spectator import Controls, SpectatorScreen
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.prompt import Say
from holecards.words.i18n import _


class ReplayScreen(SpectatorScreen):
    def __init__(self, seats: tuple[Seat, ...], timeline: Timeline) -> None:
        people = [place for place, seat in enumerate(seats) if seat.bot is None]
        super().__init__(seats, timeline, Controls(paused=True, xray=not people))
        self.viewer = people[0] if people else None
        self._lone_person = people[0] if len(people) == 1 else None

    @property
    def _still_being_played(self) -> bool:
        last = self.timeline.steps[-1]
        return last.state.turn is not None and self.place >= last.dealt_at

    def sees_all(self) -> bool:
        return super().sees_all() and not self._still_being_played

    def scene(self) -> Scene:
        scene = super().scene()
        if self.viewer is None or (self._still_being_played and self.viewer != self._lone_person):
            return scene
        hand = self.timeline.seat_view(self.viewer, self.place).hand
        return scene._replace(viewer=self.viewer, hand=hand)

    def offers(self) -> list[Offer]:
        offers = [
            *self.step_offers(),
            Offer("up", partial(self._step_round, -1), JOINED),
            Offer("down", partial(self._step_round, 1), _("round")),
            Offer("first", partial(self.step, -self.place)),
            Offer("last", partial(self.step, self.timeline.place)),
            self.pause_offer(),
            Offer("view", self._next_view, _("seat")),
            *self.sight_offers(),
        ]
        if self._reviewable():
            offers.append(Offer("review", self._review, _("review")))
        speed = self.speed_offers()
        return offers + ([o._replace(label=None) for o in speed] if self.controls.paused else speed)

    def heading(self) -> Title:
        scene = self.scene()
        left = _("Replay")
        if scene.viewer is not None and not scene.open_hands:
            left = _("Replay, as {name} saw it").format(name=scene.names[scene.viewer])
        if not self.controls.paused:
            left += f" · {self.controls.status}"
        return super().heading()._replace(left=left)

    def says(self, scene: Scene) -> list[Say]:
        says, winner = super().says(scene), self.timeline.steps[self.place].state.winner
        if winner is not None:
            champion = _("{name} wins the match!").format(name=scene.names[winner])
            says.insert(0, Say(champion, "accent"))
        elif self.place == self.timeline.place:
            says.insert(1, Say(_("The record ends here."), "accent"))
        if self._still_being_played and (self.controls.xray or self.viewer != scene.viewer):
            says.insert(1, Say(_("This round is still being played, so its cards stay hidden.")))
        return says

    def _step_round(self, step: int) -> None:
        """To a deal. From the last round, forward goes to the end."""
        steps = self.timeline.steps
        if step < 0:
            place = steps[max(0, self.place - 1)].dealt_at
        else:
            later = range(self.place + 1, len(steps))
            place = next((p for p in later if steps[p].dealt_at == p), self.timeline.place)
        self.step(place - self.place)

    def _next_view(self) -> None:
        self.viewer = cycled((*range(len(self.seats)), None), self.viewer, 1)
        self.controls.xray = False
        self.go_on()

    def _reviewable(self) -> list[int]:
        """The seats whose moves may be shown now, the one being followed first."""
        scene = self.scene()
        if self._still_being_played:
            return [] if scene.viewer is None or scene.counts_hidden else [scene.viewer]
        return sorted(range(len(self.seats)), key=lambda seat: seat != self.viewer)

    def _review(self) -> None:
        self.controls.paused = True
        so_far = self.timeline.until(self.place)
        may_retry = not self._still_being_played
        self.app.push_screen(ReviewScreen(self.seats, so_far, self._reviewable(), may_retry))
