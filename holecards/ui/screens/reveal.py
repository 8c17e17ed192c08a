"""The end of a round, and of a match."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult

from holecards.game.actions import Deal
from holecards.game.events import Dealt, Event
from holecards.game.rules import Rules
from holecards.match.session import Session
from holecards.ui.drawing.canvas import Handler
from holecards.ui.offers import Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.navigation import scroll_offers
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.prompt import Say
from holecards.ui.widgets.showdown import Showdown, Standings
from holecards.ui.wording import results
from holecards.ui.wording.events import round_title
from holecards.words.i18n import N_, _


def next_round_or(rematch: Handler, session: Session) -> Offer:
    """How a match goes on from a reveal. The label is translated when it is shown."""
    if session.timeline.state.winner is None:
        return Offer("next", lambda: session.apply(Deal()), N_("next round"))
    return Offer("next", rematch, N_("rematch"))


class RevealScreen(GameScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("reveal", "review")

    def __init__(
        self, session: Session, back: Callable[[], Offer], onward: Offer, notes: Sequence[Say] = ()
    ) -> None:
        super().__init__()
        self.session, self.showdown = session, Showdown()
        self.onward, self._back, self._notes = onward, back, notes
        self._finished = session.timeline.state
        session.subscribe(self._hear)

    def body(self) -> ComposeResult:
        yield self.showdown

    def on_mount(self) -> None:
        self.showdown.move(self.app.motion(self.flourish()))

    def flourish(self) -> float:
        return self.app.timing.turn_over

    def notes(self) -> list[Say]:
        return [Say(results.lead_note(self._finished.results[-1]), "muted"), *self._notes]

    def offers(self) -> list[Offer]:
        review = Offer("review", self._review, _("review"))
        return [
            self.onward._replace(label=self.onward.label and _(self.onward.label)),
            review,
            *scroll_offers(self.showdown),
        ]

    def handler_for(self, key: str) -> Handler | None:
        """While the cards turn over, the key that would leave only hurries them."""
        hurries = self.showdown.progress < 1 and key in self.app.keymap.keys("next")
        return self.drop_earlier_keys if hurries else super().handler_for(key)

    def way_back(self) -> Offer:
        return self._back()

    def rules(self) -> Rules:
        return self._finished.rules

    def heading(self) -> Title:
        return Title("Hole Cards", round_title(self._finished.round, self._finished.rules.target))

    def draw(self) -> None:
        state, names = self._finished, tuple(seat.name for seat in self.session.seats)
        result = state.results[-1]
        above = [Say(results.headline(result, names), "strong"), Say(results.reason(result, names))]
        if state.winner is not None:
            champion = _("{name} wins the match!").format(name=names[state.winner])
            above.insert(0, Say(f"★ {champion} ★", "accent"))
        over, target = state.winner is not None, state.rules.target
        self.showdown.show(
            Standings(result, names, state.scores, target, over, above, self.notes())
        )

    def leave(self) -> None:
        self.session.unsubscribe(self._hear)

    def _hear(self, events: tuple[Event, ...]) -> None:
        if any(isinstance(event, Dealt) for event in events):
            self.app.close_screen()

    def _review(self) -> None:
        from holecards.ui.screens.review import ReviewScreen  # which leads to a table, and so here

        session = self.session
        seats = session.people or range(len(session.seats))
        self.app.push_screen(ReviewScreen(session.seats, session.timeline, seats))
