"""What the shell is offered for records and bots."""

from contextlib import suppress
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from holecards.bots.roster import available_bots

_NEWEST = 20


def records(
    _context: click.Context, _parameter: click.Parameter, begun: str
) -> list[CompletionItem]:
    """The player's newest matches or, once something else is typed, any file."""
    from holecards.storage.files.places import matches_folder  # the arena's start needs neither
    from holecards.storage.index.match_files import record_names

    paths: list[Path] = []
    with suppress(OSError):
        paths = [matches_folder() / name for name in sorted(record_names(matches_folder()))]
    fitting = [path for path in paths if str(path).startswith(begun) or path.name.startswith(begun)]
    offered = [CompletionItem(str(path)) for path in fitting[-_NEWEST:]]
    return offered or [CompletionItem(begun, type="file")]


def bots(_context: click.Context, _parameter: click.Parameter, begun: str) -> list[CompletionItem]:
    offered = [CompletionItem(bot) for bot in available_bots() if bot.startswith(begun)]
    return offered or [CompletionItem(begun, type="file")]


def players(_context: click.Context, _parameter: click.Parameter, begun: str) -> list[str]:
    before = begun[: begun.rfind(",") + 1]
    return [seats for bot in available_bots() if (seats := f"{before}bot:{bot}").startswith(begun)]
