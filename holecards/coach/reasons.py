"""Why one move is better than another, in a sentence that is true of the position.

The search gives figures and no reasons, so these are the differences that a player can see.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holecards.bots.inference.deduction import deduce
from holecards.bots.search.ranking import MoveRating
from holecards.coach.analysis import clearly_better
from holecards.coach.moves import (
    cards_kept,
    goes_out,
    knock_would_miss,
    next_seat,
    wins_the_match_by_knocking,
)
from holecards.game.actions import Draw, Knock, Move, Play
from holecards.game.cards import INDEX, WILD_RANK, Card
from holecards.game.masks import SAME_RANK, SAME_SUIT, TWOS, Mask, cards_of, indices, mask_of
from holecards.game.matching import FITS_ON, ranks_paired
from holecards.game.scoring import (
    GOING_OUT_POINTS,
    lead,
    nearest_rival,
    ranks_high_first,
    round_points,
)
from holecards.game.view import SeatView
from holecards.words.cards import card_label, cards_label, suit_name
from holecards.words.i18n import _, ngettext

HIGH_RANKS = "KA"


class Ranking(NamedTuple):
    """As much of an analysis as its reasons need, which is little enough to keep."""

    move: Move  # the one to make
    win_chance: float  # its share of playouts won
    others: tuple[Move, ...]
    for_the_match: bool = False  # the runner-up is worth more in this round alone
    close_call: bool = False

    @classmethod
    def of(cls, ratings: Sequence[MoveRating], view: SeatView) -> "Ranking":
        best, *others = ratings
        ranking = cls(best.move, best.win_chance, tuple(other.move for other in others))
        if not others:
            return ranking
        return ranking._replace(
            for_the_match=others[0].points > best.points and best.value > others[0].value,
            close_call=not clearly_better(best, others[0], view),
        )


def why_first(ranking: Ranking, view: SeatView, names: Sequence[str]) -> str:
    """Why the first of the rated moves is the one to make."""
    if not ranking.others:
        return _("It is your only move.")
    best, second = ranking.move, ranking.others[0]
    if goes_out(best, view) or wins_the_match_by_knocking(best, view):
        return why_better(ranking, second, view, names)
    if ranking.for_the_match:
        return _("It is worth less in this round, but gives the best chance of the match.")
    if isinstance(best, Play) and isinstance(second, Play):
        # The runner-up is often a twin, so a play further down may show what matters.
        for other in ranking.others:
            if isinstance(other, Play):
                for difference in _differences(best, other, view, names):
                    return difference
        if ranking.close_call:
            return _("It is a close call: {cards} is about as good.").format(
                cards=cards_label(second.cards)
            )
    return why_better(ranking, second, view, names)


def why_better(
    better: MoveRating | Ranking, worse: Move, view: SeatView, names: Sequence[str]
) -> str:
    move = better.move
    if goes_out(move, view):
        return _("Going out wins the round, with {bonus} extra points.").format(
            bonus=GOING_OUT_POINTS
        )
    if isinstance(move, Knock):
        return _why_knock(better, view)
    if isinstance(worse, Knock):
        return _why_not_knock(move, view, names)
    if isinstance(move, Draw):
        return _("The cards that fit are worth more in your hand than on the pile.")
    if isinstance(worse, Draw):
        return _("Playing makes your hand smaller, and drawing makes it larger.")
    differences = _differences(move, worse, view, names)
    return next(differences, _("It does best over the many ways that the hidden cards may lie."))


def _why_knock(knock: MoveRating | Ranking, view: SeatView) -> str:
    ahead = lead(view.counts, view.seat)
    if ahead > 0 and view.rules.last_lap:
        return _("You hold the fewest cards, and the others get just one more turn.")
    if wins_the_match_by_knocking(knock.move, view):
        return _("You hold the fewest cards, so a knock wins the match.")
    if ahead > 0:
        points = round_points(view.counts, view.seat, view.seat)[view.seat]
        return ngettext(
            "You hold the fewest cards, so a knock is sure to score {count} point.",
            "You hold the fewest cards, so a knock is sure to score {count} points.",
            points,
        ).format(count=points)
    if ahead == 0 and knock.win_chance > 0.5:
        return _("You are level on cards, and your {card} is likely to win the tie.").format(
            card=card_label(view.hand[-1])
        )
    return _("A knock is no sure thing, but playing on looks worse.")


def _why_not_knock(move: Move, view: SeatView, names: Sequence[str]) -> str:
    if knock_would_miss(view, view.seat):
        if isinstance(move, Draw) and not any(isinstance(other, Play) for other in view.legal):
            sentence = _("Nothing fits, and a knock would miss: {name} holds fewer cards.")
        else:
            sentence = _("A knock would miss: {name} holds fewer cards.")
        return sentence.format(name=names[nearest_rival(view.counts, view.seat)])
    if view.rules.last_lap:
        return _("After a knock the others get one more turn, so it is too soon.")
    if lead(view.counts, view.seat) == 0:
        return _("You are only level on cards, so playing on promises more than a knock.")
    return _("A knock would win the round, but playing on promises a bigger win.")


def _differences(play: Play, other: Play, view: SeatView, names: Sequence[str]) -> Iterator[str]:
    """What speaks for the play and not for the other, the weightiest first."""
    kept, kept_otherwise = cards_kept(play, view), cards_kept(other, view)
    if len(play.cards) > len(other.cards):
        yield ngettext(
            "The set sheds more, and leaves you {count} card.",
            "The set sheds more, and leaves you {count} cards.",
            kept.bit_count(),
        ).format(count=kept.bit_count())
    # After a knock there is no later turn to prepare for.
    if view.knocker is None:
        yield from _for_the_hand(kept, kept_otherwise)
        yield from _for_the_top_card(play, other, view, names)
    highest = cards_of(kept)[-1]
    keeps_higher = ranks_high_first(kept)[:1] > ranks_high_first(kept_otherwise)[:1]
    if keeps_higher and highest[0] in HIGH_RANKS:
        yield _("It keeps your {card}, a high card in case of a tie.").format(
            card=card_label(highest)
        )


def _for_the_hand(kept: Mask, kept_otherwise: Mask) -> Iterator[str]:
    if (kept & TWOS).bit_count() > (kept_otherwise & TWOS).bit_count():
        yield _("It keeps your {card}, which fits on anything.").format(
            card=card_label(cards_of(kept & ~kept_otherwise & TWOS)[0])
        )
    for rank in indices(ranks_paired(kept) & ~ranks_paired(kept_otherwise)):
        yield _("It keeps {cards} together, to go as a set.").format(
            cards=cards_label(cards_of(kept & SAME_RANK[rank]))
        )


def _for_the_top_card(
    play: Play, other: Play, view: SeatView, names: Sequence[str]
) -> Iterator[str]:
    top, other_top = play.cards[-1], other.cards[-1]
    if _blocks(top, view) and not _blocks(other_top, view):
        yield _("{name} was stuck on {suit} before, and may be again.").format(
            name=names[next_seat(view, view.seat)], suit=suit_name(top)
        )
    followers = _followers(play, view)
    if len(followers) > len(_followers(other, view)):
        yield _("It leaves {suit} on top, which you can follow with {card}.").format(
            suit=suit_name(top), card=card_label(followers[-1])
        )
    if _answers(top, view) < _answers(other_top, view):
        yield _("Fewer unseen cards fit on {card} than on {other}.").format(
            card=card_label(top), other=card_label(other_top)
        )


def _blocks(top: Card, view: SeatView) -> bool:
    """Whether most of the next player's cards are known to be of another suit."""
    seat = next_seat(view, view.seat)
    groups = deduce(view).groups[seat]
    known = sum(
        group.size for group in groups if any(card[-1] == top[-1] for card in group.stuck_on)
    )
    return top[0] != WILD_RANK and 2 * known > view.counts[seat]


def _followers(play: Play, view: SeatView) -> tuple[Card, ...]:
    """The cards kept in the suit that the play leaves on top. A 2 leaves no suit to follow."""
    top = play.cards[-1]
    if top[0] == WILD_RANK:
        return ()
    return cards_of(cards_kept(play, view) & SAME_SUIT[INDEX[top]] & ~TWOS)


def _answers(top: Card, view: SeatView) -> int:
    return (FITS_ON[INDEX[top]] & ~mask_of((*view.pile, *view.hand))).bit_count()
