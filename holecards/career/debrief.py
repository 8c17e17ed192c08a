"""What a finished match means for its players: a best, a rung, the rating, a line to share."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from holecards.bots.rungs import RUNGS
from holecards.career.daily import DailyHistory, Share, share_of
from holecards.career.ladder import (
    RungResult,
    is_expert,
    is_on_ladder,
    ladder_of,
    rung_headline,
    rung_rewards,
)
from holecards.career.rating import (
    Rating,
    ceiling_note,
    in_order,
    is_near_the_top,
    is_rated,
    keep_performance,
    kept_performances,
    rating_of,
    rating_title,
)
from holecards.career.report import SeatReport, match_report
from holecards.coach.performance import Performance, Progress
from holecards.match.playback import PlayedMatch
from holecards.storage.index.archive import list_matches
from holecards.storage.index.summary import MatchSummary
from holecards.storage.records.record import RecordError, read_record
from holecards.storage.settings.preferences import Settings
from holecards.words.i18n import _

FEWEST_CHOICES = 10  # for a personal best, which a lone round would set too easily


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


def rating_change(news: CareerNews) -> int | None:
    if news.rating is None or news.rating_before is None:
        return None
    return news.rating.value - news.rating_before.value


def rating_sentence(news: CareerNews) -> str:
    """How it moved; nothing for a match that is not rated."""
    if news.rating is None:
        return ""
    if (change := rating_change(news)) is None:
        sentence = _("{rating}: your first.")
    elif change:
        sentence = _("{rating}: up {change}.") if change > 0 else _("{rating}: down {change}.")
    else:
        sentence = _("{rating}: no change.")
    return sentence.format(rating=rating_title(news.rating), change=abs(change or 0))


class Debrief(NamedTuple):
    reports: tuple[SeatReport, ...]
    news: CareerNews
    share: Share | None  # of a daily deal

    def headlines(self) -> list[str]:
        news, lines = self.news, []
        if news.rung:
            lines.append(rung_headline(news.rung))
        lines.append(rating_sentence(news))
        if news.head_to_head:
            wins = zip(self.reports, news.head_to_head, strict=True)
            record = ", ".join(f"{report.name} {count}" for report, count in wins)
            lines.append(_("Head to head: {record}").format(record=record))
        return list(filter(None, lines))

    def afterword(self) -> list[str]:
        rung, rating = self.news.rung, self.news.rating
        lines = rung_rewards(rung) if rung else []
        at_the_top = rating and is_near_the_top(rating)
        return [*lines, ceiling_note()] if at_the_top else lines


def debrief(match: PlayedMatch, settings: Settings, progress: Progress | None = None) -> Debrief:
    reports = match_report(match, progress)
    return Debrief(
        reports, career_news(match, reports, settings, progress), _share(match, settings)
    )


def _share(match: PlayedMatch, settings: Settings) -> Share | None:
    with suppress(RecordError):
        header = read_record(match.path, allow_cut_off=True).header if match.path else None
        if header and header.daily and match.people == (0,):
            history = DailyHistory(
                list_matches(), settings.model_copy(update={"name": match.seats[0].name})
            )
            streak = None if header.practice else history.streak_on(header.daily)
            return share_of(match.timeline, header.daily, streak)
    return None
