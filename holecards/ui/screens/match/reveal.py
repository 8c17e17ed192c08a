"""The end of a round."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult

from holecards.coach.performance import Performance, last_round, round_grades
from holecards.game.rules import Rules
from holecards.match.callouts import match_point, remark
from holecards.match.flow import Flow, Wait
from holecards.match.modes import After, Aid
from holecards.ui.background import in_thread
from holecards.ui.controls import Controls
from holecards.ui.input.keys import JOINED, Offer, Press
from holecards.ui.requests import FlowEnded, ShowReview
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.match.table import near_seat, way_out
from holecards.ui.table.showdown import RevealModel, Showdown
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.painted import scroll_offers
from holecards.ui.widgets.prompt import Say
from holecards.words import results
from holecards.words.events import round_title
from holecards.words.i18n import N_, _

_ONWARD = {
    After.NEXT_LESSON: N_("next round"),
    After.GRADUATION: N_("to the lobby"),
    After.BACK: N_("back"),
}


class RevealScreen(GameScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("reveal", "review")

    def __init__(self, flow: Flow, controls: Controls | None = None) -> None:
        """With a spectator's `controls`, it moves on by itself."""
        super().__init__()
        self.flow, self.controls, self.showdown = flow, controls, Showdown()
        self._finished, self._scene = flow.timeline.state, flow.scene()
        self._bottom = near_seat(flow)
        self._grades: dict[int, Performance] = {}

    def body(self) -> ComposeResult:
        yield self.showdown

    def on_mount(self) -> None:
        speed = self.controls.speed if self.controls else 1
        self.showdown.move(self.app.motion(self.app.timing.reveal / speed))
        if self.flow.mode.recorded and self.flow.mode.people:
            self.start("grades", self._grade)

    def schedule(self) -> None:
        if self.is_live and self.controls and not self.controls.paused:
            self.later(self.app.timing.watched_reveal / self.controls.speed, self._move_on)

    def offers(self) -> list[Offer]:
        flow = self.flow
        offers: list[Offer] = []
        if self.controls:
            offers += self.controls.offers(self.retime)
            offers.append(Offer("left", self._step_back, JOINED))
            offers.append(Offer("right", self._move_on, _("step")))
        onward = _("next round") if flow.has_next_round else _("the result")
        onward = _(_ONWARD[flow.mode.after]) if flow.mode.after in _ONWARD else onward
        # Until all is told, the label must not give away that the match is over.
        offers.append(
            Offer("next", self._move_on, onward if self.showdown.progress >= 1 else _("skip"))
        )
        if Aid.REVIEW in flow.aids:
            review = self.asking(lambda: ShowReview(flow.past_round()))
            offers.append(Offer("review", review, _("review")))
        offers += [Offer("hurry", self.drop_earlier_keys), *scroll_offers(self.showdown)]
        # In hot seat the key that ends a turn must not leave the result as well.
        return (
            [*offers, Offer("play", self._move_on, low_priority=True)]
            if len(flow.mode.people) == 1
            else offers
        )

    def press_for(self, key: str) -> Press | None:
        """While the cards turn over, the key that would leave only hurries them."""
        press = super().press_for(key)
        leaves = press in (Press("next"), Press("play"))
        return Press("hurry") if leaves and self.showdown.progress < 1 else press

    def way_back(self) -> Offer:
        return way_out(self, self.flow)

    def rules(self) -> Rules:
        return self._finished.rules

    def heading(self) -> Title:
        if self.flow.mode.after is After.BACK:
            return Title(_("Practice, not recorded"))
        left = self.controls.status if self.controls else "Hole Cards"
        return Title(left, round_title(self._finished.round, self._finished.rules.target))

    def draw(self) -> None:
        state, mode = self._finished, self.flow.mode
        notes = [
            Say(round_grades(self._grades, mode.names), "good"),
            Say(remark(self.flow), "muted"),
        ]
        if mode.script:
            notes.insert(
                0, Say(_(mode.script.moral).format_map(self.app.keymap.labels()), "accent")
            )
        elif state.winner is not None:
            champion = _("{name} wins the match!").format(name=mode.names[state.winner])
            notes.insert(0, Say(f"★ {champion} ★", "accent"))
        else:
            notes.insert(
                0, Say(match_point(mode.names, state.scores, state.rules.target), "accent")
            )
        notes.append(Say(results.lead_note(state.results[-1]) if state.round == 1 else "", "muted"))
        self.showdown.show(RevealModel(self._scene, state.results[-1], self._bottom, notes))

    async def _grade(self) -> None:
        timeline = self.flow.timeline.until(self.flow.timeline.action_count)
        for seat in self.flow.mode.people:
            self._grades[seat] = await in_thread(partial(last_round, timeline, seat))
        self.redraw()

    def _move_on(self) -> None:
        if self.flow.phase.wait is Wait.REVEAL:
            self.flow.proceed()
        if self.flow.phase.wait is Wait.NOTHING:
            self.app.request(FlowEnded(self.flow, self.controls))
        else:
            self.dismiss()

    def _step_back(self) -> None:
        assert self.controls is not None
        self.controls.paused = True
        self.dismiss()
