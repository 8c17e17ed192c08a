"""The rules and house rules in words, for help, the menus and `holecards rules`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holecards.base.i18n import N_, _, ngettext
from holecards.game.cards import Card
from holecards.game.rules import MAX_SEATS, MIN_SEATS, Rules, largest_hand_size
from holecards.game.scoring import good_round
from holecards.words.cards import cards_label


class SwitchWords(NamedTuple):
    """The name of a house rule, and what it does. Both are marked for translation."""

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


def switches_on(rules: Rules) -> list[SwitchWords]:
    return [words for switch, words in SWITCH_WORDS.items() if getattr(rules, switch)]


def switch_sentence(words: SwitchWords) -> str:
    return f"{_(words.title)}: {_(words.effect)}"


def match_length(target: int) -> str:
    if target == 1:
        return _("one round")
    return ngettext("to {count} point", "to {count} points", target).format(count=target)


def head_starts_sentence(by_name: Iterable[tuple[str, int]]) -> str:
    """Who begins with how many points; empty if nobody has a head start."""
    given = [f"{name} {points}" for name, points in by_name if points]
    sentence = ngettext("Head start: {points}.", "Head starts: {points}.", len(given))
    return sentence.format(points=", ".join(given)) if given else ""


def head_start_warning(names: Sequence[str], rules: Rules) -> str:
    """A sentence on a head start after which one good round would end the match; or else empty."""
    points = rules.with_head_start(rules.head_start).starting_scores(len(names))
    most = max(points)
    if not most or rules.target - most > good_round(len(names)):
        return ""
    sentence = _("With that head start, {name} could win in one round.")
    return sentence.format(name=names[points.index(most)])


def seat_count_problem(seats: int) -> str:
    return _("A table has {fewest} to {most} seats, not {count}.").format(
        fewest=MIN_SEATS, most=MAX_SEATS, count=seats
    )


def hand_size_problem(seats: int, hand_size: int) -> str:
    return _("{seats} seats can be dealt at most {most} cards each, not {count}.").format(
        seats=seats, most=largest_hand_size(seats), count=hand_size
    )


class Example(NamedTuple):
    """Cards that fit on a pile, and why. The pile's top card is its last."""

    played: list[Card]
    pile: list[Card]
    why: str

    @property
    def sentence(self) -> str:
        return _("{cards} on {pile}: {why}.").format(
            cards=cards_label(self.played), pile=cards_label(self.pile), why=self.why
        )


class Section(NamedTuple):
    """A part of the rule book, already translated."""

    title: str
    paragraphs: list[str]
    examples: tuple[Example, ...] = ()

    @property
    def sentences(self) -> list[str]:
        """All of it in words, for where no cards can be pictured."""
        return [*self.paragraphs, *(example.sentence for example in self.examples)]


def in_three_lines() -> list[str]:
    """The game for someone who has a moment."""
    return [
        _("Get rid of your cards. Match the pile's suit or number."),
        _("A 2 fits on anything. If nothing fits, draw a card."),
        _("Do you hold the fewest cards? Knock, to win the round."),
    ]


def how_to_play(rules: Rules | None = None) -> list[Section]:
    """The game for someone who has never played it. It fits one screen."""
    target = (rules or Rules()).target
    race = _("The first to {target} points wins the match.").format(target=target)
    wins = _("Play your last card to go out, or have the fewest after a knock: you win the round.")
    singles = (
        Example(["9H"], ["4H"], _("the same suit")),
        Example(["5S"], ["5H"], _("the same number")),
        Example(["2D"], ["8S"], _("a 2 on anything")),
        Example(["JH"], ["2C"], _("anything on a 2")),
    )
    sets = (
        Example(["QD", "QS"], ["6C", "6H"], _("any pair on a pair, any three on three")),
        Example(["QD", "QS"], ["QH", "JH"], _("two fit if a queen is in the top two cards")),
        Example(
            ["5C", "5D", "5H"], ["5S", "9S", "KS"], _("three fit if a 5 is in the top three cards")
        ),
    )
    knock = _(
        "Do you think that you have the fewest cards? Knock, and all show theirs. "
        "If you miss, the others get 5 points."
    )
    return [
        Section(_("Aim"), [_("Get rid of your cards. On your turn, play, draw or knock.")]),
        Section(
            _("Play"), [_("Match the pile's top card: its suit, or its number or letter.")], singles
        ),
        Section(_("Sets"), [_("Two, three or four alike can go at once.")], sets),
        Section(
            _("Draw"), [_("Nothing fits? Draw one card from the stock. Then your turn is over.")]
        ),
        Section(_("Knock"), [knock]),
        Section(_("Win"), [f"{wins} {race}" if target > 1 else wins]),
    ]


def details() -> list[Section]:
    """The rules that can wait until someone asks."""
    points = [
        _("The winner of a round gets 1 point."),
        _("Each card that another player has more than the winner adds 1 point."),
        _("Going out, by playing your last card, adds 5 points."),
        _("If you knock and do not win, you miss: everyone else gets 5 points."),
        _("To win the match, you need enough points, and more than anyone else."),
    ]
    tie = _(
        "With as many cards, the highest card wins, then the next. An ace is highest, and a 2 "
        "lowest. If all are the same, the first player after the knocker wins."
    )
    sets = _(
        "Four alike fit on four alike, or if one like them is in the top four. A set of 2s always "
        "fits, and any set fits on a 2. You choose which card lies on top."
    )
    stock = _("When the stock is empty, the pile is shuffled into a new one. Its top four stay.")
    return [
        Section(_("Points"), points),
        Section(_("A tie"), [tie]),
        Section(_("More about sets"), [sets]),
        Section(_("The stock"), [stock]),
    ]


def house_rules(rules: Rules | None = None) -> Section:
    """Those in force under `rules`; without any, all that there are."""
    switches = switches_on(rules) if rules else list(SWITCH_WORDS.values())
    paragraphs = list(map(switch_sentence, switches))
    if rules is None:
        paragraphs.append(_("A match may go to 1 to 500 points, with 3 to 10 cards each."))
        paragraphs.append(_("A head start gives a player points before the first round."))
        return Section(_("House rules"), paragraphs)
    table = _("Everyone starts a round with {count} cards.").format(count=rules.hand_size)
    if rules.head_start:
        points = ", ".join(map(str, rules.head_start))
        paragraphs.append(_("Head starts, in seat order: {points}.").format(points=points))
    return Section(_("House rules"), [table, *paragraphs])


def coach_terms() -> Section:
    return Section(
        _("The coach's figures"),
        [
            _("Worth: the points to expect from this round, less the average of the others'."),
            _("Cost: how much less a move is worth than the best one."),
            _(
                "Accuracy: 100% if no move cost anything, and half for every 1.4 that a round "
                "cost. One big mistake weighs more than several slips."
            ),
            _(
                "The daily deal's squares: one for each round, green (+) if it cost little, "
                "then yellow (~), then red (-). White (.) had no choice."
            ),
        ],
    )
