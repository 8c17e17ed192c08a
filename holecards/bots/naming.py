"""What to call a bot that takes a seat."""

from collections.abc import Iterable

from holecards.bots.roster import rung_called
from holecards.words.names import free_bot_name, name_key


def name_for_bot(label: str, taken: Iterable[str], on_ladder: bool = False) -> str:
    """A rung gets its character's name if that is free, and any other bot the first free name."""
    taken, rung = list(taken), rung_called(label, on_ladder)
    if rung and name_key(rung.name) not in map(name_key, taken):
        return rung.name
    return free_bot_name(taken)
