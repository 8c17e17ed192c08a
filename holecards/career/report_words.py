"""The match report in words, for the screen and for line mode alike."""

from collections.abc import Mapping, Sequence

from holecards.career.report import SeatReport
from holecards.coach.moves import cards_played, goes_out, knock_would_miss
from holecards.coach.performance import Choice, Mistake, Performance
from holecards.game.actions import Draw, Knock, Play
from holecards.game.scoring import lead
from holecards.words.cards import cards_label
from holecards.words.i18n import N_, _, ngettext

# The least luck that each sentence takes, in standard deviations.
_LUCK = (
    (0.9, N_("The cards were very kind.")),
    (0.3, N_("The cards were a little kind.")),
    (-0.3, N_("The cards were even.")),
    (-0.9, N_("The cards were a little unkind.")),
    (float("-inf"), N_("The cards were very unkind.")),
)


def accuracy_figure(performance: Performance) -> str:
    """100% is kept for giving nothing away."""
    if performance.accuracy is None:
        return "–"
    return f"{min(round(performance.accuracy), 99 if performance.cost else 100)}%"


def best_moves(performance: Performance) -> str:
    words = ngettext("{best} of {count} choice", "{best} of {count} choices", performance.choices)
    return words.format(best=performance.best, count=performance.choices)


def knocks(report: SeatReport) -> str:
    return _("{made} made, {missed} missed").format(made=report.knocks, missed=report.knocks_missed)


def figures(report: SeatReport, is_personal_best: bool) -> list[tuple[str, str]]:
    best_yet = ", " + _("your best yet") if is_personal_best else ""
    return [
        (_("Accuracy"), accuracy_figure(report.performance) + best_yet),
        (_("Best move"), best_moves(report.performance)),
        (_("Knocks"), knocks(report)),
    ]


def luck_sentence(report: SeatReport) -> str:
    return next(_(sentence) for least, sentence in _LUCK if report.luck >= least)


def round_grades(by_seat: Mapping[int, Performance], names: Sequence[str]) -> str:
    """For the end of a round; nothing for a seat whose every move was forced."""
    told = []
    for seat, (_rounds, choices, best, _costs) in by_seat.items():
        words = ngettext(
            "{name}: best move, {best} time of {count}.",
            "{name}: best move, {best} times of {count}.",
            best,
        )
        told += [words.format(name=names[seat], best=best, count=choices)] if choices else []
    return " ".join(told)


def round_of(choice: Choice) -> str:
    return _("round {round}").format(round=choice.turn.view.round)


def cost_of(choice: Choice) -> str:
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
