"""Who won a round, why, and how each score arose."""

from collections.abc import Container, Sequence

from holecards.base.i18n import N_, _, ngettext
from holecards.game.cards import Card
from holecards.game.masks import mask_of
from holecards.game.scoring import RoundResult, ranks_high_first
from holecards.words.cards import card_label, cards_label

NO_BREAK = "\u00a0"

_PARTS = (
    N_("{points} for winning"),
    N_("{points} for holding fewer"),
    N_("{points} for going out"),
    N_("{points} for {knocker}'s missed knock"),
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


def reason(result: RoundResult, names: Sequence[str], last_cards: Sequence[Card] = ()) -> str:
    name, best = names[result.winner], result.hands[result.winner]
    if not best and last_cards:
        return _("The last play: {cards}.").format(cards=cards_label(last_cards))
    if not best:
        return _("{name} has no card left.").format(name=name)
    if (rival := _rival_in_a_tie(result)) is None:
        return ngettext(
            "{name} holds the fewest: {count} card.",
            "{name} holds the fewest: {count} cards.",
            len(best),
        ).format(name=name, count=len(best))
    if not (pair := _first_difference(best, result.hands[rival])):
        return _("The hands are equal, so the next player after the knocker wins.")
    sentence = _("{rival} has as many cards. Their highest cards tie. Then {high} beats {low}.")
    if pair[0] == best[-1]:
        sentence = _("{rival} has as many cards, but {high} beats {low}.")
    return sentence.format(rival=names[rival], high=card_label(pair[0]), low=card_label(pair[1]))


def left_out(
    result: RoundResult, names: Sequence[str], seats: Sequence[int], moved: Container[int]
) -> str:
    """A sentence for those of a front end's `seats` who had no turn in the round, if any."""
    waited = [names[seat] for seat in seats if seat not in moved]
    if not waited:
        return ""
    if len(seats) == 1 and result.knocker is not None:
        return _("{name} knocked before your first move.").format(name=names[result.knocker])
    return _("It ended too soon for {names} to play.").format(names=", ".join(waited))


def deciding_cards(result: RoundResult) -> tuple[Card, ...]:
    """The card that won a tie, or else the whole of the smallest hand."""
    best, rival = result.hands[result.winner], _rival_in_a_tie(result)
    return best if rival is None else _first_difference(best, result.hands[rival])[:1]


def score_sum(
    result: RoundResult, seat: int, names: Sequence[str], so_far: int | None = None
) -> str:
    """What a seat's points are for. With `so_far`, only as far as they have been counted."""
    left = result.points[seat] if so_far is None else so_far
    knocker = "" if result.knocker is None else names[result.knocker]
    terms = []
    for text, points in zip(_PARTS, result.parts(seat), strict=True):
        if points and left > 0:
            terms.append(_(text).format(points=min(points, left), knocker=knocker))
            left -= points
    return ", ".join(term.replace(" ", NO_BREAK, 2) for term in terms)


def lead_note(result: RoundResult) -> str:
    if not result.parts(result.winner).margin:
        return ""
    return _("The winner gets a point for each extra card that the others hold.")


def _rival_in_a_tie(result: RoundResult) -> int | None:
    fewest = len(result.hands[result.winner])
    tied = {seat for seat, hand in enumerate(result.hands) if len(hand) == fewest} - {result.winner}
    return max(
        sorted(tied), key=lambda seat: ranks_high_first(mask_of(result.hands[seat])), default=None
    )


def _first_difference(ours: Sequence[Card], theirs: Sequence[Card]) -> tuple[Card, ...]:
    pairs = zip(reversed(ours), reversed(theirs), strict=True)
    return next((pair for pair in pairs if pair[0][0] != pair[1][0]), ())
