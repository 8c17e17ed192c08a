"""Each person's statistics, worked out from the past matches alone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from holecards.storage.index.archive import Archive, MatchSummary
from holecards.storage.settings.preferences import Settings
from holecards.words.names import name_key

FORM_LENGTH = 20


class Tally(NamedTuple):
    """A match counts once it is finished; a round counts even if its match never is."""

    matches: int = 0
    matches_won: int = 0
    rounds: int = 0
    rounds_won: int = 0
    knocks: int = 0
    knocks_missed: int = 0


class OpponentStats(NamedTuple):
    """How a person did in the matches that had this opponent at the table."""

    name: str  # for a bot, its label
    is_bot: bool
    clean: Tally
    with_undo: Tally


class PersonStats(NamedTuple):
    """Streaks and form are those of the finished matches without an undo."""

    name: str
    clean: Tally
    with_undo: Tally
    streak: int  # the current one: wins above zero, losses below
    best_streak: int  # of wins
    form: tuple[bool, ...]  # whether each recent match was won, oldest first
    opponents: tuple[OpponentStats, ...]


class _Player(NamedTuple):
    """What makes a seat the same player from match to match."""

    key: str
    is_bot: bool


class _Outing(NamedTuple):
    """One person in one match."""

    tally: Tally
    undone: bool
    table: tuple[_Player, ...]


def statistics(archive: Archive, settings: Settings) -> tuple[PersonStats, ...]:
    """Everyone who has finished a round, those with the most matches first."""
    names: dict[_Player, str] = {}
    outings: defaultdict[_Player, list[_Outing]] = defaultdict(list)
    identify = cache(lambda name, bot: _identify(name, bot, settings))
    for match in reversed(archive.played):
        if not any(match.rounds_won):
            continue
        named = dict(identify(seat.name, seat.bot) for seat in match.seats)
        names |= named  # the latest spelling stays
        for player, name in named.items():
            if not player.is_bot and (seat := settings.seat_of(name, match.seats)) is not None:
                outings[player].append(_Outing(_tally(match, seat), match.undone, tuple(named)))
    people = [_person(player, played, names) for player, played in outings.items()]
    return tuple(sorted(people, key=_most_played_first))


def _identify(name: str, bot: str | None, settings: Settings) -> tuple[_Player, str]:
    if bot is not None:
        return _Player(bot, True), bot
    return _Player(settings.player_key(name), False), settings.present_name(name).strip()


def _tally(match: MatchSummary, seat: int) -> Tally:
    return Tally(
        matches=int(match.winner is not None),
        matches_won=int(match.winner == seat),
        rounds=sum(match.rounds_won),
        rounds_won=match.rounds_won[seat],
        knocks=match.knocks[seat],
        knocks_missed=match.knocks_missed[seat],
    )


def _person(person: _Player, outings: list[_Outing], names: dict[_Player, str]) -> PersonStats:
    against: defaultdict[_Player, list[_Outing]] = defaultdict(list)
    for outing in outings:
        for opponent in set(outing.table) - {person}:
            against[opponent].append(outing)
    opponents = [
        OpponentStats(names[opponent], opponent.is_bot, *_clean_and_with_undo(shared))
        for opponent, shared in against.items()
    ]
    results = [
        bool(tally.matches_won) for tally, undone, _table in outings if tally.matches and not undone
    ]
    streaks = [len(list(run)) * (1 if won else -1) for won, run in groupby(results)]
    return PersonStats(
        names[person],
        *_clean_and_with_undo(outings),
        streak=streaks[-1] if streaks else 0,
        best_streak=max([0, *streaks]),
        form=tuple(results[-FORM_LENGTH:]),
        opponents=tuple(sorted(opponents, key=_most_played_first)),
    )


def _clean_and_with_undo(outings: list[_Outing]) -> tuple[Tally, Tally]:
    return (
        _total(outing.tally for outing in outings if not outing.undone),
        _total(outing.tally for outing in outings if outing.undone),
    )


def _total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _most_played_first(stats: PersonStats | OpponentStats) -> tuple[int, str, bool]:
    is_bot = isinstance(stats, OpponentStats) and stats.is_bot
    return -stats.clean.matches - stats.with_undo.matches, name_key(stats.name), is_bot
