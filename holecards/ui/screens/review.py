"""A round again, decision by decision, each graded on what the seat could know then."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from holecards.coach.review import Grade, Graded, Review, review
from holecards.game.actions import Play
from holecards.match.lineups import cycled
from holecards.match.past_round import PastRound
from holecards.match.scene import Scene
from holecards.match.selection import Selection
from holecards.match.tables import second_try
from holecards.ui.background import in_thread
from holecards.ui.input.offers import JOINED, Offer
from holecards.ui.layout import Needs
from holecards.ui.requests import Open
from holecards.ui.screens.table import TableScreen
from holecards.ui.widgets.hand import Holding
from holecards.ui.widgets.prompt import Say
from holecards.ui.widgets.verdict import VerdictPanel, Verdicts
from holecards.words.events import card_counts, move_label
from holecards.words.i18n import _


class ReviewScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("review",)

    def __init__(self, past: PastRound) -> None:
        self.panel = VerdictPanel("verdict")
        super().__init__(self.panel)
        self.past, self.seat = past, past.whose[0]
        self._reviews: dict[int, Review] = {}
        self._grading: int | None = None
        self.current = 0

    @property
    def decisions(self) -> Sequence[Graded]:
        return self._reviews[self.seat].decisions if self.seat in self._reviews else ()

    def schedule(self) -> None:
        if self.is_live and self.seat not in (*self._reviews, self._grading):
            self._grading = self.seat
            self.start("review", partial(self._grade, self.seat))

    def scene(self) -> Scene:
        place = self.decisions[self.current].place if self.decisions else None
        return self.past.scene(self.seat, place)

    def offers(self) -> list[Offer]:
        offers = []
        if self.decisions:
            offers += [
                Offer("left", partial(self._go_to, self.current - 1), JOINED),
                Offer("right", partial(self._go_to, self.current + 1), _("step")),
                Offer("decision", self._go_to),
            ]
        if self.decisions and self.past.is_history:
            offers.append(Offer("retry", self._try_again, _("try it again")))
        if self._mistakes():
            offers.append(Offer("mistake", self._next_mistake, _("next mistake")))
        if len(self.past.whose) > 1:
            offers.append(Offer("view", self._next_seat, _("seat")))
        return offers

    def draw(self) -> None:
        scene, decisions = self.scene(), self.decisions
        name, found = scene.names[self.seat], self._reviews.get(self.seat)
        title = _("Review: {name}").format(name=name)
        says = [Say(found.summary or "", "strong")] if found else []
        selection = None
        if decisions:
            decision = decisions[self.current]
            title += f" · {self.current + 1}/{len(decisions)} · {move_label(decision.move)}"
            if isinstance(decision.move, Play):
                view = self.past.timeline.seat_view(self.seat, decision.place)
                selection = Selection.at_start(view).pointing_at(decision.move)
            if counts := scene.known_counts:
                says.append(Say(card_counts(scene.names, counts), "muted"))
        otherwise = _("The coach is thinking.")
        if found:
            otherwise = _("{name} had no move in this round.").format(name=name)
        self.draw_table(scene, Needs(len(self.past.seats), ("verdict",)), says)
        summary = "" if self.prompt.display or not found else found.summary or ""
        self.hand.show(Holding(scene.hand, selection))
        self.panel.show(Verdicts(title, decisions, self.current, summary, otherwise))

    async def _grade(self, seat: int) -> None:
        names = [seat.name for seat in self.past.seats]
        self._reviews[seat] = await in_thread(partial(review, self.past.timeline, seat, names))
        self.redraw()

    def _go_to(self, decision: int) -> None:
        self.current = max(0, min(decision, len(self.decisions) - 1))

    def _mistakes(self) -> list[int]:
        poor = (Grade.INACCURACY, Grade.MISTAKE)
        return [place for place, decision in enumerate(self.decisions) if decision.grade in poor]

    def _next_mistake(self) -> None:
        mistakes = self._mistakes()
        self.current = next((place for place in mistakes if place > self.current), mistakes[0])

    def _next_seat(self) -> None:
        self.seat, self.current = cycled(self.past.whose, self.seat, 1), 0
        self.reschedule()

    def _try_again(self) -> None:
        place = self.decisions[self.current].place
        self.app.request(Open(partial(second_try, self.past, self.seat, place)))
