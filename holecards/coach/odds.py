"""From the share of playouts won to a chance that holds at a real table.

In a playout everyone follows the same rules of thumb, so playouts are surer than they should be.
Each kind of estimate is therefore drawn a little towards an even share. The calibration benchmark
measures the outcome.
"""

from collections.abc import Sequence

SEAT_DOUBT = 0.07
PUBLIC_DOUBT = 0.05
XRAY_DOUBT = 0.07  # for each rival, and in proportion to how open the round still is

# The tracker's chances far above a seat's average rest on habits, which real players often break.
HIGH_CHANCE, HIGH_TIMES_AVERAGE, HIGH_DOUBT = 0.25, 1.5, 0.5


def tempered_holding(chance: float, average: float) -> float:
    excess = chance - max(HIGH_CHANCE, HIGH_TIMES_AVERAGE * average)
    return chance - HIGH_DOUBT * max(0, excess)


def tempered(share: float, seats: int, doubt: float) -> float:
    return (1 - doubt) * share + doubt / seats


def xray_doubt(shares: Sequence[float]) -> float:
    """With open hands, what is left in doubt is mostly the players' choices."""
    return XRAY_DOUBT * (len(shares) - 1) * (1 - max(shares))
