"""The commands that open a front end. Each imports it only once its arguments have been checked."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from holecards.bots.roster import UnknownBotError
from holecards.cli.options import chosen_rules, match_options
from holecards.cli.start import Start
from holecards.match.lineups import LineupKind, parse_seats, usual_seats
from holecards.match.tables import Opening, Resumption, new_header, seated_match
from holecards.storage.index.archive import latest_unfinished
from holecards.storage.records.journal import Journal
from holecards.storage.records.lines import Seat
from holecards.storage.records.record import read_record
from holecards.words.errors import UserError, printable
from holecards.words.i18n import N_, _

_players_option = click.option(
    "--players",
    metavar=N_("LIST"),
    help=N_("In seat order: a name for a person, bot:BOT for a bot, as in Ann,Bob,bot:hard."),
)


def open_lobby(start: Start) -> int:
    _require_terminal(start)
    return _launch(start)


@click.command("play", help=N_("Go straight to the table. By default, you against normal."))
@_players_option
@match_options
@click.pass_obj
def play_command(start: Start, /, players: str | None, seed: int | None, **flags: Any) -> int:
    return _open_table(start, _seats(players, "bots", start), seed, flags)


@click.command("watch", help=N_("Watch bots play."))
@_players_option
@match_options
@click.pass_obj
def watch_command(start: Start, /, players: str | None, seed: int | None, **flags: Any) -> int:
    seats = _seats(players, "watch", start)
    if person := next((seat for seat in seats if seat.bot is None), None):
        problem = _('"{name}" is a person, and watch seats only bots. Write a bot as bot:normal.')
        raise click.UsageError(problem.format(name=person.name))
    return _open_table(start, seats, seed, flags)


@click.command("resume", help=N_("Go on with the latest unfinished match, or with FILE."))
@click.argument("file", type=Path, required=False, metavar=N_("[FILE]"))
@click.pass_obj
def resume_command(start: Start, file: Path | None) -> int:
    skipped: list[UserError] = []
    if file is None:
        latest = latest_unfinished(skipped=skipped.append)
        if latest is None:
            nothing = UserError(_("There is no unfinished match to go on with."))
            raise skipped[0] if skipped else nothing
        file = latest.path
    if read_record(file, allow_cut_off=True).timeline.state.winner is not None:
        problem = _("The match in {file} is over. To see it again, use replay.")
        raise UserError(problem.format(file=printable(file)))
    _require_terminal(start)
    return _launch(start, Resumption(file))


@click.command("replay", help=N_("Step through the record in FILE."))
@click.argument("file", type=Path, metavar=N_("FILE"))
@click.pass_obj
def replay_command(start: Start, file: Path) -> int:
    record = read_record(file, allow_cut_off=True)
    _require_terminal(start)
    return _launch(start, record)


def _seats(players: str | None, kind: LineupKind, start: Start) -> Sequence[Seat]:
    if players is None:
        return usual_seats(kind, start.loaded.settings)
    try:
        seats = parse_seats(players.split(","))
        if start.plain and kind != "watch":
            from holecards.plain.host import check_seats

            check_seats(seats)
    except UserError as error:
        raise click.UsageError(str(error)) from error
    return seats


def _open_table(
    start: Start, seats: Sequence[Seat], seed: int | None, flags: dict[str, Any]
) -> int:
    header = new_header(seats, chosen_rules(len(seats), flags), seed)
    try:
        flow = seated_match(header)
    except UserError as error:
        if isinstance(error.__cause__, UnknownBotError):
            raise click.UsageError(str(error)) from error
        raise
    with closing(flow):
        _require_terminal(start)
        flow.session.record_in(Journal.create(header))
        return _launch(start, flow)


def _launch(start: Start, opening: Opening | None = None) -> int:
    if start.plain:
        from holecards.plain.launch import launch as launch_lines

        return launch_lines(start.loaded, opening)
    # Importing makes many objects and no garbage, so collecting meanwhile only costs time.
    gc.disable()
    from holecards.ui.launch import launch

    gc.freeze()
    gc.enable()
    return launch(start.loaded, opening)


def _require_terminal(start: Start) -> None:
    """The app reads stdin and draws on stderr. Without them it would spin, and never quit."""
    if start.plain:
        return
    way_out = _("To play in lines of text, begin the command with holecards --plain.")
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        problem = _("The game needs a terminal, but stdin or stderr is not one.")
        raise click.UsageError(f"{problem} {way_out}")
    if os.environ.get("TERM") == "dumb":
        problem = _("The game needs a terminal that can draw, but TERM is dumb.")
        raise click.UsageError(f"{problem} {way_out}")
