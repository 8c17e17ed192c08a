"""The `holecards` command: its global flags, its language, and how it fails."""

import copy
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from holecards import __version__
from holecards.cli import table
from holecards.cli.arena import arena_command
from holecards.cli.check import check_command
from holecards.cli.rules import rules_command
from holecards.cli.speech import speaking
from holecards.cli.stats import stats_command
from holecards.storage.settings import load_settings
from holecards.words.ascii import shows_unicode
from holecards.words.errors import UserError, printable
from holecards.words.i18n import LANGUAGES, N_, _, locale_language

COMMANDS: tuple[click.Command, ...] = (
    table.play_command,
    table.watch_command,
    table.resume_command,
    table.replay_command,
    check_command,
    arena_command,
    rules_command,
    stats_command,
)

_INTERRUPTED = 130


@click.group(
    name="holecards",
    invoke_without_command=True,
    context_settings={"max_content_width": 100},
    help=N_(
        "Shed your five cards, or knock while you are ahead. Without a command, the lobby opens."
    ),
)
@click.option("--lang", type=click.Choice(tuple(LANGUAGES)), help=N_("The language to speak."))
@click.option("--ascii", "ascii_only", is_flag=True, help=N_("Draw with ASCII characters only."))
@click.version_option(__version__, message="%(prog)s %(version)s", help=N_("Show the version."))
@click.pass_context
def _root(context: click.Context, /, **_already_obeyed: object) -> int:
    return 0 if context.invoked_subcommand else table.open_lobby(context.obj)


def main() -> NoReturn:
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and give its exit status."""
    loaded = load_settings()
    # A first, forgiving look at the flags, so that even help and errors follow them.
    # It is taken by a copy, because a command keeps the words of its --help once it has parsed.
    scout = copy.deepcopy(_root)
    flags = scout.make_context("holecards", list(arguments), resilient_parsing=True).params
    language = flags.get("lang") or loaded.settings.language
    if language not in LANGUAGES:
        language = locale_language(os.environ)
    unicode = shows_unicode(sys.stdout) and shows_unicode(sys.stderr)
    with speaking(language, flags.get("ascii_only") or loaded.settings.ascii or not unicode):
        try:
            commands = _translated_commands()
            return (
                commands.main(list(arguments), "holecards", standalone_mode=False, obj=loaded) or 0
            )
        except click.UsageError as error:
            return _fail(error.format_message(), status=2)
        except UserError as error:
            return _fail(str(error), status=1)
        except click.Abort:
            return _INTERRUPTED


def _fail(message: str, status: int) -> int:
    click.echo(f"holecards: {printable(message)}", err=True)
    return status


def _translated_commands() -> click.Group:
    """Help texts are marked where they are declared, before the language is known."""
    root = copy.deepcopy(_root)
    root.subcommand_metavar = _("[COMMAND] [ARGS]...")
    for command in COMMANDS:
        root.add_command(copy.deepcopy(command))
    for command in (root, *root.commands.values()):
        for part in (command, *command.params):
            if isinstance(part, click.Command | click.Option) and part.help:
                part.help = _(part.help)
        for parameter in command.params:
            parameter.metavar = parameter.metavar and _(parameter.metavar)
        command.options_metavar = _("[OPTIONS]")
        command.short_help = (command.help or "").partition("\n")[0]
    return root
