"""What both front ends say of the daily deal."""

from datetime import date

from holecards.career.daily.diary import Diary, Status
from holecards.words.i18n import N_, _, ngettext, pgettext

MARKS = {Status.OPEN: "·", Status.BEGUN: "▸", Status.WON: "★", Status.LOST: "●", Status.LATE: "+"}
_STATUS = {
    Status.OPEN: N_("not played"),
    Status.BEGUN: N_("begun"),
    Status.WON: N_("won"),
    Status.LOST: N_("lost"),
    Status.LATE: N_("played late"),
}


def day_name(diary: Diary, day: date) -> str:
    return _("Today") if day == diary.today else day.isoformat()


def status(diary: Diary, day: date) -> str:
    result = diary.result(day)
    return _(_STATUS[diary.status(day)]) + (
        f", {'–'.join(map(str, result.scores))}" if result else ""
    )


def streak(diary: Diary) -> str:
    words = ngettext("Streak: {count} day", "Streak: {count} days", diary.streak)
    return words.format(count=diary.streak)


def at_a_glance(diary: Diary) -> str:
    """Whether today's is done, and the streak."""
    done = (
        pgettext("today's deal", "done")
        if diary.result(diary.today)
        else pgettext("today's deal", "open")
    )
    days = _("streak {count}").format(count=diary.streak)
    return f"{done}, {days}" if diary.streak else done


def fortnight(diary: Diary) -> str:
    return " ".join(MARKS[diary.status(day)] for day in diary.recent_days())


def terms(diary: Diary, day: date) -> str:
    if diary.status(day) is Status.BEGUN:
        return _("Your match goes on where you left it.")
    if day == diary.today and not diary.matches(day):
        return _("The same cards for everyone. One try, with no hint or undo.")
    return _("For practice: no streak, and no rating.")
