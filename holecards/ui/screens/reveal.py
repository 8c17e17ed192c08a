"""The end of a round, and of a match."""

from typing import ClassVar

from textual.app import ComposeResult

from holecards.game.rules import Rules
from holecards.match.flow import Flow, Wait
from holecards.match.modes import After, Aid
from holecards.ui.controls import Controls
from holecards.ui.input.offers import JOINED, Offer, Press
from holecards.ui.requests import FlowEnded, ShowReview
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.host import way_out
from holecards.ui.screens.navigation import scroll_offers
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.prompt import Say
from holecards.ui.widgets.showdown import Showdown, Standings
from holecards.words import results
from holecards.words.events import round_title
from holecards.words.i18n import N_, _

_ONWARD = {
    After.REMATCH: N_("rematch"),
    After.NEXT_LESSON: N_("next round"),
    After.GRADUATION: N_("to the lobby"),
    After.THE_REVIEW: N_("back to the review"),
}


class RevealScreen(GameScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("reveal", "review")

    def __init__(self, flow: Flow, controls: Controls | None = None) -> None:
        """With a spectator's `controls`, it moves on by itself."""
        super().__init__()
        self.flow, self.controls, self.showdown = flow, controls, Showdown()
        self._finished = flow.timeline.state

    def body(self) -> ComposeResult:
        yield self.showdown

    def on_mount(self) -> None:
        speed = self.controls.speed if self.controls else 1
        self.showdown.move(self.app.motion(self.app.timing.turn_over / speed))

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
        label = _("next round") if flow.has_next_round else _(_ONWARD[flow.mode.after])
        offers.append(Offer("next", self._move_on, label))
        if Aid.REVIEW in flow.aids:
            review = self.asking(lambda: ShowReview(flow.past_round()))
            offers.append(Offer("review", review, _("review")))
        return [*offers, Offer("hurry", self.drop_earlier_keys), *scroll_offers(self.showdown)]

    def press_for(self, key: str) -> Press | None:
        """While the cards turn over, the key that would leave only hurries them."""
        press = super().press_for(key)
        return Press("hurry") if press == Press("next") and self.showdown.progress < 1 else press

    def way_back(self) -> Offer:
        return way_out(self, self.flow)

    def rules(self) -> Rules:
        return self._finished.rules

    def heading(self) -> Title:
        if self.flow.mode.after is After.THE_REVIEW:
            return Title(_("Practice, not recorded"))
        left = self.controls.status if self.controls else "Hole Cards"
        return Title(left, round_title(self._finished.round, self._finished.rules.target))

    def draw(self) -> None:
        state, names = self._finished, self.flow.mode.names
        result = state.results[-1]
        above = [Say(results.headline(result, names), "strong"), Say(results.reason(result, names))]
        if state.winner is not None:
            champion = _("{name} wins the match!").format(name=names[state.winner])
            above.insert(0, Say(f"★ {champion} ★", "accent"))
        tally = self.controls.matches_won if self.controls else ""
        below = [Say(tally or results.lead_note(result), "muted")]
        if script := self.flow.mode.script:
            below.append(Say(_(script.moral).format_map(self.app.keymap.labels()), "accent"))
        over, target = state.winner is not None, state.rules.target
        self.showdown.show(Standings(result, names, state.scores, target, over, above, below))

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
