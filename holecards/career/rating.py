"""A player's rating: from the decisions of their recent ladder matches and daily deals."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from holecards.bots.background import give_way
from holecards.bots.levels import LEVEL_RATINGS
from holecards.bots.roster import rung_called
from holecards.career.ladder import is_expert, is_on_ladder, is_unaided_duel
from holecards.coach.gradebook import METHOD, MoveMade
from holecards.coach.performance import (
    Mistake,
    Performance,
    Progress,
    accuracy_figure,
    graded,
    unforced_moves,
)
from holecards.game.rules import Rules
from holecards.storage.index.database import derived, derived_under, keep_derived
from holecards.storage.index.summary import MatchSummary
from holecards.storage.records.record import RecordError, read_record
from holecards.storage.settings.preferences import Settings
from holecards.words.i18n import N_, _, ngettext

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
    turns: list[MoveMade]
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


def turns_to_rate(played: Sequence[MatchSummary], name: str, settings: Settings) -> list[MoveMade]:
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
    finished = [index for index, match in enumerate(own) if match.winner is not None]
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
            turns = unforced_moves(record.timeline, [_seat(match)])
            rounds = max([len(record.timeline.state.results), *(t.view.round for t in turns)])
            found[match] = _Ungraded(record.digest, turns, rounds)
    return found


TOP_RATING = 1550  # for giving nothing away, as far as the coach can tell
RATING_PER_COST = 155


def rating_for(cost: float) -> int:
    """`cost` is what was given away, a round."""
    return max(0, round(TOP_RATING - RATING_PER_COST * cost))


def usual_cost(bot: str) -> float:
    """What a bot of that strength gives away in a round. A plug-in is taken for `normal`."""
    rung = rung_called(bot)
    rating = rung.rating if rung else LEVEL_RATINGS.get(bot, LEVEL_RATINGS["normal"])
    return max(0, TOP_RATING - rating) / RATING_PER_COST


_PREFIX = f"match {METHOD} "


def kept_performance(digest: str, seat: int) -> Performance | None:
    text = derived(f"{_PREFIX}{digest} {seat}")
    return _read(text) if text else None


def kept_performances() -> dict[tuple[str, int], Performance]:
    """All of them, by digest and seat."""
    kept = ((key.split()[-2:], text) for key, text in derived_under(_PREFIX).items())
    return {(digest, int(seat)): _read(text) for (digest, seat), text in kept}


def keep_performance(digest: str, seat: int, performance: Performance) -> None:
    keep_derived(f"{_PREFIX}{digest} {seat}", json.dumps(performance))


def _read(text: str) -> Performance:
    rounds, choices, best, costs = json.loads(text)
    return Performance(rounds, choices, best, tuple(costs))


NEAR_THE_TOP = 30

MISTAKE_NAMES = {
    Mistake.EARLY_KNOCK: N_("knocking too early"),
    Mistake.LATE_KNOCK: N_("knocking too late"),
    Mistake.SPENT_TWO: N_("spending 2s"),
    Mistake.MISSED_SET: N_("missing sets"),
    Mistake.OTHER: N_("other choices"),
}


def rating_title(rating: Rating) -> str:
    words = _("Rating {rating}, provisional") if rating.provisional else _("Rating {rating}")
    return words.format(rating=rating.value)


def is_near_the_top(rating: Rating) -> bool:
    return rating.value >= TOP_RATING - NEAR_THE_TOP


def ceiling_note() -> str:
    sentence = _("The rating tops out at {top}, near the hard bot, whose search it rests on.")
    return sentence.format(top=TOP_RATING)


def no_rating() -> str:
    return _("No rating yet: it comes from the ladder and the daily deal.")


def rated_accuracy(rating: Rating) -> str:
    return ngettext(
        "Accuracy {accuracy} over {count} rated match",
        "Accuracy {accuracy} over {count} rated matches",
        rating.matches,
    ).format(accuracy=accuracy_figure(rating.performance), count=rating.matches)


def costliest_mistake(performance: Performance) -> str:
    if (kind := performance.costliest_mistake) is None:
        return _("You gave nothing away.")
    return _("What costs you most: {mistake}.").format(mistake=_(MISTAKE_NAMES[kind]))
