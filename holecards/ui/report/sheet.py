"""The winner, the race and the coach's part, laid out for any size. What does not fit scrolls."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from holecards.career.debrief import Debrief
from holecards.career.report import PlayedMatch
from holecards.match.standings import Standings
from holecards.ui.art.sprites import lettering
from holecards.ui.drawing.canvas import Canvas
from holecards.ui.drawing.pictures import draw_banner, draw_cast, draw_picture, draw_portrait
from holecards.ui.drawing.text import wrapped
from holecards.ui.report.coach_part import draw_figures, draw_lessons, draw_rounds, lesson_rows
from holecards.ui.report.race import draw_race, race_rows
from holecards.ui.table.standings import draw_standings
from holecards.ui.widgets.page import UNLIMITED
from holecards.ui.widgets.painted import Scrolled
from holecards.ui.widgets.prompt import Say, draw_says
from holecards.words.i18n import _

_LEAST_GRAPH = 4
_TWO_COLUMNS = 76


class Report(NamedTuple):
    match: PlayedMatch
    found: Debrief | None  # once the moves are graded
    whose: int  # which of its reports gives the moves to learn from
    status: str
    standings: Standings | None  # when watching


class ReportSheet(Scrolled[Report]):
    def paint(self, canvas: Canvas, report: Report) -> None:
        match, found = report.match, report.found
        margin = 1 + canvas.width // 60
        y = _draw_winner(canvas, match, _headlines(report))
        if found and found.news.rung and found.news.rung.tops_the_ladder and canvas.pixels:
            applauding = Region(0, y, canvas.width, canvas.height // 7)
            canvas.fill(applauding, "plaque")
            draw_cast(canvas, applauding)
            y = applauding.bottom
        page = Region(margin, y, canvas.width - 2 * margin, UNLIMITED)
        for text, ink in _afterword(report):
            y = canvas.paragraph(page.translate((0, y - page.y)), text, ink, centred=True)
        lessons = found.reports[report.whose] if found else None
        below = lesson_rows(lessons, page.width) if lessons else 0
        if page.width < _TWO_COLUMNS:  # what tells most comes first
            y = _draw_beside(canvas, page.translate((0, y - page.y)), report)
            y = _draw_lessons(canvas, Region(page.x, y, page.width, below), report)
            _draw_race(canvas, Region(page.x, y + 1, page.width, 0), match)
            return
        y += y == page.y or canvas.height > 24
        side_by_side = found is not None and len(found.reports) > 1
        side = 0 if side_by_side else max(34, page.width // 3)
        if side_by_side:
            y = _draw_beside(canvas, page.translate((0, y - page.y)), report)
        race = Region(page.x, y, page.width - side - 2 * bool(side), canvas.height - y - below)
        bottom = _draw_race(canvas, race.shrink((0, 0, canvas.height // 30, 0)), match)
        if side:
            beside = Region(page.right - side, y, side, UNLIMITED)
            y = _draw_beside(canvas, beside, report)
            if lessons:
                draw_rounds(canvas, Region(beside.x, y + 1, side, bottom - y - 2), lessons)
            bottom = max(bottom, y)
        _draw_lessons(canvas, Region(page.x, max(bottom, race.bottom), page.width, below), report)


def _headlines(report: Report) -> list[Say]:
    state, seats = report.match.timeline.state, report.match.seats
    order = sorted(range(len(seats)), key=lambda seat: -state.scores[seat])
    champion = _("{name} wins the match!").format(name=seats[order[0]].name)
    scores = " · ".join(f"{seats[seat].name}\u00a0{state.scores[seat]}" for seat in order)
    news = report.found.headlines() if report.found else []
    return [Say(champion, "accent"), Say(scores, "strong"), *map(Say, news)]


def _afterword(report: Report) -> list[Say]:
    if report.found is None:
        return []
    share = [Say(report.found.share.line(), "strong")] if report.found.share else []
    return [*share, *(Say(line, "accent") for line in report.found.afterword())]


def _draw_winner(canvas: Canvas, match: PlayedMatch, says: Sequence[Say]) -> int:
    """Gives the row after it."""
    width = canvas.width * 2 // 5 + 2 if canvas.pixels else canvas.width - 2
    rows = sum(len(wrapped(say.text, width)) for say in says)
    band = Region(0, 0, canvas.width, max(rows, canvas.height // 4 * canvas.pixels))
    canvas.fill(band, "felt" if canvas.pixels else "cloth")
    picture, words = band.split_vertical(-width - 1)
    draw_says(canvas, words.shrink((0, 1, 0, 0)), says, in_the_middle=True)
    winner = match.timeline.state.winner
    if canvas.pixels and winner is not None:
        frame = Region(
            2, picture.height // 10, picture.width // 5 + 3, picture.height * 9 // 10 + 1
        )
        is_own = match.people == (winner,)
        if is_own:
            taken = draw_picture(canvas, frame, "trophy", ground="felt")
        else:
            taken = draw_portrait(canvas, frame, match.seats, winner, "felt")
        room = picture.shrink((0, 0, 0, taken + 3))
        calls = [_("You win!") if is_own else f"{match.seats[winner].name}!", _("Win!")]
        fitting = (c for c in calls if (letters := lettering(c)) and letters.width <= room.width)
        draw_banner(canvas, room, next(fitting, calls[0]))
    return band.bottom


def _draw_race(canvas: Canvas, area: Region, match: PlayedMatch) -> int:
    state = match.timeline.state
    height = max(area.height, race_rows(state, area.width) + _LEAST_GRAPH)
    names = [seat.name for seat in match.seats]
    draw_race(canvas, Region(area.x, area.y, area.width, height), state, names)
    return area.y + height


def _draw_beside(canvas: Canvas, area: Region, report: Report) -> int:
    if report.standings:
        names = [seat.name for seat in report.match.seats]
        return draw_standings(canvas, area, report.standings, names)
    if report.found:
        return draw_figures(canvas, area, report.found)
    return canvas.paragraph(area, report.status, "muted")


def _draw_lessons(canvas: Canvas, area: Region, report: Report) -> int:
    if found := report.found:
        draw_lessons(canvas, area, found.reports[report.whose], len(found.reports) > 1)
    return area.bottom
