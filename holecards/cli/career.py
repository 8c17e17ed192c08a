"""`holecards ladder`, `daily` and `puzzles`."""

import re
from contextlib import suppress
from datetime import date

import click

from holecards.cli.front_end import launch, require_terminal
from holecards.cli.start import Start
from holecards.match.lineups import own_name
from holecards.storage.index.archive import list_matches
from holecards.words.errors import UserError, printable
from holecards.words.i18n import N_, _


@click.command("ladder", help=N_("Go on with the ladder."))
@click.pass_obj
def ladder_command(start: Start) -> int:
    from holecards.career.ladder import ladder_match

    require_terminal(start)
    return launch(start, ladder_match(own_name(start.loaded.settings), start.loaded.settings))


@click.command("daily", help=N_("Play or resume the daily deal."))
@click.option("--date", "text", metavar="YYYY-MM-DD", help=N_("That day's. Default: today's."))
@click.option("--share", is_flag=True, help=N_("Print the result as a line to share."))
@click.pass_obj
def daily_command(start: Start, text: str | None, share: bool) -> int:
    from holecards.career.daily.deal import check_day, open_daily
    from holecards.career.daily.diary import Diary
    from holecards.career.daily.share import share_of_day

    wanted = None if text is None else _date_in(text)
    diary = Diary(list_matches(), start.loaded.settings)
    day = wanted or diary.today
    try:
        check_day(diary, day)
    except UserError as error:
        raise click.UsageError(str(error)) from error
    if share:
        click.echo(share_of_day(diary, day).line(plain=start.plain))
        return 0
    require_terminal(start)
    return launch(start, open_daily(diary, day))


@click.command("puzzles", help=N_("Go to the next puzzle."))
@click.pass_obj
def puzzles_command(start: Start) -> int:
    require_terminal(start)
    return launch(start, "puzzles")


def _date_in(text: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text)
    problem = _('"{text}" is no date. Write it as in 2026-12-25.')
    raise click.UsageError(problem.format(text=printable(text, 30)))
