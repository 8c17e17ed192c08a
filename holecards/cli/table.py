"""The commands that open the app. Each imports it only once its arguments have been checked."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from holecards.bots.roster import UnknownBotError
from holecards.cli.options import chosen_rules, match_options
from holecards.game.rules import MAX_SEATS
from holecards.match.lineups import Mode, usual_seats
from holecards.match.session import Session, new_header
from holecards.storage.index.archive import latest_unfinished
from holecards.storage.records.journal import Journal
from holecards.storage.records.lines import Seat
from holecards.storage.records.record import read_record
from holecards.storage.settings.store import LoadedSettings
from holecards.words.errors import UserError, printable
from holecards.words.house_rules import seat_count_problem
from holecards.words.i18n import N_, _
from holecards.words.names import checked_name, free_bot_name

_BOT_PREFIX = "bot:"

_players_option = click.option(
    "--players",
    metavar=N_("LIST"),
    help=N_("In seat order: a name for a person, bot:BOT for a bot, as in Ann,Bob,bot:hard."),
)


def open_lobby(loaded: LoadedSettings) -> int:
    _require_terminal()
    # Importing makes many objects and no garbage, so collecting meanwhile only costs time.
    gc.disable()
    from holecards.ui.launch import launch

    gc.freeze()
    gc.enable()
    return launch(loaded)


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
    journal, record = Journal.reopen(file)
    from holecards.ui.launch import launch
    from holecards.ui.matches import resume_reopened

    return launch(loaded, partial(resume_reopened, journal=journal, record=record))


@click.command("replay", help=N_("Step through the record in FILE."))
@click.argument("file", type=Path, metavar=N_("FILE"))
@click.pass_obj
def replay_command(loaded: LoadedSettings, file: Path) -> int:
    record = read_record(file, allow_cut_off=True)
    _require_terminal()
    from holecards.ui.launch import launch
    from holecards.ui.matches import show_replay

    return launch(loaded, partial(show_replay, record=record))


def parse_seats(entries: Sequence[str]) -> list[Seat]:
    """People keep their names, and bots take free ones."""
    if len(entries) > MAX_SEATS:
        raise click.UsageError(seat_count_problem(len(entries)))
    labels = [_bot_label(entry) for entry in entries]
    names: dict[int, str] = {}
    for place in sorted(range(len(entries)), key=lambda place: labels[place] is not None):
        try:
            taken = list(names.values())
            is_person = labels[place] is None
            names[place] = (
                checked_name(entries[place], taken) if is_person else free_bot_name(taken)
            )
        except UserError as error:
            raise click.UsageError(str(error)) from error
    return [Seat(name=names[place], bot=label) for place, label in enumerate(labels)]


def _seats(players: str | None, mode: Mode, loaded: LoadedSettings) -> Sequence[Seat]:
    return (
        usual_seats(mode, loaded.settings) if players is None else parse_seats(players.split(","))
    )


def _bot_label(entry: str) -> str | None:
    entry = entry.strip()
    return entry[len(_BOT_PREFIX) :] if entry.lower().startswith(_BOT_PREFIX) else None


def _open_table(
    loaded: LoadedSettings, seats: Sequence[Seat], seed: int | None, flags: dict[str, Any]
) -> int:
    header = new_header(seats, chosen_rules(len(seats), flags), seed)
    try:
        session = Session(header.seats, header.deal())
    except UnknownBotError as error:
        raise click.UsageError(str(error)) from error
    with closing(session):
        _require_terminal()
        from holecards.ui.launch import launch
        from holecards.ui.matches import show_match

        session.recorder = Journal.create(header)
        return launch(loaded, partial(show_match, session=session))


def _require_terminal() -> None:
    """The app reads stdin and draws on stderr. Without them it would spin, and never quit."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise click.UsageError(_("The game needs a terminal, but stdin or stderr is not one."))
    if os.environ.get("TERM") == "dumb":
        raise click.UsageError(_("The game needs a terminal that can draw, but TERM is dumb."))
