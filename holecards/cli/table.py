"""The commands that open the app. Each imports it only once its arguments have been checked."""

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
from holecards.match.lineups import LineupKind, parse_seats, usual_seats
from holecards.match.tables import Opening, Resumption, new_header, seated_match
from holecards.storage.index.archive import latest_unfinished
from holecards.storage.records.journal import Journal
from holecards.storage.records.lines import Seat
from holecards.storage.records.record import read_record
from holecards.storage.settings.store import LoadedSettings
from holecards.words.errors import UserError, printable
from holecards.words.i18n import N_, _

_players_option = click.option(
    "--players",
    metavar=N_("LIST"),
    help=N_("In seat order: a name for a person, bot:BOT for a bot, as in Ann,Bob,bot:hard."),
)


def open_lobby(loaded: LoadedSettings) -> int:
    _require_terminal()
    return _launch(loaded)


@click.command("play", help=N_("Go straight to the table. By default, you against normal."))
@_players_option
@match_options
@click.pass_obj
def play_command(
    loaded: LoadedSettings, /, players: str | None, seed: int | None, **flags: Any
) -> int:
    return _open_table(loaded, _seats(players, "bots", loaded), seed, flags)


@click.command("watch", help=N_("Watch bots play."))
@_players_option
@match_options
@click.pass_obj
def watch_command(
    loaded: LoadedSettings, /, players: str | None, seed: int | None, **flags: Any
) -> int:
    seats = _seats(players, "watch", loaded)
    if person := next((seat for seat in seats if seat.bot is None), None):
        problem = _('"{name}" is a person, and watch seats only bots. Write a bot as bot:normal.')
        raise click.UsageError(problem.format(name=person.name))
    return _open_table(loaded, seats, seed, flags)


@click.command("resume", help=N_("Go on with the latest unfinished match, or with FILE."))
@click.argument("file", type=Path, required=False, metavar=N_("[FILE]"))
@click.pass_obj
def resume_command(loaded: LoadedSettings, file: Path | None) -> int:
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
    _require_terminal()
    return _launch(loaded, Resumption(file))


@click.command("replay", help=N_("Step through the record in FILE."))
@click.argument("file", type=Path, metavar=N_("FILE"))
@click.pass_obj
def replay_command(loaded: LoadedSettings, file: Path) -> int:
    record = read_record(file, allow_cut_off=True)
    _require_terminal()
    return _launch(loaded, record)


def _seats(players: str | None, kind: LineupKind, loaded: LoadedSettings) -> Sequence[Seat]:
    if players is None:
        return usual_seats(kind, loaded.settings)
    try:
        return parse_seats(players.split(","))
    except UserError as error:
        raise click.UsageError(str(error)) from error


def _open_table(
    loaded: LoadedSettings, seats: Sequence[Seat], seed: int | None, flags: dict[str, Any]
) -> int:
    header = new_header(seats, chosen_rules(len(seats), flags), seed)
    try:
        flow = seated_match(header)
    except UserError as error:
        if isinstance(error.__cause__, UnknownBotError):
            raise click.UsageError(str(error)) from error
        raise
    with closing(flow):
        _require_terminal()
        flow.session.record_in(Journal.create(header))
        return _launch(loaded, flow)


def _launch(loaded: LoadedSettings, opening: Opening | None = None) -> int:
    # Importing makes many objects and no garbage, so collecting meanwhile only costs time.
    gc.disable()
    from holecards.ui.launch import launch

    gc.freeze()
    gc.enable()
    return launch(loaded, opening)


def _require_terminal() -> None:
    """The app reads stdin and draws on stderr. Without them it would spin, and never quit."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise click.UsageError(_("The game needs a terminal, but stdin or stderr is not one."))
    if os.environ.get("TERM") == "dumb":
        raise click.UsageError(_("The game needs a terminal that can draw, but TERM is dumb."))
