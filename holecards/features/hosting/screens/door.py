"""Where a newcomer gives a name, picks a face, and learns the game until they are let in."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult

from holecards.base.i18n import _
from holecards.features.hosting.attendee import Attendee
from holecards.features.hosting.door import Newcomer
from holecards.features.hosting.roster import suggested_face
from holecards.features.hosting.screens.sheet import SeatsModel, SeatsSheet
from holecards.frontend.destinations import Ask, Quit, ShowMenu, ShowSettings
from holecards.frontend.menus import Choices, Entry, Menu, TextQuestion
from holecards.game.rules import Rules
from holecards.ui.input.keys import Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.faces import FacesScreen
from holecards.words.faces import FACES
from holecards.words.rule_book import in_three_lines


class DoorScreen(GameScreen):
    SCOPES: ClassVar[tuple[str, ...]] = ("party",)
    HAS_TALL_FORM = True
    BUTTON_ROWS = 1

    def __init__(self, newcomer: Newcomer, on_seat: Callable[[Attendee], object]) -> None:
        super().__init__()
        self._newcomer, self._on_seat, self.sheet = newcomer, on_seat, SeatsSheet()
        self._typed = ""

    def body(self) -> ComposeResult:
        yield self.sheet

    def on_mount(self) -> None:
        self._newcomer.wake_with(self.waker(self._hear))
        if wish := self._newcomer.earlier_wish:
            self._newcomer.ask(*wish)
        elif not self._newcomer.name:
            self._ask_for_a_name()

    def rules(self) -> Rules:
        return Rules()

    def draw(self) -> None:
        welcome, status = _("Welcome to Hole Cards."), self._newcomer.status()
        self.sheet.show(SeatsModel(welcome, status, lesson=in_three_lines()))

    def offers(self) -> list[Offer]:
        if self._newcomer.name:
            return []
        return [Offer("select", self._ask_for_a_name, _("give your name"))]

    def way_back(self) -> Offer:
        return Offer("back", self.going(ShowMenu(self._menu)), _("menu"))

    def help_offer(self) -> Offer | None:
        offer = super().help_offer()
        return offer and offer._replace(label=_("rules"))

    def _menu(self) -> Menu:
        entries = [
            Entry(_("Settings"), act=self.going(ShowSettings())),
            Entry(_("Quit"), act=self.going(Quit())),
        ]
        return Menu(_("Menu"), entries)

    def _ask_for_a_name(self) -> None:
        question = _("What is your name?")
        self.app.go(Ask(TextQuestion(question, question, self._typed, self._take_name)))

    def _take_name(self, text: str) -> None:
        def ask(face: str) -> None:
            # Whoever merely goes on keeps the face of an earlier evening.
            self._newcomer.ask(name, None if face == suggested else face)

        self._typed = name = self._newcomer.checked_name(text)
        suggested = suggested_face(name)
        labels = {face: _(label) for face, label in FACES.items()}
        faces = Choices.of(labels, suggested, ask)
        self.app.open(lambda: FacesScreen(name, faces))

    def _hear(self) -> None:
        if attendee := self._newcomer.attendee:
            self._on_seat(attendee)
