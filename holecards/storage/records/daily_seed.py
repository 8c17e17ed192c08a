"""A day's seed, which is part of the format, and the way back from a header to its day."""

import re
from contextlib import suppress
from datetime import date, timedelta
from hashlib import sha256

from holecards.game.rules import MAX_SEED


def seed_of(day: date) -> int:
    digest = sha256(f"daily:{day.isoformat()}".encode()).digest()
    return int.from_bytes(digest[:8], "big") % (MAX_SEED + 1)


def day_of(spelling: object, seed: object) -> date | None:
    """Of a date such as 03/12/2026 only the year is believed. The seed tells the rest."""
    if not isinstance(spelling, str):
        return None
    with suppress(ValueError):
        return date.fromisoformat(spelling.strip())
    if not (year := re.search(r"2\d{3}", spelling)):
        return None
    days = (date(int(year[0]), 1, 1) + timedelta(days) for days in range(366))
    return next((day for day in days if seed_of(day) == seed), None)
