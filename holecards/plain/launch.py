"""Runs line mode on stdin and stdout."""

import sys
from contextlib import suppress
from typing import Literal

from holecards.match.flow import Flow
from holecards.match.lineups import unknown_bots
from holecards.match.tables import Opening, Resumption
from holecards.plain import career
from holecards.plain.console import Console, Quit
from holecards.plain.host import Host
from holecards.plain.lobby import lobby
from holecards.storage.settings.store import LoadedSettings
from holecards.words.cards import cards_spelled_out
from holecards.words.errors import UserError


def launch(loaded: LoadedSettings, opening: Opening | Literal["puzzles"] | None = None) -> int:
    """Gives the exit status."""
    host = Host(Console(sys.stdin, sys.stdout), loaded)
    with cards_spelled_out(), suppress(Quit):
        host.console.say(*loaded.problems, *unknown_bots(loaded.settings))
        if isinstance(opening, str):
            career.puzzles(host)
        elif opening:
            host.open(opening)
        if opening is None or isinstance(opening, str) or _has_a_player(opening):
            lobby(host)
    if host.unsaved:
        raise UserError(host.unsaved)
    return 0


def _has_a_player(opening: Opening) -> bool:
    """A match that is only watched or replayed ends the program with it."""
    if isinstance(opening, Resumption):
        return any(seat.bot is None for seat in opening.seats)
    return isinstance(opening, Flow) and bool(opening.mode.people)
