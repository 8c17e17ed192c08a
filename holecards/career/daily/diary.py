"""A player's daily deals, worked out from the past matches alone."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from enum import Enum, auto

from holecards.match.lineups import own_name
from holecards.storage.index.archive import Archive, MatchSummary
from holecards.storage.settings.preferences import Settings

DAY = timedelta(days=1)
DAYS_SHOWN = 14
PLAYER = 0  # the seat


class Status(Enum):
    OPEN = auto()
    BEGUN = auto()
    WON = auto()
    LOST = auto()
    LATE = auto()  # finished, but only as practice


def local_now() -> datetime:
    return datetime.now().astimezone()


class Diary:
    def __init__(self, archive: Archive, settings: Settings, now: datetime | None = None) -> None:
        self.name, self.now = own_name(settings), now or local_now()
        self._matches: dict[date, list[MatchSummary]] = defaultdict(list)
        for match in reversed(archive.played):
            if match.daily and settings.seat_of(self.name, match.seats) == PLAYER:
                self._matches[match.daily].append(match)

    @property
    def today(self) -> date:
        return self.now.date()

    def matches(self, day: date) -> list[MatchSummary]:
        """The one that counts first, then the oldest."""
        return sorted(self._matches.get(day, ()), key=lambda match: match.practice)

    def result(self, day: date) -> MatchSummary | None:
        return next((match for match in self.matches(day) if match.winner is not None), None)

    def status(self, day: date) -> Status:
        if counted := self._counted(day):
            return Status.WON if counted.winner == PLAYER else Status.LOST
        if self.result(day):
            return Status.LATE
        return Status.BEGUN if self.matches(day) else Status.OPEN

    def recent_days(self) -> list[date]:
        """Oldest first. After a journey east to west, the last may lie beyond today."""
        last = self._latest_day()
        return [last - DAY * back for back in reversed(range(DAYS_SHOWN))]

    @property
    def streak(self) -> int:
        """A deal that is still open today has not broken it yet."""
        last = self._latest_day()
        for day in (last, last - DAY):
            if self._counted(day):
                return self.streak_on(day)
        return self.streak_on(last - 2 * DAY) if self._flew_over(last - DAY, self.now) else 0

    def streak_on(self, day: date) -> int:
        """The days in a row, up to this one, whose deal was begun in time and finished."""
        streak = 0
        while match := self._counted(day):
            streak += 1
            if day <= date.min + 2 * DAY:
                break
            day -= DAY
            if not self._counted(day) and self._flew_over(day, match.started):
                day -= DAY
        return streak

    def _counted(self, day: date) -> MatchSummary | None:
        first = next(iter(self.matches(day)), None)
        return first if first and not first.practice and first.winner is not None else None

    def _latest_day(self) -> date:
        ahead = (self.today + DAY * days for days in (2, 1))  # time zones span 26 hours
        return next((day for day in ahead if day in self._matches), self.today)

    def _flew_over(self, day: date, moment: datetime) -> bool:
        """Whether that date is over only because the time zone changed since the day before."""
        before = self._counted(day - DAY)
        return before is not None and moment.astimezone(before.started.tzinfo).date() <= day
