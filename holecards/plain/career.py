"""The ladder, the daily deal and the puzzles."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from holecards.career.daily import (
    DailyHistory,
    day_name,
    day_status,
    day_terms,
    open_daily,
    streak_label,
)
from holecards.career.ladder import (
    Ladder,
    about_rung,
    climb_title,
    ladder_match,
    ladder_of,
    ladder_terms,
    next_up,
    record_against,
    rung_title,
)
from holecards.career.puzzles.progress import by_theme, puzzle_standing, puzzle_streak, share_right
from holecards.career.puzzles.puzzle import (
    Puzzle,
    Verdict,
    comes_back,
    compared,
    judgement,
    puzzle_title,
)
from holecards.career.puzzles.session import PuzzleSession
from holecards.match.lineups import own_name
from holecards.plain import table, telling
from holecards.plain.archive import read_archive
from holecards.plain.console import Leave, TypedCommand, back_command, obey
from holecards.plain.host import Host
from holecards.plain.menu import pick
from holecards.words.i18n import _, pgettext


def climb(host: Host) -> None:
    name, say = own_name(host.settings), host.console.say
    ladder = ladder_of(read_archive(host.console).played, name, host.settings)
    say(next_up(ladder), ladder_terms(ladder.current.expert))
    if wish := pick(host.console, _("Whom will you play?"), dict(_open_rungs(ladder))):
        host.open(ladder_match(name, host.settings, wish))


def daily(host: Host) -> None:
    diary = DailyHistory(read_archive(host.console), host.settings)
    host.console.say(streak_label(diary) + ".", day_terms(diary, diary.today))
    days = {
        day: f"{day_name(diary, day)}: {day_status(diary, day)}"
        for day in reversed(diary.recent_days())
    }
    if day := pick(host.console, _("Which day? Only today's first try counts."), days):
        host.open(open_daily(DailyHistory(read_archive(host.console), host.settings), day))


def puzzles(host: Host) -> None:
    console, course = host.console, PuzzleSession(read_archive(host.console), host.settings)
    console.say(*course.faults)
    host.say_once(_("Type help to hear what you can type."))
    with suppress(Leave):
        while True:
            puzzle = course.next_puzzle()
            console.say(puzzle_title(puzzle) + ".")
            table.play(console, question := puzzle.question())
            if question.chosen is None:
                return
            host.keep_own_name([course.name])
            course.answer(puzzle, question.chosen)
            console.say(*_verdict(puzzle, puzzle.verdict(question.chosen)))
            console.say(puzzle_streak(course.progress), course.problem)
            _until_the_next(host, course, puzzle)


def _open_rungs(ladder: Ladder) -> Iterator[tuple[tuple[int, bool], str]]:
    """The next opponent first."""
    for expert in (ladder.current.expert, not ladder.current.expert):
        rungs = ladder.climb(expert)
        for step in reversed(rungs.steps):
            if ladder.allows(step.rung.number, expert):
                title = climb_title(expert) + ", " if expert else ""
                title += rung_title(step.rung, expert).split(" ", 1)[1]
                about = f"{record_against(step)}. {about_rung(rungs, step)}"
                yield (step.rung.number, expert), f"{title}; {about}"


def _verdict(puzzle: Puzzle, verdict: Verdict) -> Iterator[str]:
    yield judgement(verdict)
    yield f"{verdict.theme.title}." if verdict.theme else ""
    yield verdict.why
    for label, outcome in compared(puzzle, verdict):
        yield _("{move}. Worth {worth}, and a {chance} chance to win the round.").format(
            move=f"{label}: {telling.move(outcome.move)}",
            worth=f"{outcome.worth:+z.1f}",
            chance=f"{outcome.wins_round}%",
        )
    yield comes_back(puzzle, verdict)


def _until_the_next(host: Host, course: PuzzleSession, puzzle: Puzzle) -> None:
    console, lines = host.console, list[str]()
    guide = _("Press enter for the next puzzle, or type play, progress or back.")
    themes = [f"{title}: {share_right(t)}." for title, t in by_theme(course.progress) if t.answered]
    commands = [
        TypedCommand(
            "play",
            pgettext("typed", "play"),
            _("play it out"),
            lambda: table.play(console, puzzle.rest_of_the_round()),
        ),
        TypedCommand(
            "progress",
            pgettext("typed", "progress"),
            _("how you are doing, by theme"),
            partial(console.say, puzzle_standing(course.progress), *themes),
        ),
        back_command(),
    ]
    while "" not in lines:
        console.say(guide)
        obey(console, commands, lines.append)
