"""One running match: it holds the state, applies actions, and tells its subscribers."""

import secrets
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Protocol, TypeAlias

from holecards.bots.protocol import Decision, Player, decision_seed
from holecards.bots.roster import open_player
from holecards.game.actions import Action, Deal
from holecards.game.events import Event, seen_by
from holecards.game.rules import MAX_SEED, Rules
from holecards.game.timeline import Timeline
from holecards.storage.records.journal import Journal
from holecards.storage.records.lines import Header, Line, Seat, Undo, fault_note

# Called with the events that the subscriber may see; after an undo, with none.
Listener: TypeAlias = Callable[[tuple[Event, ...]], None]


class Recorder(Protocol):
    @property
    def path(self) -> Path | None: ...

    @property
    def problem(self) -> str | None: ...

    def append(self, line: Line) -> None: ...

    def close(self) -> None: ...


def new_header(
    seats: Sequence[Seat], rules: Rules, seed: int | None = None, opener: int | None = None
) -> Header:
    """Without a seed, the cards and the opener are chosen by lot. With one, seat 0 opens."""
    if opener is None:
        opener = secrets.randbelow(len(seats)) if seed is None else 0
    return Header(
        seed=secrets.randbelow(MAX_SEED + 1) if seed is None else seed,
        opener=opener,
        rules=rules,
        seats=tuple(seats),
        started=datetime.now().astimezone().replace(microsecond=0),
    )


class Session:
    def __init__(
        self,
        seats: Sequence[Seat],
        timeline: Timeline,
        recorder: Recorder | None = None,
        open_bot: Callable[[str], Player] = open_player,
    ) -> None:
        """Seat the bots, which raises a `UserError` if one cannot be loaded."""
        self.seats = tuple(seats)
        self.timeline = timeline
        self.recorder = recorder
        self.people = tuple(index for index, seat in enumerate(seats) if seat.bot is None)
        self._listeners: dict[Listener, Callable[[], int | None]] = {}
        self._players: dict[int, Player] = {}
        try:
            for index, seat in enumerate(seats):
                if seat.bot is not None:
                    self._players[index] = open_bot(seat.bot)
        except BaseException:
            self.close()
            raise

    @property
    def bot_to_move(self) -> bool:
        return self.timeline.state.turn in self._players

    @property
    def problem(self) -> str | None:
        """Why the record is not all on the disk, if it is not."""
        return self.recorder.problem if self.recorder else None

    def rematch_header(self) -> Header:
        """The same table again, opened by the next seat. A seeded match has a seeded rematch."""
        first = self.timeline.steps[0].state
        seed = decision_seed(first.seed, place=-1) % (MAX_SEED + 1)
        return new_header(self.seats, first.rules, seed, (first.opener + 1) % len(self.seats))

    def subscribe(self, listener: Listener, seat: Callable[[], int | None] = lambda: None) -> None:
        """`seat` says whose private events the listener may hear at that moment, if anyone's."""
        self._listeners[listener] = seat

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners.pop(listener, None)

    def apply(self, action: Action) -> None:
        """Apply and record the action, then tell of it. An illegal one raises, changing nothing."""
        step = self.timeline.apply(action)
        self.record(action)
        self._publish(step.events)

    def bot_question(self) -> Callable[[], Decision]:
        """The asking of the bot to move. It holds its own view, so any thread may call it."""
        state = self.timeline.state
        assert state.turn is not None
        seed = decision_seed(state.seed, self.timeline.place)
        return partial(self._players[state.turn].decide, self.timeline.seat_view(state.turn), seed)

    def apply_decision(self, decision: Decision) -> None:
        if decision.fault:
            self.record(fault_note(decision.move.seat, decision.fault.kind))
        self.apply(decision.move)

    def undoable(self) -> int:
        """How many actions an undo takes back: a lone person's last move and the answers to it."""
        if len(self.people) != 1 or self.timeline.state.turn is None:
            return 0
        for count, step in enumerate(reversed(self.timeline.steps), start=1):
            if isinstance(step.action, Deal):
                break
            if step.action.seat in self.people:
                return count
        return 0

    def undo(self) -> None:
        if count := self.undoable():
            self.timeline.undo(count)
            self.record(Undo(count=count))
            self._publish(())

    def record(self, line: Line) -> None:
        if self.recorder:
            self.recorder.append(line)

    def close(self) -> None:
        self._listeners.clear()
        for player in self._players.values():
            player.close()
        if self.recorder:
            self.recorder.close()

    def _publish(self, events: tuple[Event, ...]) -> None:
        for listener, seat in tuple(self._listeners.items()):
            listener(seen_by(events, seat()))


def recorded_session(header: Header) -> Session:
    """A new match. The bots come first, so that one that fails to load leaves no record."""
    session = Session(header.seats, header.deal())
    session.recorder = Journal.create(header)
    return session
