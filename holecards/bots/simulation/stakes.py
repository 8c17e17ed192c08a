"""The scale that the network judges on, so that one network serves every score and target."""

from typing import NamedTuple

from holecards.bots.simulation.equity import round_value
from holecards.bots.simulation.playout import Table

USUAL_WIN = 5


class Stakes(NamedTuple):
    """A usual win for the seat is +1, and a usual win for its leading rival is -1."""

    middle: float
    unit: float

    @classmethod
    def of(cls, table: Table, seat: int) -> "Stakes":
        seats = range(len(table.scores))
        rival = max((other for other in seats if other != seat), key=table.scores.__getitem__)
        won, lost = (
            value_for(table, seat, [USUAL_WIN * (other == winner) for other in seats])
            for winner in (seat, rival)
        )
        return cls((won + lost) / 2, (won - lost) / 2)

    def to_value(self, judgement: float) -> float:
        return self.middle + self.unit * judgement

    def to_judgement(self, value: float) -> float:
        return (value - self.middle) / self.unit


def value_for(table: Table, seat: int, points: list[int]) -> float:
    return round_value(points, table.scores, seat, table.rules.target, table.opener)
