"""Who won a round, why, and how each score arose."""

from collections.abc import Sequence

from holecards.game.masks import mask_of
from holecards.game.scoring import RoundResult, ranks_high_first
from holecards.words.cards import card_label
from holecards.words.i18n import N_, _, ngettext, pgettext

NO_BREAK = "\u00a0"

_PARTS = (
    N_("{points} for the win"),
    N_("{points} for the lead"),
    N_("{points} for going out"),
    N_("{points} for the missed knock"),
)


def headline(result: RoundResult, names: Sequence[str]) -> str:
    winner = names[result.winner]
    if result.knocker is None:
        return _("{name} went out, and wins the round.").format(name=winner)
    if not result.missed:
        return _("{name} knocked, and wins the round.").format(name=winner)
    return _("{knocker} knocked, and missed. {name} wins the round.").format(
        knocker=names[result.knocker], name=winner
    )


def reason(result: RoundResult, names: Sequence[str]) -> str:
    name, best = names[result.winner], result.hands[result.winner]
    tied = [
        seat
        for seat, hand in enumerate(result.hands)
        if len(hand) == len(best) and seat != result.winner
    ]
    if not best:
        return _("{name} has no card left.").format(name=name)
    if not tied:
        return ngettext(
            "{name} holds the fewest: {count} card.",
            "{name} holds the fewest: {count} cards.",
            len(best),
        ).format(name=name, count=len(best))
    rival = max(tied, key=lambda seat: ranks_high_first(mask_of(result.hands[seat])))
    sentence = _("Level with {rival} on cards, so the highest decides: {high} beats {low}.")
    for ours, theirs in zip(reversed(best), reversed(result.hands[rival]), strict=True):
        if ours[0] != theirs[0]:
            return sentence.format(
                rival=names[rival], high=card_label(ours), low=card_label(theirs)
            )
        sentence = _("Level with {rival} on cards and at the top; then {high} beats {low}.")
    return _("Level on cards and ranks, so the first seat after the knocker wins.")


def score_sum(result: RoundResult, seat: int) -> str:
    parts = zip(_PARTS, result.parts(seat), strict=True)
    terms = [_(text).format(points=points) for text, points in parts if points]
    if not terms and seat == result.knocker:
        return pgettext("latest move", "knocked")
    return ", ".join(term.replace(" ", NO_BREAK) for term in terms)


def lead_note(result: RoundResult) -> str:
    if not result.parts(result.winner).margin:
        return ""
    return _("Points for the lead: 1 for each extra card in each other hand.")
