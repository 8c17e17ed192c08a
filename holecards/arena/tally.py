"""The arena's running figures. They take fixed room, and no order of arrival changes them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from holecards.arena.interval import Share, win_interval
from holecards.arena.plan import Plan
from holecards.arena.table import Outcome
from holecards.bots.protocol import Fault


@dataclass
class Standing:
    """One bot's figures."""

    label: str
    seats: int
    deals: Counter[Share] = field(default_factory=Counter)
    faults: int = 0
    first_fault: tuple[int, str] | None = None  # the match's number, and the message
    given_up: str | None = None  # the message, if it was

    @property
    def wins(self) -> int:
        return sum(share.wins * count for share, count in self.deals.items())

    @property
    def win_rate(self) -> float:
        matches = sum(share.matches * count for share, count in self.deals.items())
        return self.wins / matches if matches else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return win_interval(self.deals, self.seats)

    def add_fault(self, match: int, fault: Fault) -> None:
        self.faults += 1
        if self.first_fault is None or match < self.first_fault[0]:
            self.first_fault = (match, fault.message)
        if fault.given_up:
            self.given_up = fault.message


class Tally:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.standings = [Standing(label, len(plan.labels)) for label in plan.labels]
        self.matches = 0
        self.abandoned = 0

    def add_deal(self, outcomes: Sequence[Outcome]) -> None:
        winners = [outcome.winner for outcome in outcomes]
        self.matches += len(winners)
        self.abandoned += winners.count(None)
        for bot, standing in enumerate(self.standings):
            standing.deals[Share(winners.count(bot), len(winners))] += 1
        for outcome in outcomes:
            for bot, fault in outcome.faults:
                self.standings[bot].add_fault(outcome.number, fault)
