"""One sitting at the puzzles: which comes next, and what an answer changes."""

from collections.abc import Callable
from datetime import datetime

from holecards.career.daily.diary import local_now
from holecards.career.puzzles.collection import shipped_puzzle
from holecards.career.puzzles.mistakes import due_mistake
from holecards.career.puzzles.notation import spell_move
from holecards.career.puzzles.progress import Progress
from holecards.career.puzzles.puzzle import Puzzle
from holecards.game.actions import Move
from holecards.match.lineups import own_name
from holecards.storage.answers import Answer, AnswerFile
from holecards.storage.index.archive import Archive
from holecards.storage.settings.preferences import Settings
from holecards.words.i18n import _

MOST_FAULTS_TOLD = 2


class Course:
    def __init__(
        self, archive: Archive, settings: Settings, clock: Callable[[], datetime] = local_now
    ) -> None:
        """Raises `UserError` if the answers cannot be read."""
        self._archive, self._settings, self._clock = archive, settings, clock
        self._file, self.name = AnswerFile(), own_name(settings)
        player = settings.player_key(self.name)
        own = (each for each in self._file.answers if settings.player_key(each.name) == player)
        self.progress = Progress(own)

    @property
    def faults(self) -> list[str]:
        told = self._file.faults[:MOST_FAULTS_TOLD]
        return [fault + " " + _("That line is left out.") for fault in told]

    @property
    def problem(self) -> str | None:
        """Why the latest answer is not on the disk, if it is not."""
        return self._file.problem

    def next_puzzle(self) -> Puzzle:
        """The same until it is answered. It may search, for up to a second or so."""
        progress, today = self.progress, self._clock().date()
        if not progress.last_was_own and (
            own := due_mistake(self._archive, self._settings, progress, today)
        ):
            return own
        return shipped_puzzle(progress.next_entry(), self.name)

    def answer(self, puzzle: Puzzle, move: Move) -> None:
        """It is on the disk before the verdict is shown."""
        answer = Answer(
            name=self.name,
            puzzle=puzzle.id,
            right=puzzle.verdict(move).right,
            move=spell_move(move),
            at=self._clock().replace(microsecond=0),
        )
        self._file.add(answer)
        self.progress.add(answer)
