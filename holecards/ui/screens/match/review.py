"""A round again, decision by decision, each graded on what the seat could know then."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from holecards.bots.background import give_way
from holecards.coach.assessment import Grade
from holecards.coach.review import Graded, Review
from holecards.game.actions import Play
from holecards.match.lineups import cycled
from holecards.match.playback import PastRound
from holecards.match.scene import Scene
from holecards.match.selection import Selection
from holecards.match.tables import second_try
from holecards.ui.background import in_thread
from holecards.ui.input.keys import JOINED, Offer
from holecards.ui.screens.match.table import TableScreen
from holecards.ui.sizes import is_compact
from holecards.ui.table.board import Panel, TableModel
from holecards.ui.table.hand import Holding
from holecards.ui.table.panels import VERDICT_ROWS, draw_verdicts
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.prompt import Say
from holecards.words.events import move_label, round_title
from holecards.words.i18n import _
from holecards.words.progress import grading_progress


class ReviewScreen(TableScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("review",)

    def __init__(self, past: PastRound) -> None:
        super().__init__()
        self.past, self.seat = past, past.whose[0]
        self._reviews: dict[int, Review] = {}
        self._grading: int | None = None
        self._to_grade = 0  # how many decisions the seat made
        self.current, self._xray = 0, False

    @property
    def decisions(self) -> Sequence[Graded]:
        return self._reviews[self.seat].decisions if self.seat in self._reviews else ()

    def schedule(self) -> None:
        if self.is_live and self.seat != self._grading:
            self._grading = self.seat
            self.start("review", partial(self._grade, self.seat))

    def scene(self) -> Scene:
        position = self.decisions[self.current].position if self.decisions else None
        return self.past.scene(self.seat, position, self._xray)._replace(turn=None)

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
        if self.past.allows_xray:
            offers.append(Offer("xray", self._toggle_xray, _("x-ray"), low_priority=True))
        return offers

    def heading(self) -> Title:
        title, count = (
            _("Review: {name}").format(name=self.past.seats[self.seat].name),
            self._to_grade,
        )
        if self.decisions:
            move = move_label(self.decisions[self.current].move)
            title += f" · {self.current + 1}/{count} · {move}"
        return Title(title, round_title(self.scene().round, self.rules().target), "accent")

    def draw(self) -> None:
        scene, decisions, found = self.scene(), self.decisions, self._reviews.get(self.seat)
        says, selection, panel = [], None, None
        if decisions:
            decision = decisions[self.current]
            says.append(Say(decision.verdict, "strong"))
            panel = Panel(partial(draw_verdicts, decisions, self.current), VERDICT_ROWS, 0)
            if isinstance(decision.move, Play):
                view = self.past.view(self.seat, decision.position)
                selection = Selection.at_start(view).pointing_at(decision.move)
        if found is None:
            says.append(Say(_("The coach is thinking."), "muted"))
        elif len(decisions) < self._to_grade:
            says.append(Say(grading_progress(len(decisions), self._to_grade), "muted"))
        elif not decisions:
            says.append(
                Say(_("{name} had no move in this round.").format(name=scene.names[self.seat]))
            )
        else:
            says.append(Say(found.summary or "", "muted"))
        if self._xray and is_compact(self.app.size):  # the seats need the room
            panel = None
        self.board.show(
            TableModel(scene, says, self.seat, Holding(scene.hand, selection), panel=panel)
        )

    async def _grade(self, seat: int) -> None:
        def show(so_far: Review, total: int) -> None:
            give_way()
            if len(so_far.decisions) >= len(self._reviews.get(seat, so_far).decisions):
                self._reviews[seat] = so_far
            self._to_grade = total
            self.call_later(self.redraw)

        self._reviews[seat] = await in_thread(partial(self.past.review, seat, show))
        self._to_grade = len(self._reviews[seat].decisions)
        self.redraw()

    def _toggle_xray(self) -> None:
        self._xray = not self._xray

    def _go_to(self, decision: int) -> None:
        self.current = max(0, min(decision, len(self.decisions) - 1))

    def _mistakes(self) -> list[int]:
        poor = (Grade.INACCURACY, Grade.MISTAKE)
        return [index for index, decision in enumerate(self.decisions) if decision.grade in poor]

    def _next_mistake(self) -> None:
        mistakes = self._mistakes()
        self.current = next((index for index in mistakes if index > self.current), mistakes[0])

    def _next_seat(self) -> None:
        self.seat, self.current = cycled(self.past.whose, self.seat, 1), 0
        self.reschedule()

    def _try_again(self) -> None:
        position = self.decisions[self.current].position
        self.app.open(partial(second_try, self.past, self.seat, position))
