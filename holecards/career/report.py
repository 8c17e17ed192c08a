"""The match report: how each person played, as far as this match alone tells."""

from math import fsum, sqrt
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from holecards.bots.simulation.equity import net_points
from holecards.career.scale import usual_cost
from holecards.coach.performance import (
    Choice,
    Performance,
    Progress,
    finished_rounds,
    free_turns,
    graded,
)
from holecards.game.timeline import Timeline
from holecards.match.flow import Flow
from holecards.match.past_round import PastRound
from holecards.match.tables import second_try
from holecards.storage.records.lines import Seat
from holecards.storage.records.record import Record

COSTLIEST = 3
ROUND_SPREAD = 5.0  # how many points a round's result usually lies from an even one


class PlayedMatch(NamedTuple):
    """A match to report on. A round that is still being played is left out, to spoil nothing."""

    seats: tuple[Seat, ...]
    timeline: Timeline
    path: Path | None = None
    just_played: bool = False

    @classmethod
    def of_flow(cls, flow: Flow) -> "PlayedMatch":
        path = flow.session.recorder.path if flow.session.recorder else None
        return cls(flow.mode.seats, finished_rounds(flow.timeline), path, just_played=True)

    @classmethod
    def of_record(cls, record: Record) -> "PlayedMatch":
        return cls(record.seats, finished_rounds(record.timeline), record.path)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(place for place, seat in enumerate(self.seats) if seat.bot is None)

    @property
    def whose(self) -> tuple[int, ...]:
        """The people or, at a table of bots, everyone."""
        return self.people or tuple(range(len(self.seats)))

    def round_of(self, choice: Choice) -> PastRound:
        steps, place = self.timeline.steps, choice.turn.place
        end = next(later for later in range(place, len(steps)) if steps[later].state.turn is None)
        whose = sorted(self.whose, key=lambda seat: seat != choice.turn.view.seat)
        return PastRound(self.seats, self.timeline.until(end), tuple(whose))

    def try_again(self, choice: Choice) -> Flow:
        return second_try(self.round_of(choice), choice.turn.view.seat, choice.turn.place)


class SeatReport(NamedTuple):
    seat: int
    name: str
    choices: tuple[Choice, ...]
    rounds: tuple[Performance, ...]
    knocks: int
    knocks_missed: int
    luck: float  # in standard deviations: above 0, the cards were kind

    @property
    def performance(self) -> Performance:
        return Performance.of(self.choices, len(self.rounds))

    @property
    def costliest(self) -> list[Choice]:
        costly = [choice for choice in self.choices if choice.cost]
        return sorted(costly, key=lambda choice: -choice.cost)[:COSTLIEST]


def match_report(match: PlayedMatch, progress: Progress | None = None) -> tuple[SeatReport, ...]:
    """One for each of `match.whose`. Slow only for moves that are not graded yet."""
    choices = graded(free_turns(match.timeline, match.whose), progress)
    by_seat = {seat: [c for c in choices if c.turn.view.seat == seat] for seat in match.whose}
    results = match.timeline.state.results
    costs = [
        fsum(choice.cost for choice in by_seat[place])
        if place in by_seat
        else usual_cost(seat.bot or "") * len(results)
        for place, seat in enumerate(match.seats)
    ]

    def luck(seat: int) -> float:
        """The result, without what the seat gave away and what the others gave it."""
        result = fsum(net_points(each.points, seat) for each in results)
        gifts = fmean(costs[:seat] + costs[seat + 1 :])
        return (result + costs[seat] - gifts) / (ROUND_SPREAD * sqrt(max(1, len(results))))

    return tuple(
        SeatReport(
            seat=seat,
            name=match.seats[seat].name,
            choices=tuple(own),
            rounds=tuple(
                Performance.of([choice for choice in own if choice.turn.view.round == number], 1)
                for number in range(1, len(results) + 1)
            ),
            knocks=sum(result.knocker == seat for result in results),
            knocks_missed=sum(result.knocker == seat and result.missed for result in results),
            luck=luck(seat),
        )
        for seat, own in by_seat.items()
    )
