"""The hint, the tracker, the review and the match report, in sentences."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from holecards.career.debrief import Debrief, debrief
from holecards.career.report import (
    cost_label,
    lesson_of,
    luck_sentence,
    report_figures,
    round_label,
    try_again,
)
from holecards.coach.moves import next_seat
from holecards.coach.outcomes import match_chance_label, percentage
from holecards.coach.verdict import Verdict
from holecards.game.cards import in_deck_order
from holecards.game.view import playable_cards
from holecards.match.playback import PastRound, PlayedMatch
from holecards.match.seat import Seat
from holecards.match.tables import second_try
from holecards.plain import telling, turn
from holecards.plain.console import Console, number_in
from holecards.storage.settings.preferences import Settings
from holecards.words.cards import card_label
from holecards.words.events import card_count, percent
from holecards.words.i18n import _

_MOST_OPTIONS = 3


def hint(seat: Seat) -> Iterator[str]:
    advice, view = seat.hint_question()(), seat.view()
    yield _("Best: {move}.").format(move=telling.move(advice.options[0].move))
    yield advice.why
    for option in advice.options[:_MOST_OPTIONS]:
        sentence = _("{move}. Worth {worth}; chance to win the round: {chance}.").format(
            move=turn.numbered(option.move, view),
            worth=f"{option.points:+z.1f}",
            chance=f"{percentage(option.win_chance)}%",
        )
        yield _with_the_match(sentence, percentage(option.match_chance), advice.match_decides)


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    yield verdict.judgement
    yield f"{verdict.theme.title}." if verdict.theme else ""
    yield verdict.why
    for label, outcome in verdict.compared:
        sentence = _("{move}. Worth {worth}, and a {chance} chance to win the round.").format(
            move=f"{label}: {telling.move(outcome.move)}",
            worth=f"{outcome.worth:+z.1f}",
            chance=f"{outcome.wins_round}%",
        )
        yield _with_the_match(sentence, outcome.wins_match, verdict.match_decides)


def _with_the_match(sentence: str, chance: int, match_decides: bool) -> str:
    return f"{sentence} {match_chance_label(chance)}." if match_decides else sentence


def tracker(seat: Seat) -> Iterator[str]:
    scene, view = seat.scene(), seat.view()
    for reading in seat.tracker_question()():
        yield f"{scene.names[reading.seat]}: {card_count(scene.counts[reading.seat] or 0)}."
        yield from reading.reasons
        if reading.seat == next_seat(view, view.seat):
            for card in in_deck_order(playable_cards(view)):
                yield _("Can follow {card}: {chance}.").format(
                    card=card_label(card), chance=percent(reading.follows[card])
                )


class Reviewer:
    """Reviews one round, and has `play` run a second try at any of its moves."""

    def __init__(self, console: Console, play: Callable[[Seat], object]) -> None:
        self._console, self._play = console, play
        self.retries: list[Callable[[], Seat]] = []  # by the numbers that were last said

    def tell(self, past: PastRound) -> None:
        hand, names, say = past.whose[0], [player.name for player in past.seats], self._console.say
        say(_("Review: {name}").format(name=names[hand]) + ".")
        found = past.review(hand)
        if not found.decisions:
            say(_("{name} had no move in this round.").format(name=names[hand]))
            return
        say(found.summary)
        for number, decision in enumerate(found.decisions, start=1):
            top = telling.top_card(past.scene(hand, decision.position))
            say(f"{number}: {telling.move(decision.move)}. {top} {decision.verdict}")
        if past.is_history:
            self.retries = [
                partial(second_try, past, hand, each.position) for each in found.decisions
            ]
            say(_("Type a move's number to try it again."))

    def retry(self, line: str) -> bool:
        """Whether the line was the number of a reviewed move, which has then been tried again."""
        index = number_in(line, len(self.retries))
        if index is None:
            return False
        self._console.say(_("Practice, not recorded") + ".")
        self._play(self.retries[index]())
        self._console.say(_("The second try is over."))
        return True


def tell_report(
    console: Console, match: PlayedMatch, settings: Settings
) -> list[Callable[[], Seat]]:
    """Say the report. Returns a second try at each of the moves that it has numbered."""
    said: set[str] = set()

    def say_what_is_new(found: Debrief) -> None:
        lines = [line for line in _report_lines(found) if line not in said]
        said.update(lines)
        console.say(*lines)

    found = debrief(match, settings, console.waiting(_("Grading the moves.")), say_what_is_new)
    say_what_is_new(found)
    lessons = [choice for report in found.reports for choice in report.costliest]
    if lessons:
        console.say(_("Type a move's number to try it again."))
    return [partial(try_again, match, choice) for choice in lessons]


def _report_lines(found: Debrief) -> Iterator[str]:
    yield from (*found.headlines(), *found.afterword())
    numbers = count(1)
    for report in found.reports:
        figures = report_figures(report, report.seat in found.news.personal_bests)
        yield f"{report.name}." if len(found.reports) > 1 else ""
        yield from (f"{label}: {figure}." for label, figure in figures)
        yield luck_sentence(report)
        for choice in report.costliest:
            where = f"{round_label(choice)}, {cost_label(choice)}"
            yield f"{next(numbers)}: {where}. {lesson_of(choice)}"
    if found.share:
        yield _("To share: {line}").format(line=found.share.line(plain=True))
