"""Bots alone at the table, round after round and match after match."""

from holecards.match.scene import Events, Scene
from holecards.match.seat import Wait, Watcher
from holecards.ui.controls import Controls
from holecards.ui.input.keys import Offer
from holecards.ui.screens.match.spectator import SpectatorScreen
from holecards.ui.screens.match.table import flagged, listen, way_out
from holecards.ui.widgets.bars import Title


class WatchScreen(SpectatorScreen):
    def __init__(self, seat: Watcher, controls: Controls | None = None) -> None:
        """`controls` are those of the match before, when watching goes on."""
        super().__init__(seat.playback, controls or Controls())
        self.seat, self.playback.xray = seat, self.controls.xray
        self._stepping = False  # one new move was asked for while paused

    def on_mount(self) -> None:
        listen(self, self.seat, self._hear)

    def scene(self) -> Scene:
        return super().scene()._replace(faults=self.seat.scene().faults)

    def step(self, positions: int) -> None:
        if not (self._stepping and positions > 0):  # the bot is already thinking
            self._stepping = positions > 0 and self.playback.at_the_end
            super().step(positions)

    def schedule(self) -> None:
        if not self.is_live:
            self.seat.set_pace(None)
        super().schedule()

    def advance(self) -> None:
        seat, wait = self.seat, self.seat.phase.wait
        goes_on = self.playback.at_the_end and not self.controls.paused
        seat.set_pace(self.move_seconds if goes_on and wait is Wait.OTHERS else None)
        if wait is Wait.DEAL or (wait is Wait.OTHERS and self._stepping):
            seat.proceed()
        elif not self.playback.at_the_end:
            super().advance()
        elif wait is not Wait.OTHERS and (goes_on or self._stepping):
            self.later(0 if self._stepping else self.move_seconds, self._reveal)

    def offers(self) -> list[Offer]:
        return [*self.controls.offers(self.retime), *self.step_offers(), *self.sight_offers()]

    def heading(self) -> Title:
        return flagged(self, self.seat, super().heading()._replace(left=self.controls.status))

    def way_back(self) -> Offer:
        return way_out(self, self.seat)

    def release(self) -> None:
        self.stop("next")
        self.seat.leave()

    def _hear(self, _events: Events) -> None:
        self._stepping = False
        self.go_to(self.playback.last_position)

    def _reveal(self) -> None:
        self._stepping = False
        self.app.go("reveal", self.seat, self.controls)
