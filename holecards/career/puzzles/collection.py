"""The puzzles that come with the game. `tools/puzzles` finds them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from holecards.bots.naming import name_for_bot
from holecards.career.puzzles.notation import Entry, read_entry
from holecards.career.puzzles.puzzle import Puzzle
from holecards.match.lineups import USUAL_BOT
from holecards.storage.records.lines import Seat

FILE = Path(__file__).with_name("collection.txt")
LEVELS = 5


@cache
def collection() -> Mapping[str, Entry]:
    """By id, in the order in which they are set."""
    entries = map(read_entry, FILE.read_text(encoding="ascii").splitlines())
    return {entry.position.id: entry for entry in entries}


def shipped_puzzle(entry: Entry, name: str) -> Puzzle:
    position, seats = entry.position, [Seat(name=name)]
    for _ in position.scores[1:]:
        seats.append(Seat(name=name_for_bot(USUAL_BOT, [s.name for s in seats]), bot=USUAL_BOT))
    seats.insert(position.seat, seats.pop(0))
    return Puzzle(position.id, tuple(seats), position.timeline(), entry.solution, entry.level)
