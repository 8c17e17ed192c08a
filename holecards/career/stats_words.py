"""The statistics in words, for the command and the screen alike. All of it is plain text."""

from collections.abc import Sequence

from holecards.career.statistics import OpponentStats, PersonStats, Tally
from holecards.words.bots import bot_title
from holecards.words.errors import printable
from holecards.words.i18n import _, ngettext

WON_MARK, LOST_MARK = "█", "▁"
NOTHING = "–"
_LONGEST_NAME = 24


def no_statistics() -> str:
    return _("No statistics yet: finish a round, and it will count here.")


def headings() -> tuple[str, ...]:
    return _("Against"), _("Matches won"), _("Rounds won"), _("Knocks"), _("Missed")


def rows(person: PersonStats) -> list[tuple[str, ...]]:
    """The cells under `headings`: the total, then each opponent, with undone matches apart."""
    groups: list[tuple[str, PersonStats | OpponentStats]] = [(_("Everyone"), person)]
    groups += [(opponent_name(opponent), opponent) for opponent in person.opponents]
    table = []
    for label, stats in groups:
        table.append((label, *tally_cells(stats.clean)))
        if stats.with_undo.rounds:
            table.append((_("(with undo)"), *tally_cells(stats.with_undo)))
    return table


def tally_cells(tally: Tally) -> tuple[str, ...]:
    return (
        _share(tally.matches_won, tally.matches),
        _share(tally.rounds_won, tally.rounds),
        str(tally.knocks),
        str(tally.knocks_missed),
    )


def person_name(person: PersonStats) -> str:
    return printable(person.name, _LONGEST_NAME)


def opponent_name(opponent: OpponentStats) -> str:
    name = printable(opponent.name, _LONGEST_NAME)
    if not opponent.is_bot:
        return name
    # A file's path stays, since two files may each hold a class of the same name.
    return _("{bot} bot").format(bot=name if ":" in opponent.name else bot_title(name))


def form_chart(form: Sequence[bool]) -> str:
    return "".join(WON_MARK if won else LOST_MARK for won in form)


def form_lines(person: PersonStats) -> list[str]:
    """The chart of form and the streaks; nothing before a first match without an undo."""
    if not person.form:
        return []
    chart = ngettext(
        "Form: {chart}  {won} won of the last {count} match",
        "Form: {chart}  {won} won of the last {count} matches",
        len(person.form),
    ).format(chart=form_chart(person.form), won=sum(person.form), count=len(person.form))
    best = ngettext("Best streak: {count} win", "Best streak: {count} wins", person.best_streak)
    return [chart, _current_streak(person.streak), best.format(count=person.best_streak)]


def damaged_notice(count: int) -> str:
    return ngettext(
        "{count} record cannot be read, and is not counted.",
        "{count} records cannot be read, and are not counted.",
        count,
    ).format(count=count)


def _current_streak(streak: int) -> str:
    count = abs(streak)
    if streak > 0:
        words = ngettext("Current streak: {count} win", "Current streak: {count} wins", count)
    else:
        words = ngettext("Current streak: {count} loss", "Current streak: {count} losses", count)
    return words.format(count=count)


def _share(won: int, total: int) -> str:
    if not total:
        return NOTHING
    return _("{won} of {total} ({share})").format(won=won, total=total, share=f"{won / total:.0%}")
