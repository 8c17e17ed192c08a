"""A solution's theme, its tempting move, and the sentence on why that one is wrong."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from holecards.bots.inference.deduction import deduce
from holecards.career.puzzles.solution import MoveOutcome, Solution, habit, same_move
from holecards.coach.moves import cards_kept, cards_played, next_seat, wins_the_match_by_knocking
from holecards.coach.reasons import HIGH_RANKS
from holecards.game.actions import Draw, Knock, Move, Play
from holecards.game.cards import RANKS, WILD_RANK, Card, count_twos
from holecards.game.masks import cards_of
from holecards.game.scoring import GOING_OUT_POINTS, MISSED_KNOCK_POINTS, lead, round_points
from holecards.game.view import SeatView
from holecards.words.cards import card_label, cards_label, suit_name
from holecards.words.i18n import N_, _, pgettext


class Theme(Enum):
    """The names, in lower case, stand in the collection and in the players' answers."""

    KNOCK_NOW = N_("Knock now")
    DO_NOT_KNOCK = N_("Do not knock")
    KEEP_THE_TWO = N_("Keep the 2")
    TOP_CARD = N_("Which card on top")
    READ_THE_DRAW = N_("Read their draw")
    MIND_THE_SCORE = N_("Mind the score")
    SPOT_THE_SET = N_("Spot the set")
    SAVE_THE_SET = N_("Save the set")
    HIGH_CARD = N_("Keep a high card")

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def title(self) -> str:
        return _(self.value)


class Contrast(NamedTuple):
    view: SeatView
    names: Sequence[str]
    best: MoveOutcome
    other: MoveOutcome

    @property
    def lead(self) -> int:
        return lead(self.view.counts, self.view.seat)

    @property
    def knock_points(self) -> int:
        """What a knock from ahead would score, were there no last lap."""
        seat = self.view.seat
        return round_points(self.view.counts, seat, seat)[seat]

    @property
    def played(self) -> tuple[Card, ...]:
        return cards_played(self.best.move)

    @property
    def played_otherwise(self) -> tuple[Card, ...]:
        return cards_played(self.other.move)

    @property
    def kept(self) -> tuple[Card, ...]:
        return cards_of(cards_kept(self.best.move, self.view))

    @property
    def kept_otherwise(self) -> tuple[Card, ...]:
        return cards_of(cards_kept(self.other.move, self.view))

    def gain(self, figure: str) -> float:
        """How much more of one of an outcome's figures the best move has."""
        return float(getattr(self.best, figure) - getattr(self.other, figure))

    def say(self, sentence: str, figure: str = "wins_round", **facts: object) -> str:
        """`{best}` and `{other}` are the moves; `{chance}` and `{other_chance}` their figures."""
        return sentence.format(
            best=_in_a_sentence(self.best.move),
            other=_in_a_sentence(self.other.move),
            chance=getattr(self.best, figure),
            other_chance=getattr(self.other, figure),
            **facts,
        )


def _in_a_sentence(move: Move) -> str:
    if isinstance(move, Play):
        return cards_label(move.cards)
    if isinstance(move, Draw):
        return pgettext("after / with", "a draw")
    return pgettext("after / with", "a knock")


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


CLOSE_TO_THE_TARGET = 6  # what going out scores at the least


def mind_the_score(c: Contrast) -> str | None:
    view, target = c.view, c.view.rules.target
    own = view.scores[view.seat]
    if wins_the_match_by_knocking(c.best.move, view):
        sentence = _(
            "A knock is sure to take you from {score} to {total}, which wins the match: "
            "a bigger win would add nothing but risk."
        )
        return c.say(sentence, score=own, total=own + c.knock_points)
    # Otherwise the score is the cause only where this round's points would not choose the move.
    if c.gain("worth") > 0.2 or c.gain("wins_round") < 12:
        return None
    leader = max(range(len(view.scores)), key=view.scores.__getitem__)
    if target - view.scores[leader] > CLOSE_TO_THE_TARGET:
        return None
    if leader == view.seat:
        sentence = _(
            "You have {score} of {target}, so winning the round counts for more than winning big: "
            "{chance}% with {best}, {other_chance}% with {other}."
        )
    else:
        sentence = _(
            "{name} has {score} of {target}, so you cannot afford to lose this round: "
            "you win it {chance}% of the time with {best}, {other_chance}% with {other}."
        )
    return c.say(sentence, name=c.names[leader], score=view.scores[leader], target=target)


