"""The arena's figures, for people and for programs."""

import json
import sys

from rich.console import Console
from rich.table import Table
from rich.text import Text

from holecards.arena.table import MOST_TURNS
from holecards.arena.totals import ArenaTotals
from holecards.words.errors import printable
from holecards.words.i18n import _, as_shown, ngettext

_UNLIMITED_WIDTH = 10_000


def print_json(tally: ArenaTotals) -> None:
    bots = [
        {
            "name": standing.label,
            "wins": standing.wins,
            "win_rate": standing.win_rate,
            "interval": [round(bound, 6) for bound in standing.interval],
            "faults": standing.faults,
        }
        for standing in tally.standings
    ]
    totals = {"matches": tally.matches, "seed": tally.plan.seed, "abandoned": tally.abandoned}
    print(json.dumps({**totals, "bots": bots}))
    for remark in _remarks(tally):
        print(remark, file=sys.stderr)


def print_table(tally: ArenaTotals) -> None:
    heading = ngettext("{count} match, seed {seed}", "{count} matches, seed {seed}", tally.matches)
    print(heading.format(count=tally.matches, seed=tally.plan.seed), end="\n\n")
    Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH).print(_table(tally))
    if remarks := _remarks(tally):
        print("", *remarks, sep="\n")


def _table(tally: ArenaTotals) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(Text(_("Bot")), overflow="fold")
    for heading in (_("Wins"), _("Win rate"), _("95% interval"), _("Faults")):
        table.add_column(Text(heading), justify="right", no_wrap=True)
    for standing in tally.standings:
        low, high = standing.interval
        table.add_row(
            Text(as_shown(printable(standing.label))),
            str(standing.wins),
            f"{standing.win_rate:.1%}",
            f"{low:.1%} - {high:.1%}",
            str(standing.faults),
        )
    return table


def _remarks(tally: ArenaTotals) -> list[str]:
    remarks = []
    for standing in tally.standings:
        if standing.first_fault:
            match, message = standing.first_fault
            remarks.append(
                _("The first fault of {bot} came in match {number}. {message}").format(
                    bot=printable(standing.label), number=match, message=message
                )
            )
        if standing.given_up:
            remarks.append(f"{printable(standing.label)}: {standing.given_up}")
    if tally.abandoned:
        remarks.append(
            ngettext(
                "{count} match was abandoned, with no winner: a round ran over {turns} turns.",
                "{count} matches were abandoned, with no winner: a round ran over {turns} turns.",
                tally.abandoned,
            ).format(count=tally.abandoned, turns=MOST_TURNS)
        )
    if tally.matches < tally.plan.matches:
        remarks.append(
            ngettext(
                "Stopped after {played} of {count} match.",
                "Stopped after {played} of {count} matches.",
                tally.plan.matches,
            ).format(played=tally.matches, count=tally.plan.matches)
        )
    return remarks
