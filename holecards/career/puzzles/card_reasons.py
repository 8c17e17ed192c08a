"""Why one play beats another. Each is silent where the figures do not bear it out."""

from holecards.bots.inference.deduction import deduce
from holecards.career.puzzles.contrast import Contrast
from holecards.coach.moves import next_seat
from holecards.game.cards import RANKS, WILD_RANK, Card, count_twos
from holecards.words.cards import card_label, cards_label, suit_name
from holecards.words.i18n import _

_QUEEN_OR_BETTER = "QKA"


def read_the_draw(c: Contrast) -> str | None:
    top, other_top = c.played[-1], c.played_otherwise[-1]
    if c.gain("answered") > -25 or WILD_RANK in (top[0], other_top[0]):
        return None
    seat = next_seat(c.view, c.view.seat)
    oldest = deduce(c.view).groups[seat][0]
    clues = [card for card in oldest.stuck_on if card[-1] == top[-1] != other_top[-1]]
    if not clues or 2 * oldest.size < c.view.counts[seat]:
        return None
    sentence = _(
        "{name} drew on {clue}, and so is short of {suit}: the chance of an answer is {chance}% "
        "on {top}, but {other_chance}% on {other_top}."
    )
    return c.say(
        sentence,
        "answered",
        name=c.names[seat],
        clue=card_label(clues[-1]),
        suit=suit_name(top),
        top=card_label(top),
        other_top=card_label(other_top),
    )


def keep_the_two(c: Contrast) -> str | None:
    if count_twos(c.kept) <= count_twos(c.kept_otherwise) or c.gain("plays_again") < 15:
        return None
    sentence = _(
        "A 2 fits on anything, so keep it for later: you play again next turn {chance}% of the "
        "time after {best}, but {other_chance}% after {other}."
    )
    return c.say(sentence, "plays_again")


def spot_the_set(c: Contrast) -> str | None:
    if len(c.played) <= len(c.played_otherwise) or c.gain("wins_round") < 10:
        return None
    sentence = _(
        "{best} fit as a set and shed {count} cards at once: you win the round {chance}% of the "
        "time, against {other_chance}% after {other}."
    )
    return c.say(sentence, count=len(c.played))


def save_the_set(c: Contrast) -> str | None:
    rank = c.played_otherwise[-1][0]
    saved = [card for card in c.kept if card[0] == rank != WILD_RANK]
    if len(saved) < 2 or c.played[-1][0] == rank or c.gain("goes_out") < 10:
        return None
    if len(c.played_otherwise) > len(c.played):
        sentence = _(
            "{cards} have more ways to fit later, so shed {best} while you can: "
            "you then go out {chance}% of the time, not {other_chance}%."
        )
    else:
        sentence = _(
            "{best} keeps {cards} together, to go in one turn: you then go out {chance}% of the "
            "time, against {other_chance}% after {other}."
        )
    return c.say(sentence, "goes_out", cards=cards_label(saved))


def top_card(c: Contrast) -> str | None:
    top, other_top = c.played[-1], c.played_otherwise[-1]
    if len(c.played) != len(c.played_otherwise) or count_twos(c.played) != count_twos(
        c.played_otherwise
    ):
        return None
    if WILD_RANK in (top[0], other_top[0]):
        return None
    tops = {"top": card_label(top), "other_top": card_label(other_top)}
    followers = [card for card in c.kept if card[-1] == top[-1] and card[0] != WILD_RANK]
    if followers and c.gain("plays_again") >= 18:
        sentence = _(
            "With {top} on top, your {card} can follow suit: you play again next turn {chance}% "
            "of the time, against {other_chance}% with {other_top} on top."
        )
        return c.say(sentence, "plays_again", card=card_label(followers[-1]), **tops)
    if c.gain("answered") <= -18 and _in_sight(c, top) >= _in_sight(c, other_top) + 2:
        sentence = _(
            "You can see {count} {suit}, so few are left for {name}: the chance of an answer is "
            "{chance}% on {top}, but {other_chance}% on {other_top}."
        )
        name = c.names[next_seat(c.view, c.view.seat)]
        count = _in_sight(c, top)
        return c.say(sentence, "answered", name=name, count=count, suit=suit_name(top), **tops)
    return None


def high_card(c: Contrast) -> str | None:
    high, lower = c.kept[-1], c.kept_otherwise[-1]
    if high[0] not in _QUEEN_OR_BETTER or RANKS.index(high[0]) - RANKS.index(lower[0]) < 2:
        return None
    if len(c.played) != len(c.played_otherwise) or c.lead + len(c.played) not in (0, 1):
        return None
    # With a better chance to play on as well, the tie might not be the cause.
    if c.gain("wins_round") < 12 or c.gain("plays_again") > 10 or c.gain("answered") < -15:
        return None
    sentence = _(
        "The counts are close, and a tie goes to the highest card: keeping {high} wins the round "
        "{chance}% of the time, keeping {lower} only {other_chance}%."
    )
    return c.say(sentence, high=card_label(high), lower=card_label(lower))


def _in_sight(c: Contrast, top: Card) -> int:
    return sum(card[-1] == top[-1] for card in (*c.view.pile, *c.view.hand))
