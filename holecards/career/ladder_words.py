"""The ladder in words, for the screen and for line mode alike."""

from holecards.bots.ladder.rungs import RUNGS, Rung
from holecards.career.ladder import Climb, Ladder, Step
from holecards.career.news import RungResult
from holecards.words.i18n import _


def climb_title(expert: bool) -> str:
    return _("The expert ladder") if expert else _("The ladder")


def rung_of_eight(number: int) -> str:
    return _("rung {number} of {total}").format(number=number, total=len(RUNGS))


def rung_title(rung: Rung, expert: bool) -> str:
    """The ratings were measured under the default rules."""
    return f"{rung.number} {rung.name}" + ("" if expert else f" ({rung.rating})")


def next_up(ladder: Ladder) -> str:
    rung = RUNGS[ladder.next_rung - 1]
    if ladder.unfinished:
        sentence = _("Your match against {name} goes on: {rung}.")
    elif ladder.current.topped:
        sentence = _("All are beaten. {name} will play again.")
    else:
        sentence = _("Next: {name}, {rung}.")
    return sentence.format(name=rung.name, rung=rung_of_eight(rung.number))


def record_against(step: Step) -> str:
    return _("{won} won, {lost} lost").format(won=step.won, lost=step.lost)


def about_rung(climb: Climb, step: Step) -> str:
    """The habit is the prize for beating them."""
    if step.rung.number <= climb.beaten:
        return step.rung.habit
    if step.rung.number == climb.next_rung:
        return _("Win a match to 25, and watch for a habit.")
    return _("Beat {name} first.").format(name=RUNGS[step.rung.number - 2].name)


def ladder_terms(expert: bool) -> str:
    if expert:
        return _("Expert rules, where thinking counts for far more. Not rated.")
    return _("Rated. The tracker is allowed, but no hint or undo.")


def rung_headline(result: RungResult) -> str:
    if result.tops_the_ladder:
        if result.expert:
            return _("You have topped the expert ladder!")
        return _("You have topped the ladder!")
    sentence = _("{name} is beaten: {rung}.") if result.won else _("{name} holds {rung}.")
    return sentence.format(name=result.rung.name, rung=rung_of_eight(result.rung.number))


def rung_rewards(result: RungResult) -> list[str]:
    """What a first win over the rung brings."""
    rewards = [result.rung.habit] if result.first_win and not result.expert else []
    if result.tops_the_ladder and not result.expert:
        rewards.append(_("It opens again under the expert rules."))
    return rewards
