"""What a match means beside the player's others: a best, a head-to-head, a rung, the rating."""

from collections.abc import Sequence
from typing import NamedTuple

from holecards.bots.ladder.rungs import RUNGS, Rung
from holecards.career.ladder import is_expert, is_on_ladder, ladder_of
from holecards.career.match_grades import keep_performance, kept_performances
from holecards.career.rating import Rating, in_order, is_rated, rating_of
from holecards.career.report import PlayedMatch, SeatReport
from holecards.coach.performance import Performance, Progress
from holecards.storage.index.archive import MatchSummary, list_matches
from holecards.storage.records.record import RecordError, read_record
from holecards.storage.settings.store import Settings

FEWEST_CHOICES = 10  # for a personal best, which a lone round would set too easily


class RungResult(NamedTuple):
    rung: Rung
    expert: bool
    won: bool
    first_win: bool

    @property
    def tops_the_ladder(self) -> bool:
        return self.first_win and self.rung.number == len(RUNGS)


class CareerNews(NamedTuple):
    personal_bests: tuple[int, ...] = ()  # seats
    head_to_head: tuple[int, ...] = ()  # each person's wins, in hot seat
    rung: RungResult | None = None
    rating: Rating | None = None
    rating_before: Rating | None = None


def career_news(
    match: PlayedMatch,
    reports: Sequence[SeatReport],
    settings: Settings,
    progress: Progress | None = None,
) -> CareerNews:
    """For a past match, as things stood then. One that is not among the player's has no news."""
    digest = _digest(match) if match.people else None
    played = in_order(list_matches().played) if digest else []
    own = next((summary for summary in played if summary.digest == digest), None)
    if own is None or own.winner is None:
        return CareerNews()
    # A match that was begun long ago and has only just ended comes after all the others.
    others = (
        [m for m in played if m is not own] if match.just_played else played[: played.index(own)]
    )
    for report in reports:
        keep_performance(own.digest, report.seat, report.performance)

    name, news = reports[0].name, CareerNews()
    if is_rated(own):
        before = rating_of(others, name, settings, progress)
        after = rating_of([*others, own], name, settings, progress)
        news = CareerNews(rating=after, rating_before=before)
    return news._replace(
        personal_bests=_personal_bests(own, reports, others, settings),
        head_to_head=_head_to_head([report.name for report in reports], [*others, own], settings),
        rung=_rung_result(own, others, name, settings),
    )


def _digest(match: PlayedMatch) -> str | None:
    try:
        return read_record(match.path, allow_cut_off=True).digest if match.path else None
    except RecordError:
        return None


def _personal_bests(
    own: MatchSummary,
    reports: Sequence[SeatReport],
    others: Sequence[MatchSummary],
    settings: Settings,
) -> tuple[int, ...]:
    """Among the matches that have been graded."""
    kept = kept_performances()
    digests = {digest for digest, _seat in kept}
    others = [match for match in others if match.digest in digests]

    def is_best(report: SeatReport) -> bool:
        costs = []
        for match in others:
            seat = settings.seat_of(report.name, match.seats)
            earlier = None if seat is None else kept.get((match.digest, seat))
            if earlier and _can_be_a_best(match, earlier):
                costs.append(earlier.cost)
        performance = report.performance
        return _can_be_a_best(own, performance) and performance.cost < min(costs, default=0)

    return tuple(report.seat for report in reports if is_best(report))


def _can_be_a_best(match: MatchSummary, performance: Performance) -> bool:
    # The cards of a daily deal that is played again are known.
    is_aided = match.hinted or match.undone or match.practice
    return match.winner is not None and not is_aided and performance.choices >= FEWEST_CHOICES


def _head_to_head(
    names: Sequence[str], matches: Sequence[MatchSummary], settings: Settings
) -> tuple[int, ...]:
    """Over the matches that had all of them at the table."""
    if len(names) < 2:
        return ()
    winners = []
    for match in matches:
        seats = [settings.seat_of(name, match.seats) for name in names]
        if None not in seats and match.winner in seats:
            winners.append(seats.index(match.winner))
    return tuple(winners.count(person) for person in range(len(names)))


def _rung_result(
    own: MatchSummary, others: Sequence[MatchSummary], name: str, settings: Settings
) -> RungResult | None:
    if own.ladder is None or not is_on_ladder(own):
        return None
    expert, won = is_expert(own), own.winner == settings.seat_of(name, own.seats)
    beaten = ladder_of(others, name, settings).climb(expert).beaten
    return RungResult(RUNGS[own.ladder - 1], expert, won, won and own.ladder > beaten)
