"""Why the rules refuse an action."""

from holecards.game.actions import Action, Play, Refusal
from holecards.words.cards import cards_label
from holecards.words.i18n import N_, _

_SENTENCES = {
    Refusal.MATCH_OVER: N_("The match is over."),
    Refusal.ROUND_OVER: N_("The round is over; the next one must be dealt first."),
    Refusal.ROUND_NOT_OVER: N_("The round is still being played."),
    Refusal.NOT_YOUR_TURN: N_("It is another seat's turn."),
    Refusal.CARD_REPEATED: N_("{cards} names a card twice."),
    Refusal.NOT_IN_HAND: N_("The hand does not hold {cards}."),
    Refusal.NOT_A_SET: N_("{cards} is not a set: a set is two to four cards of one rank."),
    Refusal.WILD_ON_TOP: N_("A 2 that fills a set cannot lie on top."),
    Refusal.DOES_NOT_FIT: N_("{cards} does not fit the pile."),
    Refusal.MUST_PLAY: N_("Drawing is allowed only when nothing fits."),
    Refusal.NOTHING_TO_DRAW: N_("There is no card left to draw."),
    Refusal.ALREADY_KNOCKED: N_("Someone has already knocked."),
}


def refusal_sentence(action: Action, reason: Refusal) -> str:
    cards = action.cards[:6] if isinstance(action, Play) else ()
    return _(_SENTENCES[reason]).format(cards=cards_label(cards))
