"""The match report, in sentences."""

from collections.abc import Callable
from functools import partial

from holecards.career import report_words as words
from holecards.career.debrief import debrief
from holecards.career.report import PlayedMatch
from holecards.coach.performance import Choice
from holecards.match.flow import Flow
from holecards.plain.console import Console
from holecards.storage.settings.store import Settings
from holecards.words.i18n import _


def tell_report(
    console: Console, match: PlayedMatch, settings: Settings
) -> list[Callable[[], Flow]]:
    """Gives a second try at each of the moves that it has numbered."""
    found = debrief(match, settings, console.waiting(_("Grading the moves.")))
    console.say(*found.headlines(), *found.afterword())
    lessons: list[Choice] = []
    for report in found.reports:
        figures = words.figures(report, report.seat in found.news.personal_bests)
        console.say(f"{report.name}." if len(found.reports) > 1 else "")
        console.say(
            *(f"{label}: {figure}." for label, figure in figures), words.luck_sentence(report)
        )
        for choice in report.costliest:
            lessons.append(choice)
            where = f"{words.round_of(choice)}, {words.cost_of(choice)}"
            console.say(f"{len(lessons)}: {where}. {words.lesson_of(choice)}")
    if found.share:
        console.say(_("To share: {line}").format(line=found.share.line(plain=True)))
    if lessons:
        console.say(_("Type a move's number to try it again."))
    return [partial(match.try_again, choice) for choice in lessons]
