"""A puzzle as it is set: the table for answering it, the verdict, and the rest of its round."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from holecards.career.puzzles.solution import Solution, same_move, tempting_move
from holecards.coach.comparing import compare
from holecards.coach.outcomes import Outcome
from holecards.coach.themes import Theme
from holecards.coach.verdict import Verdict
from holecards.game.actions import Deal, Move
from holecards.game.timeline import Timeline
from holecards.game.view import SeatView
from holecards.match.modes import Aid, Sequel
from holecards.match.playback import PlayedMatch
from holecards.match.scene import Scene, scene_at
from holecards.match.seat import Seat, local_seat
from holecards.match.table import Table
from holecards.match.tables import second_try_mode
from holecards.storage.records.lines import Player
from holecards.words.i18n import N_, _


class Puzzle(NamedTuple):
    id: str
    seats: tuple[Player, ...]
    timeline: Timeline  # up to the move in question
    solution: Solution
    level: int | None = None  # of a shipped puzzle
    mistake: tuple[date, Move] | None = None  # of a player's own: when they made it, and which

    @property
    def view(self) -> SeatView:
        return self.timeline.seat_view(self.solution[0].move.seat)

    def question(self, answered: Callable[[Move], Sequel]) -> Seat:
        """A seat at which one move is asked for."""

        def after(match: PlayedMatch) -> Sequel:
            move = match.timeline.steps[-1].action
            assert not isinstance(move, Deal)
            return answered(move)

        mode = second_try_mode(self.seats, self.view.seat)._replace(
            after=after,
            aids=frozenset({Aid.TRACKER}),
            heading=N_("A mistake of your own") if self.mistake else N_("Puzzle"),
            task=N_("Find the best move."),
        )
        return local_seat(Table(mode, self.timeline))

    def rest_of_the_round(self) -> Seat:
        """It goes on with the best move, which an undo takes back."""
        timeline = self.timeline.until(self.timeline.action_count)
        timeline.apply(self.solution[0].move)
        return local_seat(Table(second_try_mode(self.seats, self.view.seat), timeline))

    def scene(self) -> Scene:
        return scene_at(self.timeline, self.timeline.action_count, self.seats, self.view.seat)

    @property
    def tempting(self) -> Outcome:
        return tempting_move(self.view, self.solution, self.mistake[1] if self.mistake else None)

    @property
    def theme(self) -> Theme | None:
        return compare(self.view, self.solution[0], self.tempting).theme

    def verdict(self, move: Move) -> Verdict:
        best, answer, tempting = self.solution[0], self._outcome(move), self.tempting
        reason = compare(self.view, best, tempting if answer == best else answer)
        is_own, names = self.mistake is not None, self.scene().names
        return Verdict(best, answer, tempting, is_own, self.theme, reason, names, answer == best)

    def _outcome(self, move: Move) -> Outcome:
        return next(outcome for outcome in self.solution if same_move(outcome.move, move))


def puzzle_title(puzzle: Puzzle) -> str:
    if puzzle.mistake:
        return _("Your own move of {date}").format(date=puzzle.mistake[0].isoformat())
    return _("Puzzle, level {level}").format(level=puzzle.level)


def comes_back(puzzle: Puzzle, verdict: Verdict) -> str:
    if not puzzle.mistake:
        return ""
    return _("That mistake is mended.") if verdict.right else _("It will come back in a few days.")
