"""From the share of playouts won to a chance that holds at a real table.

In a playout everyone follows the same rules of thumb, so playouts are surer than they should be.
Each kind of estimate is therefore drawn a little towards an even share. The calibration benchmark
measures the outcome.
"""

from collections.abc import Sequence

SEAT_DOUBT = 0.07
PUBLIC_DOUBT = 0.05
XRAY_DOUBT = 0.1  # for each rival, and in proportion to how open the round still is


def tempered(share: float, seats: int, doubt: float) -> float:
    return (1 - doubt) * share + doubt / seats


def xray_doubt(shares: Sequence[float]) -> float:
    """With open hands, what is left in doubt is mostly the players' choices."""
    return XRAY_DOUBT * (len(shares) - 1) * (1 - max(shares))
