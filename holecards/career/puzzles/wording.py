"""What both front ends say of puzzles."""

from holecards.career.puzzles.collection import LEVELS, collection
from holecards.career.puzzles.progress import Progress, Tally
from holecards.career.puzzles.puzzle import Puzzle, Verdict
from holecards.career.puzzles.solution import Outcome
from holecards.career.puzzles.themes import Theme
from holecards.words.events import move_label
from holecards.words.i18n import _


def title(puzzle: Puzzle) -> str:
    if puzzle.mistake:
        return _("Your own move of {date}").format(date=puzzle.mistake[0].isoformat())
    return _("Puzzle, level {level}").format(level=puzzle.level)


def judgement(verdict: Verdict) -> str:
    if verdict.right:
        return _("Right: {move}!").format(move=move_label(verdict.best.move))
    return _("Not quite. Best: {move}.").format(move=move_label(verdict.best.move))


def compared(puzzle: Puzzle, verdict: Verdict) -> list[tuple[str, Outcome]]:
    """The moves whose figures are shown, each with what it is."""
    rows = [(_("best"), verdict.best)]
    if not verdict.right:
        rows.append((_("yours"), verdict.answer))
    if verdict.tempting != verdict.answer:
        rows.append((_("last time") if puzzle.mistake else _("tempting"), verdict.tempting))
    return rows


def comes_back(puzzle: Puzzle, verdict: Verdict) -> str:
    if not puzzle.mistake:
        return ""
    return _("That mistake is mended.") if verdict.right else _("It will come back in a few days.")


def streak(progress: Progress) -> str:
    sentence = _("Streak {streak}, best {best}.")
    return sentence.format(streak=progress.streak, best=progress.best_streak)


def standing(progress: Progress) -> str:
    right, answered = progress.tally()
    return _("Level {level} of {levels}. {right} right of {answered}; {left} to go.").format(
        level=progress.level,
        levels=LEVELS,
        right=right,
        answered=answered,
        left=len(collection()) - answered,
    )


def by_theme(progress: Progress) -> list[tuple[str, Tally]]:
    rows = [(theme.title, progress.tally(theme)) for theme in Theme]
    own = progress.own_tally()
    return [*rows, (_("Your own mistakes"), own)] if own.answered else rows


def score(tally: Tally) -> str:
    return _("{right} of {answered}").format(**tally._asdict()) if tally.answered else "–"
