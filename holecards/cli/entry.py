"""The `holecards` command: its global flags, its language, and how it fails."""

import copy
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from holecards import __version__
from holecards.cli.arena import arena_command
from holecards.cli.check import check_command
from holecards.cli.stats import stats_command
from holecards.words.errors import UserError, printable
from holecards.words.i18n import LANGUAGES, N_, _

COMMANDS: tuple[click.Command, ...] = (check_command, arena_command, stats_command)


@click.group(
    name="holecards",
    invoke_without_command=True,
    help=N_("Shed your five cards, or knock while you are ahead. Alone, it opens the lobby."),
)
@click.option("--lang", type=click.Choice(tuple(LANGUAGES)), help=N_("The language to speak."))
@click.option("--ascii", "ascii_only", is_flag=True, help=N_("Draw with ASCII characters only."))
@click.version_option(__version__, message="%(prog)s %(version)s", help=N_("Show the version."))
@click.pass_context
def _root(context: click.Context, lang: str | None, ascii_only: bool) -> None:
    pass


def main() -> NoReturn:
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and give its exit status."""
    try:
        status = _translated_commands().main(list(arguments), "holecards", standalone_mode=False)
    except click.UsageError as error:
        return _fail(error.format_message(), status=2)
    except UserError as error:
        return _fail(str(error), status=1)
    except click.Abort:
        return 130
    return status or 0


def _fail(message: str, status: int) -> int:
    click.echo(f"holecards: {printable(message)}", err=True)
    return status


def _translated_commands() -> click.Group:
    """Help texts are marked where they are declared, before the language is known."""
    root = copy.deepcopy(_root)
    for command in COMMANDS:
        root.add_command(copy.deepcopy(command))
    for command in (root, *root.commands.values()):
        for part in (command, *command.params):
            if isinstance(part, click.Command | click.Option) and part.help:
                part.help = _(part.help)
    return root
