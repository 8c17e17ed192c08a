"""A player's rating: from the decisions of their recent ladder matches and daily deals."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from holecards.bots.background import give_way
from holecards.career.ladder import is_expert, is_on_ladder, is_unaided_duel
from holecards.career.match_grades import keep_performance, kept_performance
from holecards.career.scale import rating_for
from holecards.coach.gradebook import Turn
from holecards.coach.performance import Performance, Progress, free_turns, graded
from holecards.game.rules import Rules
from holecards.storage.index.archive import MatchSummary
from holecards.storage.records.record import RecordError, read_record
from holecards.storage.settings.store import Settings

RECENT_MATCHES = 20
STEADY_ROUNDS = 50
DAILY_RULES = Rules(target=15)


class Rating(NamedTuple):
    value: int
    matches: int
    performance: Performance  # over those matches

    @classmethod
    def of(cls, oldest_first: Sequence[Performance]) -> "Rating":
        recent = oldest_first[-RECENT_MATCHES:]
        total = Performance.total(recent)
        return cls(rating_for(total.cost), len(recent), total)

    @property
    def provisional(self) -> bool:
        return self.performance.rounds < STEADY_ROUNDS


class RatedMatch(NamedTuple):
    match: MatchSummary
    performance: Performance
    rating: Rating  # after it


class _Ungraded(NamedTuple):
    digest: str
    turns: list[Turn]
    rounds: int


def is_rated(match: MatchSummary) -> bool:
    if match.ladder:
        return is_on_ladder(match) and not is_expert(match)
    is_first_try = match.daily is not None and not match.practice
    return is_first_try and match.rules == DAILY_RULES and is_unaided_duel(match, "normal")


def rating_of(
    played: Sequence[MatchSummary], name: str, settings: Settings, progress: Progress | None = None
) -> Rating | None:
    """None before a first choice in a rated match."""
    history = rating_history(played, name, settings, 1, progress)
    return history[-1].rating if history else None


def rating_history(
    played: Sequence[MatchSummary],
    name: str,
    settings: Settings,
    length: int = RECENT_MATCHES,
    progress: Progress | None = None,
) -> list[RatedMatch]:
    """The latest rated matches, oldest first. Whatever the index has lost is graded again."""
    matches = _needed(played, name, settings, length)
    found = {match: kept_performance(match.digest, _seat(match)) for match in matches}
    ungraded = _ungraded([match for match in matches if found[match] is None])
    choices = iter(graded([turn for each in ungraded.values() for turn in each.turns], progress))
    for match, (digest, turns, rounds) in ungraded.items():
        found[match] = performance = Performance.of([next(choices) for _turn in turns], rounds)
        keep_performance(digest, _seat(match), performance)

    counted = {match: each for match, each in found.items() if each and each.choices}
    performances = list(counted.values())
    return [
        RatedMatch(match, performance, Rating.of(performances[:count]))
        for count, (match, performance) in enumerate(counted.items(), start=1)
    ][-length:]


def turns_to_rate(played: Sequence[MatchSummary], name: str, settings: Settings) -> list[Turn]:
    """What `rating_history` would have to look at, for a caller who can grade it faster."""
    matches = _needed(played, name, settings, RECENT_MATCHES)
    unknown = [match for match in matches if not kept_performance(match.digest, _seat(match))]
    return [turn for each in _ungraded(unknown).values() for turn in each.turns]


def in_order(matches: Sequence[MatchSummary]) -> list[MatchSummary]:
    """Oldest first, by what the records say: a copied folder must give the same rating."""
    return sorted(matches, key=lambda match: (match.started, match.file_name))


def _needed(
    played: Sequence[MatchSummary], name: str, settings: Settings, length: int
) -> list[MatchSummary]:
    own = [m for m in played if is_rated(m) and settings.seat_of(name, m.seats) is not None]
    own = in_order(own)
    # An unfinished match may hold no choice yet, so only the finished ones are sure to count.
    finished = [place for place, match in enumerate(own) if match.winner is not None]
    wanted = RECENT_MATCHES + length - 1
    return own[finished[-wanted] :] if len(finished) >= wanted else own


def _seat(match: MatchSummary) -> int:
    return [seat.bot for seat in match.seats].index(None)


def _ungraded(matches: Sequence[MatchSummary]) -> dict[MatchSummary, _Ungraded]:
    """A round that was left counts like any other, from its first choice on."""
    found = {}
    for match in matches:
        with suppress(RecordError):  # deleted or damaged since it was listed
            record = read_record(match.path, allow_cut_off=True, give_way=give_way)
            turns = free_turns(record.timeline, [_seat(match)])
            rounds = max([len(record.timeline.state.results), *(t.view.round for t in turns)])
            found[match] = _Ungraded(record.digest, turns, rounds)
    return found
