"""The house rules and the limits of a table, in words."""

from typing import NamedTuple

from holecards.game.rules import MAX_SEATS, MIN_SEATS, Rules, largest_hand_size
from holecards.words.i18n import N_, _, ngettext


class SwitchWords(NamedTuple):
    title: str
    effect: str


SWITCH_WORDS = {
    "free_draw": SwitchWords(N_("Free draw"), N_("You may draw even when you could play.")),
    "suit_sets": SwitchWords(
        N_("Suit sets"), N_("A set also fits if one of its cards has the top card's suit.")
    ),
    "wild_sets": SwitchWords(
        N_("Wild sets"), N_("2s may fill a set of another rank, up to four cards in all.")
    ),
    "last_lap": SwitchWords(
        N_("Last lap"), N_("After a knock, everyone else has one more turn to play or draw.")
    ),
    "hidden_counts": SwitchWords(
        N_("Hidden counts"), N_("The screen does not show how many cards the others hold.")
    ),
}
PRESET_WORDS = {
    "classic": SwitchWords(N_("Classic"), N_("One round decides: quick, and mostly luck.")),
    "match": SwitchWords(N_("Match"), N_("Round after round, for points. The usual game.")),
    "expert": SwitchWords(
        N_("Expert"), N_("Seven cards, more sets and a last lap: thinking pays most.")
    ),
}


def switches_on(rules: Rules) -> list[SwitchWords]:
    return [words for switch, words in SWITCH_WORDS.items() if getattr(rules, switch)]


def switch_sentence(words: SwitchWords) -> str:
    return f"{_(words.title)}: {_(words.effect)}"


def match_length(target: int) -> str:
    if target == 1:
        return _("Classic: one round")
    return ngettext("to {count} point", "to {count} points", target).format(count=target)


def seat_count_problem(seats: int) -> str:
    return _("A table has {fewest} to {most} seats, not {count}.").format(
        fewest=MIN_SEATS, most=MAX_SEATS, count=seats
    )


def hand_size_problem(seats: int, hand_size: int) -> str:
    return _("{seats} seats can be dealt at most {most} cards each, not {count}.").format(
        seats=seats, most=largest_hand_size(seats), count=hand_size
    )
