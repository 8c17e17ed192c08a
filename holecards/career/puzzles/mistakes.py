"""A player's own mistakes as puzzles. They come from the records and the grades that are ready."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from holecards.career.puzzles.notation import read_solution, spell_solution
from holecards.career.puzzles.progress import OWN, REST, Progress
from holecards.career.puzzles.puzzle import Puzzle
from holecards.career.puzzles.solution import CLEAR_MARGIN, Solution, same_move, solve
from holecards.coach.analysis import PLAYOUTS, affordable, generator_for
from holecards.coach.assessment import INACCURACY_COST
from holecards.coach.gradebook import METHOD, Turn, kept, turns_of
from holecards.coach.performance import finished_rounds, free_turns
from holecards.match.lineups import own_name
from holecards.storage.index.archive import Archive, MatchSummary
from holecards.storage.index.derived import derived, keep_derived
from holecards.storage.records.record import RecordError, read_record
from holecards.storage.settings.preferences import Settings

RECENT_MATCHES = 30  # older ones give only the mistakes that have been set and missed
MOST_SEARCHES = 4  # for one puzzle, which the player is waiting for; the next time goes on


class _Mistake(NamedTuple):
    match: MatchSummary
    seat: int
    place: int

    @property
    def id(self) -> str:
        return f"{_prefix(self.match)}{self.place}"


def due_mistake(
    archive: Archive, settings: Settings, progress: Progress, today: date
) -> Puzzle | None:
    searches = 0
    for mistake in _due(archive, settings, progress, today):
        key = f"puzzle {METHOD} {mistake.match.digest} {mistake.place}"
        text = derived(key)
        if text == "" or (text is None and searches == MOST_SEARCHES):
            continue
        with suppress(RecordError, StopIteration):  # the record has changed meanwhile
            record = read_record(mistake.match.path, allow_cut_off=True)
            turn = next(turns_of(record.timeline, [mistake.seat], mistake.place))
            if text is None:
                searches += 1
                keep_derived(key, text := spell_solution(_solved(turn)))
            if text:
                position = record.timeline.until(turn.place)
                made = (mistake.match.started.date(), turn.move)
                solution = read_solution(text, mistake.seat)
                return Puzzle(mistake.id, record.seats, position, solution, mistake=made)
    return None


def _solved(turn: Turn) -> Solution:
    """Empty unless one move is clearly best, and it is not the one that was made."""
    view = turn.view
    solution = solve(view, generator_for(view), affordable(view, PLAYOUTS), CLEAR_MARGIN)
    return solution if solution and not same_move(solution[0].move, turn.move) else ()


def _due(
    archive: Archive, settings: Settings, progress: Progress, today: date
) -> Iterator[_Mistake]:
    """Those that were missed before, then the newest."""
    name = own_name(settings)
    played = [
        (match, seat)
        for match in archive.played
        if today - match.started.date() >= REST and not match.rules.hidden_counts
        if (seat := settings.seat_of(name, match.seats)) is not None
    ]
    by_prefix = {_prefix(match): (match, seat) for match, seat in played}
    for key in progress.counted:
        prefix, dash, place = key.rpartition("-")
        if prefix + dash in by_prefix and progress.is_open(key, today):
            with suppress(ValueError):
                yield _Mistake(*by_prefix[prefix + dash], int(place))
    for match, seat in played[:RECENT_MATCHES]:
        mistakes = (_Mistake(match, seat, place) for place in _places(match, seat))
        yield from (mistake for mistake in mistakes if mistake.id not in progress.counted)


def _places(match: MatchSummary, seat: int) -> list[int]:
    """A round that is still being played is left alone, since playing it out would spoil it."""
    key = f"mistakes {METHOD} {match.digest} {seat}"
    if (text := derived(key)) is not None:
        return list(map(int, text.split()))
    try:
        timeline = finished_rounds(read_record(match.path, allow_cut_off=True).timeline)
    except RecordError:
        return []
    grades = {turn.place: kept(turn.view, turn.move) for turn in free_turns(timeline, [seat])}
    places = [place for place, grade in grades.items() if grade and grade.cost >= INACCURACY_COST]
    if all(grades.values()):
        keep_derived(key, " ".join(map(str, places)))
    return places


def _prefix(match: MatchSummary) -> str:
    return f"{OWN}{match.started:%Y%m%d%H%M%S}-"
