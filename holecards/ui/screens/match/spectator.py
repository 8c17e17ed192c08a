"""What watching and a replay share: a position, the controls, and the coach's outlook."""

from functools import partial
from typing import ClassVar

from holecards.coach.spectator import Outlook
from holecards.game.events import Knocked, Played
from holecards.match.callouts import match_point
from holecards.match.playback import Playback
from holecards.match.scene import Scene
from holecards.ui.background import in_thread
from holecards.ui.controls import Controls
from holecards.ui.input.keys import JOINED, Offer
from holecards.ui.screens.match.table import TableScreen
from holecards.ui.table.board import Panel, TableModel
from holecards.ui.table.chances import Odds, draw_chances
from holecards.ui.table.hand import Holding
from holecards.ui.table.seats import SeatNote
from holecards.ui.timing import PACES
from holecards.ui.widgets.prompt import Say
from holecards.words import results
from holecards.words.events import event_sentence, move_label, percent
from holecards.words.i18n import _

_TIME_TO_READ = 3  # how many moves' time a comment or a result stays for
_GRAPHED = 70


class SpectatorScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("watch",)

    def __init__(self, playback: Playback, controls: Controls) -> None:
        super().__init__()
        self.playback, self.controls = playback, controls
        self._outlooks: dict[int, Outlook] = {}  # by position
        self._outlooks_for = (-1, False)  # the position of their deal, and whether under x-ray

    @property
    def move_seconds(self) -> float:
        seconds = self.app.timing.bot_turn * PACES[self.app.settings.pace] / self.controls.speed
        return seconds * (_TIME_TO_READ if self._comment and not self.playback.round_is_over else 1)

    @property
    def _comment(self) -> str:
        now = self._outlooks.get(self.playback.position)
        return (now and now.comment) or ""

    @property
    def _shows_chances(self) -> bool:
        playback = self.playback
        return playback.tells_result or not (playback.round_is_over or self.scene().counts_hidden)

    def scene(self) -> Scene:
        return self.playback.scene()

    def go_to(self, position: int) -> None:
        playback, before = self.playback, self.playback.position
        playback.go_to(position)
        if playback.position == before + 1 and not isinstance(self.scene().news, Knocked):
            self.show_motion(max(1, self.controls.speed))
        else:
            self.board.settle()
        self.reschedule()

    def step(self, positions: int) -> None:
        self.controls.paused = True
        self.go_to(self.playback.position + positions)

    def schedule(self) -> None:
        self.stop("outlook")
        playback = self.playback
        key = playback.round_start, playback.uses_xray
        if key != self._outlooks_for:
            self._outlooks, self._outlooks_for = {}, key
        if self.is_live:
            if self._shows_chances:
                self.start("outlook", self._consult_coach)
            self.advance()

    def advance(self) -> None:
        """Set going whatever happens next by itself."""
        if not self.controls.paused and not self.playback.at_the_end:
            seconds = self.move_seconds * (_TIME_TO_READ if self.playback.round_is_over else 1)
            self.later(seconds, partial(self.go_to, self.playback.position + 1))

    def step_offers(self) -> list[Offer]:
        return [
            Offer("left", partial(self.step, -1), JOINED),
            Offer("right", partial(self.step, 1), _("step")),
        ]

    def sight_offers(self) -> list[Offer]:
        xray = [Offer("xray", self._toggle_xray, _("x-ray"))] if self.playback.allows_xray else []
        return [*xray, self.log_offer()]

    def draw(self) -> None:
        scene, position = self.scene(), self.playback.position
        now = self._outlooks.get(position) if self._shows_chances else None
        notes = {
            seat: SeatNote(percent(odds)) for seat, odds in enumerate(now.chances if now else ())
        }
        if self._shows_chances and not now:
            notes = dict.fromkeys(range(len(scene.seats)), SeatNote("--%", "muted"))
        model = TableModel(scene, self.says(scene), scene.viewer or 0, notes=notes)
        if scene.viewer is not None and not scene.open_hands:
            self.board.show(model._replace(holding=Holding(scene.hand)))
            return
        known = [
            self._outlooks[position] for position in self._graphed() if position in self._outlooks
        ]
        history = [] if scene.counts_hidden else [found.chances for found in known]
        status = _("(working it out)") if self._shows_chances and not now else ""
        status = _("(not while the counts are hidden)") if scene.counts_hidden else status
        odds = Odds(scene.names, history, status, self.controls.standings)
        self.board.show(model._replace(panel=Panel(partial(draw_chances, odds), 0)))

    def says(self, scene: Scene) -> list[Say]:
        if self.playback.tells_result:
            result = self.playback.scoresheet().results[-1]
            last_cards = scene.news.cards if isinstance(scene.news, Played) else ()
            return [
                Say(results.headline(result, scene.names), "accent"),
                Say(results.reason(result, scene.names, last_cards)),
                Say(self._comment, "muted"),
            ]
        if scene.counts_hidden:
            return [Say(event_sentence(scene.news, scene.names))]
        return [
            Say(event_sentence(scene.news, scene.names)),
            Say(self._comment, "accent"),
            Say(self._ratings(), "muted"),
            Say(match_point(scene.names, scene.scores, scene.rules.target), "muted"),
        ]

    def _ratings(self) -> str:
        now = self._outlooks.get(self.playback.position)
        if not now or not now.options:
            return ""
        moves = (f"{move_label(o.move)} {o.points:+z.1f}" for o in now.options[:3])
        name = self.playback.seats[now.options[0].move.seat].name
        return _("Worth to {name}: {moves}").format(name=name, moves=" · ".join(moves))

    def _graphed(self) -> range:
        return range(
            max(self._outlooks_for[0], self.playback.position - _GRAPHED),
            self.playback.position + 1,
        )

    async def _consult_coach(self) -> None:
        """The present first, then any gaps in the graph."""
        position, question = self.playback.position, self.playback.outlook_question()
        self._outlooks[position] = await in_thread(question)
        if self._comment:
            self.advance()  # again, at a reader's pace
        self.redraw()
        for earlier in reversed(self._graphed()):
            if earlier not in self._outlooks:
                found = await in_thread(self.playback.chances_question(earlier))
                self._outlooks[earlier] = Outlook(found, None, ())
                self.redraw()

    def _toggle_xray(self) -> None:
        self.playback.xray = self.controls.xray = not self.playback.xray
        self.retime()
