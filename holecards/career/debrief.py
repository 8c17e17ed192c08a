"""All that there is to say once a match is over, for the screen and for line mode alike."""

from contextlib import suppress
from typing import NamedTuple

from holecards.career import ladder_words, rating_words
from holecards.career.daily.diary import Diary
from holecards.career.daily.share import Share, share_of
from holecards.career.news import CareerNews, career_news
from holecards.career.report import PlayedMatch, SeatReport, match_report
from holecards.coach.performance import Progress
from holecards.storage.index.archive import list_matches
from holecards.storage.records.record import RecordError, read_record
from holecards.storage.settings.store import Settings
from holecards.words.i18n import _


class Debrief(NamedTuple):
    reports: tuple[SeatReport, ...]
    news: CareerNews
    share: Share | None  # of a daily deal

    def headlines(self) -> list[str]:
        news, lines = self.news, []
        if news.rung:
            lines.append(ladder_words.rung_headline(news.rung))
        lines.append(rating_words.rating_sentence(news))
        if news.head_to_head:
            wins = zip(self.reports, news.head_to_head, strict=True)
            record = ", ".join(f"{report.name} {count}" for report, count in wins)
            lines.append(_("Head to head: {record}").format(record=record))
        return list(filter(None, lines))

    def afterword(self) -> list[str]:
        rung, rating = self.news.rung, self.news.rating
        lines = ladder_words.rung_rewards(rung) if rung else []
        at_the_top = rating and rating_words.is_near_the_top(rating)
        return [*lines, rating_words.ceiling_note()] if at_the_top else lines


def debrief(match: PlayedMatch, settings: Settings, progress: Progress | None = None) -> Debrief:
    reports = match_report(match, progress)
    return Debrief(
        reports, career_news(match, reports, settings, progress), _share(match, settings)
    )


def _share(match: PlayedMatch, settings: Settings) -> Share | None:
    with suppress(RecordError):
        header = read_record(match.path, allow_cut_off=True).header if match.path else None
        if header and header.daily and match.people == (0,):
            diary = Diary(list_matches(), settings.model_copy(update={"name": match.seats[0].name}))
            streak = None if header.practice else diary.streak_on(header.daily)
            return share_of(match.timeline, header.daily, streak)
    return None
