"""Bots alone at the table, round after round and match after match."""

from functools import partial

from holecards.game.events import Event, MatchEnded
from holecards.match.session import Session
from holecards.ui.drawing.canvas import Handler
from holecards.ui.offers import JOINED, Offer
from holecards.ui.scene import Scene
from holecards.ui.screens.host import Host
from holecards.ui.screens.reveal import RevealScreen, next_round_or
from holecards.ui.screens.spectator import Controls, SpectatorScreen
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.prompt import Say
from holecards.words.i18n import _


class WatchScreen(SpectatorScreen):
    def __init__(self, session: Session, rematch: Handler, controls: Controls) -> None:
        super().__init__(session.seats, session.timeline, controls)
        self.session, self.host, self.rematch = session, Host(self, session), rematch
        self.place = session.timeline.place
        self._stepping = False  # one new move was asked for while paused
        session.subscribe(self._hear)

    def scene(self) -> Scene:
        return super().scene()._replace(faults=self.host.faults)

    def step(self, places: int) -> None:
        at_the_front = self.place == self.timeline.place
        if not (self._stepping and places > 0):  # the bot is already thinking
            self._stepping = places > 0 and at_the_front
            super().step(places)

    def advance(self) -> None:
        if self.place < self.timeline.place:
            super().advance()
        elif self._stepping or not self.controls.paused:
            seconds = 0 if self._stepping else self.move_seconds
            if self.round_is_over:
                self.later(seconds, self._reveal)
            else:
                self.host.let_bot_move(seconds)

    def offers(self) -> list[Offer]:
        return [self.pause_offer(), *self.speed_offers(), *self.step_offers(), *self.sight_offers()]

    def says(self, scene: Scene) -> list[Say]:
        return [*super().says(scene), self.tally()]

    def tally(self) -> Say:
        won = [f"{self.seats[seat].name} {n}" for seat, n in self.controls.tally.most_common()]
        return Say(_("Matches won: {tally}").format(tally=", ".join(won)) if won else "", "muted")

    def heading(self) -> Title:
        return self.host.heading(super().heading()._replace(left=self.controls.status))

    def way_back(self) -> Offer:
        return self.host.menu_offer()

    def leave(self) -> None:
        self.host.close()

    def _hear(self, events: tuple[Event, ...]) -> None:
        self._stepping = False
        self.controls.tally.update(e.winner for e in events if isinstance(e, MatchEnded))
        self.go_to(self.timeline.place)

    def _reveal(self) -> None:
        self._stepping = False
        self.app.push_screen(WatchedReveal(self))


class WatchedReveal(RevealScreen):
    """It moves on by itself, and takes the spectator's keys."""

    def __init__(self, table: WatchScreen) -> None:
        onward = next_round_or(table.rematch, table.session)
        super().__init__(table.session, table.host.menu_offer, onward)
        self._table, self._controls = table, table.controls

    def flourish(self) -> float:
        return super().flourish() / self._controls.speed

    def go_on(self) -> None:
        self.stop("next")
        if self.is_live and not self._controls.paused:
            seconds = self.app.timing.watched_reveal / self._controls.speed
            self.later(seconds, self.onward.handler)
        self.redraw()

    def offers(self) -> list[Offer]:
        controls = [self._table.pause_offer(), *self._table.speed_offers()]
        return [
            *(offer._replace(handler=partial(self._control, offer.handler)) for offer in controls),
            Offer("left", self._step_back, JOINED),
            Offer("right", self.onward.handler, _("step")),
            *super().offers(),
        ]

    def heading(self) -> Title:
        return super().heading()._replace(left=self._controls.status)

    def notes(self) -> list[Say]:
        return [self._table.tally()] if self._controls.tally else super().notes()

    def _control(self, change: Handler) -> None:
        change()
        self.go_on()

    def _step_back(self) -> None:
        self._controls.paused = True
        self.app.close_screen()
