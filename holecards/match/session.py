"""What a running match holds open: its bots and its record. The flow says when they act."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from holecards.bots.protocol import Decision, SeatedBot, decision_seed
from holecards.bots.roster import open_bot
from holecards.game.actions import Action, Deal
from holecards.game.events import Event
from holecards.game.timeline import Timeline
from holecards.storage.records.lines import Line, Player, Undo, fault_note
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _


class Recorder(Protocol):
    @property
    def path(self) -> Path | None: ...

    @property
    def problem(self) -> str | None: ...

    def append(self, line: Line) -> None: ...

    def close(self) -> None: ...


class VacantSeatError(UserError):
    """The bot of one seat cannot take it. The message is empty if it was not even tried."""

    def __init__(self, place: int, message: str = "") -> None:
        super().__init__(message)
        self.place = place


class Session:
    def __init__(
        self,
        seats: Sequence[Player],
        timeline: Timeline,
        open_seated: Callable[[str], SeatedBot] = open_bot,
    ) -> None:
        self.seats, self.timeline = tuple(seats), timeline
        self.recorder: Recorder | None = None
        self.faults: Counter[int] = Counter()  # of the bots, by seat
        self._notices: list[str] = []
        self._given_up: set[int] = set()
        self._players: dict[int, SeatedBot] = {}
        try:
            for place, seat in enumerate(seats):
                if seat.bot is not None:
                    self._players[place] = open_seated(seat.bot)
        except BaseException as error:
            self.close()
            if isinstance(error, UserError):
                raise VacantSeatError(place, str(error)) from error
            raise

    @property
    def problem(self) -> str | None:
        """Why the record is not all on the disk, if it is not."""
        return self.recorder.problem if self.recorder else None

    def record_in(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self._notices += filter(None, [recorder.problem])

    def take_notices(self) -> list[str]:
        """What went wrong with a bot or the record since this was last asked."""
        notices, self._notices = self._notices, []
        return notices

    def apply(self, action: Action) -> tuple[Event, ...]:
        """Apply and record the action. An illegal one raises, changing nothing."""
        step = self.timeline.apply(action)
        self.record(action)
        return step.events

    def bot_question(self, seat: int) -> Callable[[], Decision]:
        seed = decision_seed(self.timeline.state.seed, self.timeline.action_count)
        return partial(self._players[seat].decide, self.timeline.seat_view(seat), seed)

    def note_fault(self, decision: Decision) -> None:
        seat = decision.move.seat
        if decision.fault:
            self.record(fault_note(seat, decision.fault.kind))
            self.faults[seat] += 1
            is_news = decision.fault.given_up and seat not in self._given_up
            self._given_up.update([seat] if is_news else [])
            if self.faults[seat] == 1 or is_news:  # otherwise, the seat shows a count
                self._notices.append(f"{self.seats[seat].name}: {decision.fault.message}")

    def actions_since_move_of(self, seat: int) -> int:
        """That move included; 0 if the seat has made none in this round."""
        for count, step in enumerate(reversed(self.timeline.steps), start=1):
            if isinstance(step.action, Deal):
                break
            if step.action.seat == seat:
                return count
        return 0

    def undo(self, count: int) -> None:
        self.timeline.undo(count)
        self.record(Undo(count=count))

    def record(self, line: Line) -> None:
        if self.recorder is None:
            return
        path, problem = self.recorder.path, self.problem
        self.recorder.append(line)
        if self.problem and self.problem != problem:
            self._notices.append(self.problem)
        if self.recorder.path != path:
            notice = _("Another program changed {old}, so the match goes on in {new}.")
            new = printable(self.recorder.path)
            self._notices.append(notice.format(old=printable(path), new=new))

    def close(self) -> None:
        for player in self._players.values():
            player.close()
        if self.recorder:
            self.recorder.close()
