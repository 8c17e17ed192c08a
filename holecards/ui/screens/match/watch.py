"""Bots alone at the table, round after round and match after match."""

from holecards.match.flow import Events, Flow, Wait
from holecards.match.playback import Playback
from holecards.match.scene import Scene
from holecards.ui.controls import Controls
from holecards.ui.input.keys import Offer
from holecards.ui.requests import ShowReveal
from holecards.ui.screens.match.spectator import SpectatorScreen
from holecards.ui.screens.match.table import Host, way_out
from holecards.ui.widgets.bars import Title


class WatchScreen(SpectatorScreen):
    def __init__(self, flow: Flow, controls: Controls) -> None:
        super().__init__(Playback(flow.mode.seats, flow.timeline, live=True), controls)
        self.playback.xray = controls.xray
        self.flow, self.host = flow, Host(self, flow)
        self._stepping = False  # one new move was asked for while paused
        flow.subscribe(self._hear)

    def scene(self) -> Scene:
        return super().scene()._replace(faults=self.flow.session.faults)

    def step(self, places: int) -> None:
        if not (self._stepping and places > 0):  # the bot is already thinking
            self._stepping = places > 0 and self.playback.at_the_end
            super().step(places)

    def advance(self) -> None:
        wait, seconds = self.flow.phase.wait, 0 if self._stepping else self.move_seconds
        if wait is Wait.DEAL:
            self.flow.proceed()
        elif not self.playback.at_the_end:
            super().advance()
        elif self.controls.paused and not self._stepping:
            return
        elif wait is Wait.BOT:
            self.host.let_bot_move(seconds)
        else:
            self.later(seconds, self._reveal)

    def offers(self) -> list[Offer]:
        return [*self.controls.offers(self.retime), *self.step_offers(), *self.sight_offers()]

    def heading(self) -> Title:
        return self.host.heading(super().heading()._replace(left=self.controls.status))

    def way_back(self) -> Offer:
        return way_out(self, self.flow)

    def release(self) -> None:
        self.host.close()

    def _hear(self, _news: Events) -> None:
        self._stepping = False
        self.go_to(self.flow.timeline.action_count)

    def _reveal(self) -> None:
        self._stepping = False
        self.app.request(ShowReveal(self.flow, self.controls))
