"""The match report: how each person played, as far as this match alone tells."""

from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

from holecards.bots.simulation.equity import net_points
from holecards.career.rating import usual_cost
from holecards.coach.moves import cards_played, goes_out, knock_would_miss
from holecards.coach.performance import (
    Choice,
    Mistake,
    Performance,
    accuracy_figure,
    graded,
    unforced_moves,
)
from holecards.game.actions import Draw, Knock, Play
from holecards.game.scoring import lead
from holecards.match.playback import PlayedMatch
from holecards.match.seat import Seat
from holecards.match.tables import second_try
from holecards.words.cards import cards_label
from holecards.words.i18n import N_, _, ngettext
from holecards.words.progress import Progress

COSTLIEST = 3
ROUND_SPREAD = 5.0  # how many points a round's result usually lies from an even one


class SeatReport(NamedTuple):
    seat: int
    name: str
    choices: tuple[Choice, ...]
    rounds: tuple[Performance, ...]
    knocks: int
    knocks_missed: int
    luck: float  # in standard deviations: above 0, the cards were kind

    @property
    def performance(self) -> Performance:
        return Performance.of(self.choices, len(self.rounds))

    @property
    def costliest(self) -> list[Choice]:
        costly = [choice for choice in self.choices if choice.cost]
        return sorted(costly, key=lambda choice: -choice.cost)[:COSTLIEST]


def try_again(match: PlayedMatch, choice: Choice) -> Seat:
    position = choice.turn.position
    return second_try(match.past_round(position), choice.turn.view.seat, position)


def match_report(match: PlayedMatch, progress: Progress | None = None) -> tuple[SeatReport, ...]:
    """One for each of `match.whose`. Slow only for moves that are not graded yet."""
    choices = graded(unforced_moves(match.timeline, match.whose), progress)
    by_seat = {seat: [c for c in choices if c.turn.view.seat == seat] for seat in match.whose}
    results = match.timeline.state.results
    costs = [
        fsum(choice.cost for choice in by_seat[seat])
        if seat in by_seat
        else usual_cost(player.bot or "") * len(results)
        for seat, player in enumerate(match.seats)
    ]

    def luck(seat: int) -> float:
        """The result, without what the seat gave away and what the others gave it."""
        result = fsum(net_points(each.points, seat) for each in results)
        gifts = fmean(costs[:seat] + costs[seat + 1 :])
        return (result + costs[seat] - gifts) / (ROUND_SPREAD * sqrt(max(1, len(results))))

    return tuple(
        SeatReport(
            seat=seat,
            name=match.seats[seat].name,
            choices=tuple(own),
            rounds=tuple(
                Performance.of([choice for choice in own if choice.turn.view.round == number], 1)
                for number in range(1, len(results) + 1)
            ),
            knocks=sum(result.knocker == seat for result in results),
            knocks_missed=sum(result.knocker == seat and result.missed for result in results),
            luck=luck(seat),
        )
        for seat, own in by_seat.items()
    )


# The least luck that each sentence takes, in standard deviations.
_LUCK = (
    (0.9, N_("The cards were very kind.")),
    (0.3, N_("The cards were a little kind.")),
    (-0.3, N_("The cards were even.")),
    (-0.9, N_("The cards were a little unkind.")),
    (float("-inf"), N_("The cards were very unkind.")),
)


def best_moves_label(performance: Performance) -> str:
    words = ngettext("{best} of {count} choice", "{best} of {count} choices", performance.choices)
    return words.format(best=performance.best, count=performance.choices)


def knocks_label(report: SeatReport) -> str:
    return _("{made} made, {missed} missed").format(made=report.knocks, missed=report.knocks_missed)


def report_figures(report: SeatReport, is_personal_best: bool) -> list[tuple[str, str]]:
    best_yet = ", " + _("your best yet") if is_personal_best else ""
    return [
        (_("Accuracy"), accuracy_figure(report.performance) + best_yet),
        (_("Best move"), best_moves_label(report.performance)),
        (_("Knocks"), knocks_label(report)),
    ]


def luck_sentence(report: SeatReport) -> str:
    return next(_(sentence) for least, sentence in _LUCK if report.luck >= least)


def round_label(choice: Choice) -> str:
    return _("round {round}").format(round=choice.turn.view.round)


def cost_label(choice: Choice) -> str:
    return _("cost {cost}").format(cost=f"{choice.cost:.1f}")


def lesson_of(choice: Choice) -> str:
    """What was done, and what would have been better."""
    return f"{_what_was_done(choice)} {_what_was_better(choice)}"


def _what_was_done(choice: Choice) -> str:
    match choice.turn.move:
        case Draw():
            return _("You drew.")
        case Knock():
            return _("You knocked.")
        case Play(cards=cards) if choice.mistake is Mistake.SPENT_TWO:
            return _("You spent {cards}.").format(cards=cards_label(cards))
        case Play(cards=cards):
            return _("You played {cards}.").format(cards=cards_label(cards))


def _what_was_better(choice: Choice) -> str:
    view, better = choice.turn.view, choice.better
    if isinstance(better, Knock):
        is_sure = lead(view.counts, view.seat) > 0 and not view.rules.last_lap
        return _("A knock was sure to win.") if is_sure else _("A knock was better.")
    if not isinstance(better, Play):
        if choice.mistake is Mistake.EARLY_KNOCK and knock_would_miss(view, view.seat):
            return _("It was sure to miss.")
        return _("Drawing was better.")
    if goes_out(better, view):
        sentence = _("You could go out with {cards}.")
    elif choice.mistake is Mistake.MISSED_SET:
        sentence = _("The set {cards} fitted.")
    elif choice.mistake is Mistake.SPENT_TWO:
        sentence = _("{cards} fitted too.")
    elif set(better.cards) == set(cards_played(choice.turn.move)):
        return _("Better with {card} on top.").format(card=cards_label(better.cards[-1:]))
    else:
        sentence = _("Better: {cards}.")
    return sentence.format(cards=cards_label(cards_played(better)))
