"""Why to knock, or not to, and when the score decides. Each is silent where it is not the cause."""

from holecards.career.puzzles.contrast import Contrast
from holecards.coach.moves import wins_the_match_by_knocking
from holecards.coach.reasons import HIGH_RANKS
from holecards.game.actions import Draw, Knock, Play
from holecards.game.scoring import GOING_OUT_POINTS, MISSED_KNOCK_POINTS
from holecards.words.cards import card_label
from holecards.words.i18n import _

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
