"""The course of a match. A front end shows the phase and answers it, and owns only the clock."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeAlias

from holecards.bots.protocol import Decision
from holecards.coach.hint import Hint, hint
from holecards.coach.tracker import Reading, track
from holecards.game.actions import Deal, Move
from holecards.game.cards import Card
from holecards.game.events import Dealt, Event, Took, seen_by
from holecards.game.reducer import reduce
from holecards.game.view import SeatView
from holecards.match.lessons import Lesson
from holecards.match.modes import Aid, Mode
from holecards.match.past_round import PastRound
from holecards.match.scene import Scene, scene_at
from holecards.match.session import Session
from holecards.storage.records.lines import hint_note


class Wait(Enum):
    """What a match waits for, and how a front end answers."""

    DEAL = auto()  # proceed
    BOT = auto()  # bot_question, then answer
    CURTAIN = auto()  # proceed, once the right person has the keyboard
    CHOICE = auto()  # make
    PUT_AWAY = auto()  # proceed, once the person has seen the card that they drew
    REVEAL = auto()  # proceed
    NOTHING = auto()  # it is over; see `Mode.after`


class Phase(NamedTuple):
    wait: Wait
    holder: int | None = None  # whose cards may show, and whose private events are heard
    new_card: Card | None = None  # what the holder drew on their last turn


class Undone(NamedTuple):
    """So many actions were taken back."""

    actions: int


class OutOfPhaseError(Exception):
    """A front end gave a command that does not apply now."""


class DetourError(Exception):
    """The move is legal, but the lesson asks for another."""


Events: TypeAlias = tuple[Event | Undone, ...]
# Called whenever the phase may have changed, with what the holder may hear of the cause.
Listener: TypeAlias = Callable[[Events], None]

_IN_PLAY = (Wait.DEAL, Wait.BOT, Wait.CHOICE, Wait.PUT_AWAY)


class Flow:
    def __init__(self, mode: Mode, session: Session, show_deal: bool = True) -> None:
        self.mode, self.session, self.timeline = mode, session, session.timeline
        people = mode.people
        self._hot_seat = len(people) > 1
        self._lone_person = people[0] if len(people) == 1 else None
        self._listeners: list[Listener] = []
        self.phase = self._phase_now(show_deal)
        self.chosen: Move | None = None  # in a mode of one move

    # What may be seen and done.

    @property
    def aids(self) -> frozenset[Aid]:
        """Those that apply just now."""
        wait, holder, _new_card = self.phase
        coached = holder is not None and not self.timeline.state.rules.hidden_counts
        applies = {
            Aid.HINT: coached and wait is Wait.CHOICE,
            Aid.TRACKER: coached and wait in _IN_PLAY,
            Aid.UNDO: wait in _IN_PLAY and self._undoable() > 0,
            Aid.REVIEW: wait in (Wait.REVEAL, Wait.NOTHING),
        }
        return frozenset(aid for aid in self.mode.aids if applies[aid])

    @property
    def lesson(self) -> Lesson | None:
        return self.mode.script and self.mode.script.lesson_at(self.timeline.action_count)

    @property
    def has_next_round(self) -> bool:
        return self.timeline.state.winner is None and not self.mode.one_round

    def scene(self) -> Scene:
        """The table. How a round ended is not in it: that is for the reveal to tell."""
        timeline, seats = self.timeline, self.mode.seats
        scene = scene_at(
            timeline, timeline.action_count, seats, self.phase.holder, tell_result=False
        )
        return scene._replace(faults=self.session.faults)

    def view(self) -> SeatView:
        """The holder's, for choosing a move. To show anything, use `scene`."""
        if self.phase.holder is None:
            raise OutOfPhaseError(self.phase)
        return self.timeline.seat_view(self.phase.holder)

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        self._listeners.clear()
        self.session.close()

    # Commands. A question holds its own view, so any thread may ask it.

    def proceed(self) -> None:
        self._require(Wait.DEAL, Wait.CURTAIN, Wait.PUT_AWAY, Wait.REVEAL)
        if self.phase.wait is Wait.CURTAIN:
            self._enter(Phase(Wait.CHOICE, self.timeline.state.turn))
        elif self.phase.wait is not Wait.REVEAL:
            self._enter(self._phase_now())
        elif self.has_next_round:
            self._follow(self.session.apply(Deal()))
        else:
            self._enter(Phase(Wait.NOTHING, self._lone_person))

    def make(self, move: Move) -> None:
        """Raises `IllegalActionError` or `DetourError`, changing nothing."""
        self._require(Wait.CHOICE)
        if self.lesson and move in self.view().legal and not self.lesson.is_met_by(move):
            raise DetourError
        if self.mode.one_move:
            reduce(self.timeline.state, move)  # refuses an illegal one
            self.chosen = move
            self._enter(Phase(Wait.NOTHING, self._lone_person))
        else:
            self._follow(self.session.apply(move))

    def bot_question(self) -> Callable[[], Decision]:
        self._require(Wait.BOT)
        assert self.timeline.state.turn is not None
        return self.session.bot_question(self.timeline.state.turn)

    def answer(self, decision: Decision) -> None:
        self._require(Wait.BOT)
        self.session.note_fault(decision)
        self._follow(self.session.apply(decision.move), self.phase.new_card)

    def undo(self) -> None:
        """Take back the person's last move, and the answers to it."""
        self._require(Aid.UNDO)
        count = self._undoable()
        self.session.undo(count)
        self._enter(self._phase_now(), (Undone(count),))

    def hint_question(self) -> Callable[[], Hint]:
        self._require(Aid.HINT)
        view = self.view()
        self.session.record(hint_note(view.seat))
        return partial(hint, view, self.mode.names)

    def tracker_question(self) -> Callable[[], tuple[Reading, ...]]:
        self._require(Aid.TRACKER)
        return partial(track, self.view(), self.mode.names)

    def past_round(self) -> PastRound:
        self._require(Aid.REVIEW)
        seats = self.mode.seats
        whose = self.mode.people or tuple(range(len(seats)))
        return PastRound(seats, self.timeline.until(self.timeline.action_count), whose)

    def _require(self, *any_of: Wait | Aid) -> None:
        if self.phase.wait not in any_of and not self.aids.intersection(any_of):
            raise OutOfPhaseError(self.phase)

    def _undoable(self) -> int:
        person = self._lone_person
        return 0 if person is None else self.session.actions_since_move_of(person)

    def _phase_now(self, just_dealt: bool = False) -> Phase:
        turn = self.timeline.state.turn
        if turn is None:
            wait = Wait.REVEAL
        elif just_dealt:
            wait = Wait.DEAL
        elif self.mode.seats[turn].bot is not None:
            wait = Wait.BOT
        else:
            wait = Wait.CURTAIN if self._hot_seat else Wait.CHOICE
        return Phase(wait, self._lone_person)

    def _follow(self, events: tuple[Event, ...], new_card: Card | None = None) -> None:
        phase = self._phase_now(just_dealt=isinstance(events[0], Dealt))
        for event in seen_by(events, self.phase.holder):
            if isinstance(event, Took):
                new_card = event.card
                if self._hot_seat and phase.wait is not Wait.REVEAL:
                    phase = Phase(Wait.PUT_AWAY, event.seat)
        if phase.holder is not None:
            phase = phase._replace(new_card=new_card)
        self._enter(phase, seen_by(events, phase.holder))

    def _enter(self, phase: Phase, news: Events = ()) -> None:
        self.phase = phase
        for listener in tuple(self._listeners):
            listener(news)
