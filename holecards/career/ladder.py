"""A player's way up the ladder, worked out from the past matches alone."""

from collections.abc import Sequence
from typing import NamedTuple

from holecards.bots.ladder.rungs import RUNGS, Rung
from holecards.bots.naming import name_for_bot
from holecards.game.rules import Rules, preset
from holecards.match.flow import Flow
from holecards.match.tables import Resumption, new_header, new_match
from holecards.storage.index.archive import MatchSummary, list_matches
from holecards.storage.records.lines import Seat
from holecards.storage.settings.store import Settings


class Step(NamedTuple):
    rung: Rung
    won: int
    lost: int


class Climb(NamedTuple):
    """The eight rungs under one set of rules."""

    expert: bool
    steps: tuple[Step, ...]

    @property
    def beaten(self) -> int:
        """Up to the highest win, so that deleting an old record takes no later rung away."""
        return max((step.rung.number for step in self.steps if step.won), default=0)

    @property
    def topped(self) -> bool:
        return self.beaten == len(RUNGS)

    @property
    def next_rung(self) -> int:
        return min(self.beaten + 1, len(RUNGS))


class Ladder(NamedTuple):
    rated: Climb
    expert: Climb  # open once the other is topped
    unfinished: MatchSummary | None

    @property
    def current(self) -> Climb:
        """Where going on leads."""
        if self.unfinished:
            return self.climb(is_expert(self.unfinished))
        return self.climb(self.rated.topped and not self.expert.topped)

    @property
    def next_rung(self) -> int:
        return (self.unfinished and self.unfinished.ladder) or self.current.next_rung

    def climb(self, expert: bool) -> Climb:
        return self.expert if expert else self.rated

    def allows(self, rung: int, expert: bool) -> bool:
        if self.unfinished:
            return (rung, expert) == (self.next_rung, self.current.expert)
        return 1 <= rung <= self.climb(expert).next_rung and (self.rated.topped or not expert)


def ladder_rules(expert: bool) -> Rules:
    return preset("expert" if expert else "match", seats=2)


def is_expert(match: MatchSummary) -> bool:
    return match.rules == ladder_rules(expert=True)


def is_unaided_duel(match: MatchSummary, bot: str) -> bool:
    """A header alone proves nothing: an earlier release resumes any record with every aid."""
    bots = [seat.bot for seat in match.seats]
    return bots in ([None, bot], [bot, None]) and not (match.hinted or match.undone)


def is_on_ladder(match: MatchSummary) -> bool:
    return (
        match.ladder is not None
        and is_unaided_duel(match, RUNGS[match.ladder - 1].label)
        and (match.rules == ladder_rules(expert=False) or is_expert(match))
    )


def ladder_of(played: Sequence[MatchSummary], name: str, settings: Settings) -> Ladder:
    """`played` is newest first."""
    own = [m for m in played if is_on_ladder(m) and settings.seat_of(name, m.seats) is not None]

    def climb(expert: bool) -> Climb:
        results = [
            (match.ladder, match.seats[match.winner].bot is None)
            for match in own
            if match.winner is not None and is_expert(match) == expert
        ]
        steps = (
            Step(rung, results.count((rung.number, True)), results.count((rung.number, False)))
            for rung in RUNGS
        )
        return Climb(expert, tuple(steps))

    return Ladder(climb(False), climb(True), next((m for m in own if m.can_continue), None))


def ladder_match(
    name: str, settings: Settings, wish: tuple[int, bool] | None = None
) -> Flow | Resumption:
    """The unfinished match, or else a new one: on the wished (rung, expert) if that is open."""
    ladder = ladder_of(list_matches().played, name, settings)
    if ladder.unfinished:
        return Resumption(ladder.unfinished.path)
    number, expert = (
        wish if wish and ladder.allows(*wish) else (ladder.next_rung, ladder.current.expert)
    )
    label = RUNGS[number - 1].label
    seats = Seat(name=name), Seat(name=name_for_bot(label, [name], on_ladder=True), bot=label)
    return new_match(new_header(seats, ladder_rules(expert)).model_copy(update={"ladder": number}))


def match_after(flow: Flow, settings: Settings) -> Flow | Resumption:
    """After a win the ladder goes on; after a loss the same opponent sits down again."""
    state, [person] = flow.timeline.state, flow.mode.people
    again = (flow.mode.rung or 1, state.rules == ladder_rules(expert=True))
    return ladder_match(
        flow.mode.names[person], settings, None if state.winner == person else again
    )
