"""The arena's running figures. They take fixed room, and no order of arrival changes them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from typing import NamedTuple

from holecards.arena.plan import Plan
from holecards.arena.table import MatchOutcome
from holecards.bots.protocol import Fault

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


class Share(NamedTuple):
    """What a bot made of one deal."""

    wins: int
    matches: int


def win_interval(deals: Mapping[Share, int], seats: int) -> tuple[float, float]:
    """The 95% interval of a win rate, from how many deals ended in each share.

    Matches on the same cards are not independent, so the spread is taken between deals. As in
    Agresti and Coull's interval, about two deals won outright and two lost are added: a small or
    unanimous sample would otherwise look certain.
    """
    imagined = [(Share(0, seats), _Z**2 / 2), (Share(seats, seats), _Z**2 / 2)]
    counted = [*deals.items(), *imagined]
    matches = fsum(count * share.matches for share, count in counted)
    centre = fsum(count * share.wins for share, count in counted) / matches
    squares = fsum(count * (share.wins - centre * share.matches) ** 2 for share, count in counted)
    margin = _Z * sqrt(squares) / matches
    return max(0.0, centre - margin), min(1.0, centre + margin)


@dataclass
class BotTotals:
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


class ArenaTotals:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.standings = [BotTotals(label, len(plan.labels)) for label in plan.labels]
        self.matches = 0
        self.abandoned = 0

    def add_deal(self, outcomes: Sequence[MatchOutcome]) -> None:
        winners = [outcome.winner for outcome in outcomes]
        self.matches += len(winners)
        self.abandoned += winners.count(None)
        for bot, standing in enumerate(self.standings):
            standing.deals[Share(winners.count(bot), len(winners))] += 1
        for outcome in outcomes:
            for bot, fault in outcome.faults:
                self.standings[bot].add_fault(outcome.number, fault)
