"""Setting a day's table up."""

from datetime import date

from holecards.bots.naming import name_for_bot
from holecards.career.daily.diary import PLAYER, Diary
from holecards.game.rules import Rules
from holecards.match.flow import Flow
from holecards.match.tables import Resumption, new_header, new_match
from holecards.storage.records.daily_seed import seed_of
from holecards.storage.records.lines import Header, Seat
from holecards.words.errors import UserError
from holecards.words.i18n import _

# Everyone's deal must be the same, whatever their version of the game: none of this may change.
OPPONENT, TARGET = "normal", 15


def check_day(diary: Diary, day: date) -> None:
    """A day that was begun in another time zone is never refused."""
    if day > diary.today and not diary.matches(day):
        sentence = _("The deal of {date} is not out yet. Today is {today}.")
        raise UserError(sentence.format(date=day.isoformat(), today=diary.today.isoformat()))


def open_daily(diary: Diary, day: date) -> Flow | Resumption:
    """The day's unfinished match, or else a new one."""
    check_day(diary, day)
    for match in diary.matches(day):
        if match.can_continue:
            return Resumption(match.path)
    return new_match(daily_header(diary, day))


def daily_header(diary: Diary, day: date) -> Header:
    seats = Seat(name=diary.name), Seat(name=name_for_bot(OPPONENT, [diary.name]), bot=OPPONENT)
    header = new_header(seats, Rules(target=TARGET), seed_of(day), opener=PLAYER)
    practice = day != diary.today or bool(diary.matches(day))
    started = diary.now.replace(microsecond=0)
    return header.model_copy(update={"daily": day, "practice": practice, "started": started})
