"""The daily deal: the same cards for everyone on a date, a player's streak, and a line to share."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from enum import Enum, auto
from math import fsum
from typing import NamedTuple

from holecards.coach.assessment import INACCURACY_COST, MISTAKE_COST
from holecards.coach.performance import Performance, Progress, graded, unforced_moves
from holecards.game.rules import Rules
from holecards.game.timeline import Timeline
from holecards.match.flow import Flow
from holecards.match.lineups import name_for_bot, own_name
from holecards.match.tables import Resumption, new_header, new_match
from holecards.storage.index.archive import Archive
from holecards.storage.index.summary import MatchSummary
from holecards.storage.records.lines import Header, Player, seed_of
from holecards.storage.records.record import read_record
from holecards.storage.settings.preferences import Settings
from holecards.words.ascii import in_ascii
from holecards.words.errors import UserError
from holecards.words.i18n import N_, _, ascii_only, ngettext, pgettext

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


class DailyHistory:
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


# Everyone's deal must be the same, whatever their version of the game: none of this may change.
OPPONENT, TARGET = "normal", 15


def check_day(diary: DailyHistory, day: date) -> None:
    """A day that was begun in another time zone is never refused."""
    if day > diary.today and not diary.matches(day):
        sentence = _("The deal of {date} is not out yet. Today is {today}.")
        raise UserError(sentence.format(date=day.isoformat(), today=diary.today.isoformat()))


def open_daily(diary: DailyHistory, day: date) -> Flow | Resumption:
    """The day's unfinished match, or else a new one."""
    check_day(diary, day)
    for match in diary.matches(day):
        if match.can_continue:
            return Resumption(match.path)
    return new_match(daily_header(diary, day))


def daily_header(diary: DailyHistory, day: date) -> Header:
    seats = Player(name=diary.name), Player(name=name_for_bot(OPPONENT, [diary.name]), bot=OPPONENT)
    header = new_header(seats, Rules(target=TARGET), seed_of(day), opener=PLAYER)
    practice = day != diary.today or bool(diary.matches(day))
    started = diary.now.replace(microsecond=0)
    return header.model_copy(update={"daily": day, "practice": practice, "started": started})


class Square(Enum):
    """How well a round was played; in colour, and in ASCII."""

    WELL = "🟩+"
    FAIRLY = "🟨~"
    BADLY = "🟥-"
    NO_CHOICE = "⬜."

    @classmethod
    def of(cls, costs: list[float]) -> "Square":
        if not costs:
            return cls.NO_CHOICE
        if fsum(costs) < INACCURACY_COST:
            return cls.WELL
        return cls.FAIRLY if fsum(costs) < MISTAKE_COST else cls.BADLY


class Share(NamedTuple):
    day: date
    squares: tuple[Square, ...]
    scores: tuple[int, ...]
    accuracy: float | None
    streak: int | None  # None for practice

    @property
    def opening(self) -> str:
        return f"Hole Cards {self.day.isoformat()}"

    @property
    def figures(self) -> str:
        parts = ["-".join(map(str, self.scores))]
        if self.accuracy is not None:
            parts.append(_("accuracy {percent}%").format(percent=round(self.accuracy)))
        practice = self.streak is None
        parts.append(_("practice") if practice else _("streak {count}").format(count=self.streak))
        return ", ".join(parts)

    def line(self, plain: bool = False) -> str:
        if plain or ascii_only():
            marks = "".join(square.value[1] for square in self.squares)
            return in_ascii(f"{self.opening} [{marks}] {self.figures}")
        return f"{self.opening} {''.join(s.value[0] for s in self.squares)} {self.figures}"


def share_of(
    timeline: Timeline, day: date, streak: int | None, progress: Progress | None = None
) -> Share:
    choices = graded(unforced_moves(timeline, [PLAYER]), progress)
    rounds = range(1, timeline.state.round + 1)
    squares = (Square.of([c.cost for c in choices if c.turn.view.round == n]) for n in rounds)
    accuracy = Performance.of(choices, len(rounds)).accuracy
    return Share(day, tuple(squares), timeline.state.scores, accuracy, streak)


def share_of_day(diary: DailyHistory, day: date, progress: Progress | None = None) -> Share:
    """Of the match that counts or, failing that, of the first that was finished."""
    match = diary.result(day)
    if match is None:
        sentence = _("The deal of {date} is not finished, so there is no result to share.")
        raise UserError(sentence.format(date=day.isoformat()))
    timeline = read_record(match.path, allow_cut_off=True).timeline
    return share_of(timeline, day, None if match.practice else diary.streak_on(day), progress)


MARKS = {Status.OPEN: "·", Status.BEGUN: "▸", Status.WON: "★", Status.LOST: "●", Status.LATE: "+"}
_STATUS_WORDS = {
    Status.OPEN: N_("not played"),
    Status.BEGUN: N_("begun"),
    Status.WON: N_("won"),
    Status.LOST: N_("lost"),
    Status.LATE: N_("played late"),
}


def day_name(diary: DailyHistory, day: date) -> str:
    return _("Today") if day == diary.today else day.isoformat()


def day_status(diary: DailyHistory, day: date) -> str:
    result = diary.result(day)
    return _(_STATUS_WORDS[diary.status(day)]) + (
        f", {'–'.join(map(str, result.scores))}" if result else ""
    )


def streak_label(diary: DailyHistory) -> str:
    words = ngettext("Streak: {count} day", "Streak: {count} days", diary.streak)
    return words.format(count=diary.streak)


def at_a_glance(diary: DailyHistory) -> str:
    """Whether today's is done, and the streak."""
    done = (
        pgettext("today's deal", "done")
        if diary.result(diary.today)
        else pgettext("today's deal", "open")
    )
    days = _("streak {count}").format(count=diary.streak)
    return f"{done}, {days}" if diary.streak else done


def fortnight(diary: DailyHistory) -> str:
    return " ".join(MARKS[diary.status(day)] for day in diary.recent_days())


def day_terms(diary: DailyHistory, day: date) -> str:
    if diary.status(day) is Status.BEGUN:
        return _("Your match goes on where you left it.")
    if day == diary.today and not diary.matches(day):
        return _("The same cards for everyone. One try, with no hint or undo.")
    return _("For practice: no streak, and no rating.")
