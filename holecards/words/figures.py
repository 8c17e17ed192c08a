"""Figures as a player reads them."""


def percent(share: float) -> str:
    """Only a certainty rounds to 0% or 100%."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.01), 0.99):.0%}"
