"""A person's turn: choosing cards, the question before a knock, and a refusal to explain."""

from collections.abc import Callable, Sequence
from functools import partial

from holecards.game.actions import Draw, IllegalActionError, Knock, Move
from holecards.game.view import SeatView
from holecards.ui.keymap import Keymap
from holecards.ui.offers import JOINED, Offer
from holecards.ui.selection import Selection
from holecards.ui.widgets.prompt import Say
from holecards.ui.wording import advice
from holecards.words.errors import UserError
from holecards.words.i18n import _


class Turn:
    def __init__(
        self, view: SeatView, names: Sequence[str], keys: Keymap, make: Callable[[Move], None]
    ) -> None:
        """`make` refuses a move by raising `IllegalActionError`, or a `UserError` to show."""
        self.view = view
        self.selection = Selection.at_start(view)
        self.knocking = False
        self.refusal = ""
        self._names, self._keys, self._make = names, keys, make

    def offers(self) -> list[Offer]:
        if self.knocking:
            return [
                Offer("yes", partial(self._try, Knock(seat=self.view.seat)), _("knock")),
                Offer("no", self.back_out, _("play on")),
            ]
        selection, legal = self.selection, self.view.legal
        may_draw, may_knock = (any(isinstance(m, kind) for m in legal) for kind in (Draw, Knock))
        has_set = selection.marks or selection.next_set().marks
        return [
            Offer("left", partial(self.point_at, selection.cursor - 1), JOINED),
            Offer("right", partial(self.point_at, selection.cursor + 1), _("move")),
            Offer("first", partial(self.point_at, 0)),
            Offer("last", partial(self.point_at, -1)),
            Offer("play", self._play, _("play") if selection.playable else None),
            Offer("mark", partial(self.mark, selection.cursor)),
            Offer("set", self._mark_set, _("set") if has_set else None),
            Offer("draw", self.draw, _("draw") if may_draw else None),
            Offer("knock", self._ask_to_knock, _("knock") if may_knock else None),
        ]

    def instruction(self) -> Say:
        if self.knocking:
            return Say(advice.knock_question(self.view), "accent")
        if self.refusal:
            return Say(self.refusal, "bad")
        return Say(advice.next_step(self.selection, self._keys), "strong")

    def says(self) -> list[Say]:
        if self.knocking:
            answers = _("Press {yes} to knock, or {no} to play on.").format(
                yes=self._keys.label("yes"), no=self._keys.label("no")
            )
            return [self.instruction(), Say(answers)]
        return [self.instruction(), Say(advice.situation(self.view, self._names), "muted")]

    def select(self, selection: Selection) -> None:
        self.selection, self.refusal, self.knocking = selection, "", False

    def point_at(self, place: int) -> None:
        self.select(self.selection.at(place))

    def click(self, place: int) -> None:
        """A first click points at a card, and a second plays it."""
        if place == self.selection.cursor and not self.knocking:
            self._play()
        else:
            self.point_at(place)

    def mark(self, place: int) -> None:
        self.select(self.selection.at(place).toggled())

    def draw(self) -> None:
        self._try(Draw(seat=self.view.seat))

    def back_out(self) -> None:
        self.knocking = False

    def _play(self) -> None:
        self._try(self.selection.play)

    def _mark_set(self) -> None:
        had_marks = bool(self.selection.marks)
        self.select(self.selection.next_set())
        if not had_marks and not self.selection.marks:
            self.refusal = advice.why_no_set(self.selection)

    def _ask_to_knock(self) -> None:
        knock = Knock(seat=self.view.seat)
        if knock in self.view.legal:
            self.knocking = True
        else:
            self._try(knock)

    def _try(self, move: Move) -> None:
        self.knocking = False
        try:
            self._make(move)
        except IllegalActionError as error:
            self.refusal = advice.why_refused(move, error.reason, self.selection, self._keys)
        except UserError as error:
            self.refusal = str(error)
