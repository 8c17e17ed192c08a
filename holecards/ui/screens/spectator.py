"""What watching and a replay share: a place in the match, the controls, and the coach's outlook."""

from functools import partial
from typing import ClassVar

from holecards.coach.spectator import Outlook, chances, outlook
from holecards.game.actions import Play
from holecards.match.scene import Scene
from holecards.match.viewing import Viewing
from holecards.ui.background import in_thread
from holecards.ui.controls import Controls
from holecards.ui.input.offers import JOINED, Offer
from holecards.ui.layout import Needs
from holecards.ui.screens.table import TableScreen
from holecards.ui.timing import PACES
from holecards.ui.widgets.chances import Chances, Odds
from holecards.ui.widgets.hand import Holding
from holecards.ui.widgets.prompt import Say
from holecards.words import results
from holecards.words.events import event_sentence, move_label
from holecards.words.i18n import _

_TIME_TO_READ = 3  # how many moves' time a comment or a result stays for
_GRAPHED = 70


class SpectatorScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("watch",)

    def __init__(self, viewing: Viewing, controls: Controls) -> None:
        self.chances = Chances("chances")
        super().__init__(self.chances)
        self.viewing, self.controls = viewing, controls
        self._outlooks: dict[int, Outlook] = {}  # by place
        self._outlooks_for = (-1, False)  # the place of their deal, and whether under x-ray

    @property
    def move_seconds(self) -> float:
        seconds = self.app.timing.bot_turn * PACES[self.app.settings.pace] / self.controls.speed
        return seconds * (_TIME_TO_READ if self._comment and not self.viewing.round_is_over else 1)

    @property
    def _comment(self) -> str:
        now = self._outlooks.get(self.viewing.place)
        return (now and now.comment) or ""

    def scene(self) -> Scene:
        return self.viewing.scene()

    def go_to(self, place: int) -> None:
        viewing, before = self.viewing, self.viewing.place
        viewing.go_to(place)
        if viewing.place == before + 1 and isinstance(viewing.timeline.steps[place].action, Play):
            self.pile.move(self.app.motion(self.app.timing.slide / max(1, self.controls.speed)))
        self.reschedule()

    def step(self, places: int) -> None:
        self.controls.paused = True
        self.go_to(self.viewing.place + places)

    def schedule(self) -> None:
        self.stop("outlook")
        viewing = self.viewing
        key = viewing.timeline.steps[viewing.place].dealt_at, viewing.uses_xray
        if key != self._outlooks_for:
            self._outlooks, self._outlooks_for = {}, key
        if self.is_live:
            if not self.scene().counts_hidden:
                self.start("outlook", self._consult_coach)
            self.advance()

    def advance(self) -> None:
        """Set going whatever happens next by itself."""
        if not self.controls.paused and not self.viewing.at_the_end:
            seconds = self.move_seconds * (_TIME_TO_READ if self.viewing.round_is_over else 1)
            self.later(seconds, partial(self.go_to, self.viewing.place + 1))

    def step_offers(self) -> list[Offer]:
        return [
            Offer("left", partial(self.step, -1), JOINED),
            Offer("right", partial(self.step, 1), _("step")),
        ]

    def sight_offers(self) -> list[Offer]:
        return [Offer("xray", self._toggle_xray, _("x-ray")), self.log_offer()]

    def draw(self) -> None:
        scene = self.scene()
        one_hand = scene.viewer is not None and not scene.open_hands
        needs = Needs(len(self.viewing.seats), bottom="hand" if one_hand else "chances")
        self.draw_table(scene, needs, self.says(scene))
        self.hand.show(Holding(scene.hand))
        known = [self._outlooks[place] for place in self._graphed() if place in self._outlooks]
        history = [] if scene.counts_hidden else [found.chances for found in known]
        self.chances.show(Odds(scene, history))

    def says(self, scene: Scene) -> list[Say]:
        if self.viewing.round_is_over:
            result = self.viewing.timeline.steps[self.viewing.place].state.results[-1]
            return [
                Say(results.headline(result, scene.names), "accent"),
                Say(results.reason(result, scene.names)),
            ]
        if scene.counts_hidden:
            return [Say(event_sentence(scene.news, scene.names))]
        return [
            Say(event_sentence(scene.news, scene.names)),
            Say(self._comment, "accent"),
            Say(self._ratings(), "muted"),
        ]

    def _ratings(self) -> str:
        now = self._outlooks.get(self.viewing.place)
        if not now or not now.options:
            return ""
        moves = (f"{move_label(o.move)} {o.points:+z.1f}" for o in now.options[:3])
        name = self.viewing.seats[now.options[0].move.seat].name
        return _("Points that {name} can expect: {moves}").format(
            name=name, moves=" · ".join(moves)
        )

    def _graphed(self) -> range:
        return range(
            max(self._outlooks_for[0], self.viewing.place - _GRAPHED), self.viewing.place + 1
        )

    async def _consult_coach(self) -> None:
        """The present first, then any gaps in the graph."""
        timeline, place, xray = self.viewing.timeline, self.viewing.place, self.viewing.uses_xray
        names = [seat.name for seat in self.viewing.seats]
        self._outlooks[place] = await in_thread(partial(outlook, timeline, place, names, xray))
        if self._comment:
            self.advance()  # again, at a reader's pace
        self.redraw()
        for earlier in reversed(self._graphed()):
            if earlier not in self._outlooks:
                found = await in_thread(partial(chances, timeline, earlier, xray))
                self._outlooks[earlier] = Outlook(found, None, ())
                self.redraw()

    def _toggle_xray(self) -> None:
        self.viewing.xray = self.controls.xray = not self.viewing.xray
        self.retime()
