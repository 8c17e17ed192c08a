"""What watching and a replay share: a place in the match, the controls, and the coach's outlook."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from holecards.coach.spectator import Outlook, chances, outlook
from holecards.game.actions import Play
from holecards.game.timeline import Timeline
from holecards.storage.records.lines import Seat
from holecards.ui.background import in_thread
from holecards.ui.layout import Needs
from holecards.ui.offers import JOINED, Offer
from holecards.ui.scene import Scene
from holecards.ui.screens.table import TableScreen
from holecards.ui.timing import PACES, SPEEDS
from holecards.ui.widgets.chances import Chances, Odds
from holecards.ui.widgets.hand import Holding
from holecards.ui.widgets.prompt import Say
from holecards.ui.wording import results
from holecards.ui.wording.events import latest_news, move_label
from holecards.words.i18n import _

_TIME_TO_READ = 3  # how many moves' time a comment or a result stays for
_GRAPHED = 70


@dataclass
class Controls:
    paused: bool = False
    speed: float = 1
    xray: bool = False
    tally: Counter[int] = field(default_factory=Counter)  # matches won, by seat

    def change_speed(self, step: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + step, len(SPEEDS) - 1))]

    @property
    def status(self) -> str:
        return _("Paused") if self.paused else _("Speed ×{speed}").format(speed=f"{self.speed:g}")


class SpectatorScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("watch",)

    def __init__(self, seats: tuple[Seat, ...], timeline: Timeline, controls: Controls) -> None:
        self.chances = Chances("chances")
        super().__init__(self.chances)
        self.seats, self.timeline, self.controls = seats, timeline, controls
        self.place = 0
        self._outlooks: dict[int, Outlook] = {}  # by place
        self._outlooks_for = (-1, False)  # the place of their deal, and whether under x-ray

    @property
    def move_seconds(self) -> float:
        seconds = self.app.timing.bot_turn * PACES[self.app.settings.pace] / self.controls.speed
        return seconds * (_TIME_TO_READ if self._comment and not self.round_is_over else 1)

    @property
    def _comment(self) -> str:
        now = self._outlooks.get(self.place)
        return (now and now.comment) or ""

    @property
    def round_is_over(self) -> bool:
        return self.timeline.steps[self.place].state.turn is None

    def sees_all(self) -> bool:
        return self.controls.xray or self.round_is_over

    def scene(self) -> Scene:
        hands = self.timeline.steps[self.place].state.hands if self.sees_all() else None
        return Scene(self.timeline.table_view(self.place), self.seats, open_hands=hands)

    def go_to(self, place: int) -> None:
        place = max(0, min(place, self.timeline.place))
        if place == self.place + 1 and isinstance(self.timeline.steps[place].action, Play):
            self.pile.move(self.app.motion(self.app.timing.slide / max(1, self.controls.speed)))
        self.place = place
        self.go_on()

    def step(self, places: int) -> None:
        self.controls.paused = True
        self.go_to(self.place + places)

    def go_on(self) -> None:
        self.stop("next")
        self.stop("outlook")
        key = self.timeline.steps[self.place].dealt_at, self.sees_all() and self.controls.xray
        if key != self._outlooks_for:
            self._outlooks, self._outlooks_for = {}, key
        if self.is_live:
            if not self.scene().counts_hidden:
                self.start("outlook", self._consult_coach)
            self.advance()
        self.redraw()

    def advance(self) -> None:
        """Set going whatever happens next by itself."""
        if not self.controls.paused and self.place < self.timeline.place:
            seconds = self.move_seconds * (_TIME_TO_READ if self.round_is_over else 1)
            self.later(seconds, partial(self.go_to, self.place + 1))

    def pause_offer(self) -> Offer:
        return Offer(
            "pause", self._toggle_pause, _("go on") if self.controls.paused else _("pause")
        )

    def speed_offers(self) -> list[Offer]:
        return [
            Offer("faster", partial(self.controls.change_speed, 1), JOINED),
            Offer("slower", partial(self.controls.change_speed, -1), _("speed")),
        ]

    def step_offers(self) -> list[Offer]:
        return [
            Offer("left", partial(self.step, -1), JOINED),
            Offer("right", partial(self.step, 1), _("step")),
        ]

    def sight_offers(self) -> list[Offer]:
        return [Offer("xray", self._toggle_xray, _("x-ray")), Offer("log", self.show_log)]

    def draw(self) -> None:
        scene = self.scene()
        one_hand = scene.viewer is not None and not scene.open_hands
        needs = Needs(len(self.seats), bottom="hand" if one_hand else "chances")
        self.draw_table(scene, needs, self.says(scene))
        self.hand.show(Holding(scene.hand))
        known = [self._outlooks[place] for place in self._graphed() if place in self._outlooks]
        history = [] if scene.counts_hidden else [found.chances for found in known]
        self.chances.show(Odds(scene, history))

    def says(self, scene: Scene) -> list[Say]:
        if self.round_is_over:
            result = self.timeline.steps[self.place].state.results[-1]
            return [
                Say(results.headline(result, scene.names), "accent"),
                Say(results.reason(result, scene.names)),
            ]
        if scene.counts_hidden:
            return [Say(latest_news(scene))]
        return [
            Say(latest_news(scene)),
            Say(self._comment, "accent"),
            Say(self._ratings(), "muted"),
        ]

    def _ratings(self) -> str:
        now = self._outlooks.get(self.place)
        if not now or not now.options:
            return ""
        moves = (f"{move_label(o.move)} {o.points:+z.1f}" for o in now.options[:3])
        name = self.seats[now.options[0].move.seat].name
        return _("Points that {name} can expect: {moves}").format(
            name=name, moves=" · ".join(moves)
        )

    def _graphed(self) -> range:
        return range(max(self._outlooks_for[0], self.place - _GRAPHED), self.place + 1)

    async def _consult_coach(self) -> None:
        """The present first, then any gaps in the graph."""
        timeline, place, xray = self.timeline, self.place, self._outlooks_for[1]
        names = [seat.name for seat in self.seats]
        self._outlooks[place] = await in_thread(partial(outlook, timeline, place, names, xray))
        if self._comment:
            self.advance()  # again, at a reader's pace
        self.redraw()
        for earlier in reversed(self._graphed()):
            if earlier not in self._outlooks:
                found = await in_thread(partial(chances, timeline, earlier, xray))
                self._outlooks[earlier] = Outlook(found, None, ())
                self.redraw()

    def _toggle_pause(self) -> None:
        self.controls.paused = not self.controls.paused
        self.go_on()

    def _toggle_xray(self) -> None:
        self.controls.xray = not self.controls.xray
        self.go_on()
