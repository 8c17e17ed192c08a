"""Learn to play: a guided game on the real table. It leaves no record."""

from typing import ClassVar, Self

from holecards.game.actions import Move
from holecards.match.lessons import ROUNDS, Lesson, Teacher
from holecards.match.lineups import own_name
from holecards.match.session import Session
from holecards.storage.records.lines import Seat
from holecards.storage.settings.store import Settings
from holecards.ui.offers import Offer
from holecards.ui.scene import Scene
from holecards.ui.screens.play import PlayScreen
from holecards.ui.screens.reveal import RevealScreen
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.prompt import Say
from holecards.words.errors import UserError
from holecards.words.i18n import N_, _
from holecards.words.names import BOT_NAMES, name_key

_TEACHER_NAME = BOT_NAMES[0]  # the lessons speak of her by name


class TutorialScreen(PlayScreen):
    PROMPT_ROWS: ClassVar[int] = 5

    def __init__(self, name: str, number: int = 0, scores: tuple[int, ...] = (0, 0)) -> None:
        self._number, self._script = number, ROUNDS[number]
        seats = Seat(name=name), Seat(name=_TEACHER_NAME, bot="easy")
        timeline = self._script.deal(number + 1, scores)
        session = Session(seats, timeline, open_bot=lambda _label: Teacher(self._script))
        super().__init__(session, self._next_round)

    @classmethod
    def at_start(cls, settings: Settings) -> Self:
        name = own_name(settings)
        return cls(_("Player") if name_key(name) == name_key(_TEACHER_NAME) else name)

    @property
    def lesson(self) -> Lesson:
        return self._script.lesson_at(self.session.timeline.place)

    def begin_turn(self, seat: int) -> None:
        """The cursor starts at the left, so that the learner finds the card."""
        super().begin_turn(seat)
        if self.turn:
            self.turn.point_at(0)

    def make(self, move: Move) -> None:
        """An illegal move gets the table's usual explanation, and a legal detour the lesson's."""
        if self.turn and move in self.turn.view.legal and not self.lesson.is_met_by(move):
            raise UserError(self._with_keys(self.lesson.nudge))
        super().make(move)

    def aids(self) -> list[Offer]:
        return []

    def heading(self) -> Title:
        lessons = [lesson for script in ROUNDS for lesson in script.lessons]
        progress = _("Lesson {number} of {count}")
        right = progress.format(number=lessons.index(self.lesson) + 1, count=len(lessons))
        return super().heading()._replace(right=right)

    def says(self, scene: Scene) -> list[Say]:
        if self.turn is None or self.turn.knocking:
            return super().says(scene)
        lesson = Say(self._with_keys(self.lesson.text), "accent")
        if self.turn.refusal:
            return [self.turn.instruction(), lesson]
        return [lesson]

    def reveal(self) -> RevealScreen:
        label = N_("next round") if self._number + 1 < len(ROUNDS) else N_("to the lobby")
        moral = Say(self._with_keys(self._script.moral), "accent")
        onward = Offer("next", self._next_round, label)
        return RevealScreen(self.session, self.exit_offer, onward, [moral])

    def _next_round(self) -> None:
        app, scores = self.app, self.session.timeline.state.scores
        app.close_down_to(app.lobby)
        if self._number + 1 < len(ROUNDS):
            app.push_screen(TutorialScreen(self.session.seats[0].name, self._number + 1, scores))
        else:
            app.lobby.choices.cursor = 0

    def _with_keys(self, text: str) -> str:
        return self.app.keymap.fill(_(text))
