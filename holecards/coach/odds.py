"""From the share of playouts won to a chance that holds at a real table.

In a playout everyone follows the same rules of thumb, so playouts are surer than they should be.
Each kind of estimate is therefore drawn a little towards an even share. The calibration benchmark
prints the doubts that fit best.
"""

SEAT_DOUBT = 0.07
PUBLIC_DOUBT = 0.05
XRAY_DOUBT = 0.03


def tempered(share: float, seats: int, doubt: float) -> float:
    return (1 - doubt) * share + doubt / seats