def knock_now(c: Contrast) -> str | None:
    if not isinstance(c.best.move, Knock) or c.best.wins_round < 45 or c.gain("wins_round") < 15:
        return None
    if c.view.rules.last_lap:
        sentence = _(
            "Even though the others get one more turn, a knock wins the round {chance}% of the "
            "time; after {other} it is only {other_chance}%."
        )
    elif c.lead > 0:
        sentence = _(
            "You hold the fewest cards, so a knock cannot miss; after {other} you would win the "
            "round only {other_chance}% of the time."
        )
    elif isinstance(c.other.move, Draw):
        sentence = _(
            "You are level, and your {card} wins the tie {chance}% of the time; a draw puts you "
            "behind, and cuts your chance to {other_chance}%."
        )
    else:
        sentence = _(
            "You are level, and your {card} wins the tie {chance}% of the time; after {other} you "
            "would win the round only {other_chance}% of the time."
        )
    return c.say(sentence, card=card_label(c.view.hand[-1]))


def do_not_knock(c: Contrast) -> str | None:
    if not isinstance(c.other.move, Knock) or c.lead < 0:
        return None
    last_lap, misses = c.view.rules.last_lap, 100 - c.other.wins_round
    if c.lead > 0 and not last_lap:
        if not isinstance(c.best.move, Play) or c.best.wins_round < 80 or c.best.goes_out < 30:
            return None
        sentence = _(
            "A knock scores only {points}; after {best} you go out {chance}% of the time, which "
            "brings {bonus} points on top."
        )
        return c.say(sentence, "goes_out", points=c.knock_points, bonus=GOING_OUT_POINTS)
    # Whoever can play is not tempted by a mere tie, unless they hold a high card.
    tempts = c.lead > 0 or isinstance(c.best.move, Draw) or c.view.hand[-1][0] in HIGH_RANKS
    if misses < 55 or not tempts:
        return None
    if last_lap:
        sentence = _(
            "The others get one more turn to shed cards, so a knock misses {misses}% of the time, "
            "and a miss gives them {penalty} points each."
        )
    else:
        sentence = _(
            "You are only level, and your {card} loses the tie {misses}% of the time; a missed "
            "knock gives the others {penalty} points each."
        )
    card = card_label(c.view.hand[-1])
    return c.say(sentence, card=card, misses=misses, penalty=MISSED_KNOCK_POINTS)


_Reasons = dict[Theme, Callable[[Contrast], str | None]]

# The weightiest first.
_FOR_ANY_MOVES: _Reasons = {
    Theme.MIND_THE_SCORE: mind_the_score,
    Theme.KNOCK_NOW: knock_now,
    Theme.DO_NOT_KNOCK: do_not_knock,
}
_FOR_TWO_PLAYS: _Reasons = {
    Theme.READ_THE_DRAW: read_the_draw,
    Theme.KEEP_THE_TWO: keep_the_two,
    Theme.SPOT_THE_SET: spot_the_set,
    Theme.SAVE_THE_SET: save_the_set,
    Theme.TOP_CARD: top_card,
    Theme.HIGH_CARD: high_card,
}


class Explanation(NamedTuple):
    theme: Theme
    tempting: MoveOutcome
    why: str


def explain(
    view: SeatView, solution: Solution, names: Sequence[str], made: Move | None = None
) -> Explanation | None:
    """None where no fact that a player can see accounts for the best move.

    It is set against the move that was `made`; or else the habit, where that is wrong.
    """
    best, *others = solution
    usual = made or habit(view)
    for other in [other for other in others if same_move(other.move, usual)] or others:
        contrast = Contrast(view, names, best, other)
        if isinstance(other.move, Knock) and contrast.lead < 0:
            continue  # it tempts nobody
        two_plays = contrast.played and contrast.played_otherwise
        stays_in = contrast.kept and contrast.kept_otherwise
        reasons = _FOR_ANY_MOVES | (_FOR_TWO_PLAYS if two_plays and stays_in else {})
        for theme, reason in reasons.items():
            if why := reason(contrast):
                return Explanation(theme, other, why)
    return None
