"""How far a win rate can be trusted."""

from collections.abc import Mapping
from math import fsum, sqrt
from typing import NamedTuple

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
