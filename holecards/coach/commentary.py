"""A line for the spectator, when the latest move or the next one matters."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from holecards.bots.simulation.playout import MaskTable
from holecards.bots.simulation.policy import knock_wins_the_match
from holecards.coach.moves import cards_played, goes_out
from holecards.game.actions import Knock, Move
from holecards.game.cards import Card
from holecards.game.events import Drew, Knocked, Played, RoundEnded
from holecards.game.legal import pile_top
from holecards.game.masks import SAME_RANK, TWOS, cards_of, indices, mask_of
from holecards.game.matching import FITS_ON, fits, ranks_paired
from holecards.game.scoring import RoundResult, lead, round_winner
from holecards.game.view import TableView
from holecards.words.cards import cards_label
from holecards.words.i18n import _

# A chance must move this far to be news rather than the playouts' noise.
SWING = 0.2
LONG_SHOT = 0.25

Hands: TypeAlias = tuple[tuple[Card, ...], ...]


class Moment(NamedTuple):
    table: TableView
    hands: Hands | None  # with the x-ray
    chances: tuple[float, ...]


def comment_on(
    before: Moment | None, now: Moment, advice: Move | None, names: Sequence[str]
) -> str | None:
    """`before` is the moment before the latest move; `advice` is the x-ray's for the next."""
    on_the_latest = _on_the_latest_move(before, now, names) if before else ()
    return next(chain(_through_the_xray(now, advice, names), on_the_latest), None)


def _through_the_xray(now: Moment, advice: Move | None, names: Sequence[str]) -> Iterator[str]:
    """What is about to happen."""
    if now.hands is None or now.table.turn is None:
        return
    table, masks = now.table, [mask_of(hand) for hand in now.hands]
    if advice is not None and goes_out(advice, table):
        yield _("{name} can go out with {cards}.").format(
            name=names[advice.seat], cards=cards_label(cards_played(advice))
        )
    if table.knocker is not None and now.chances[table.knocker] < LONG_SHOT:
        yield _("{name} has knocked, and looks about to miss.").format(name=names[table.knocker])
    if isinstance(advice, Knock) and (rival := round_winner(masks, advice.seat)) != advice.seat:
        yield _("A knock tempts {name}, but {rival} holds the better hand.").format(
            name=names[advice.seat], rival=names[rival]
        )


def _on_the_latest_move(before: Moment, now: Moment, names: Sequence[str]) -> Iterator[str]:
    assert before.table.turn is not None
    mover, table = before.table.turn, now.table
    # Under `hidden_counts` the counting is left to the spectator, unless the hands are open.
    may_count = now.hands is not None or not table.rules.hidden_counts
    events = table.history[len(before.table.history) :]
    if table.turn is None:
        result = next(event.result for event in events if isinstance(event, RoundEnded))
        yield from _on_the_result(result, before.chances[result.winner], names)
        return

    if may_count and knock_wins_the_match(MaskTable.of(table)):
        yield _("{name} can knock, and win the match.").format(name=names[table.turn])
    if before.hands is not None and now.hands is not None:
        yield from _on_the_cards_kept(before.table, before.hands[mover], now.hands[mover], names)
    for event in events:
        match event:
            case Knocked():
                yield _("The others get one last turn.")
            case Played() if may_count and table.counts[mover] == 1:
                yield _("{name} is down to one card.").format(name=names[mover])
            case Drew() if may_count and _sure_knock(before.table, mover):
                yield _("A knock would have won {name} the round.").format(name=names[mover])
    yield from _on_a_swing(before.chances, now.chances, names)


def _on_the_result(result: RoundResult, chance: float, names: Sequence[str]) -> Iterator[str]:
    winner = names[result.winner]
    if chance < LONG_SHOT:
        yield _("An upset: {name} wins from a chance of {percent}%.").format(
            name=winner, percent=max(1, round(100 * chance))
        )


def _on_the_cards_kept(
    table: TableView, held: tuple[Card, ...], kept: tuple[Card, ...], names: Sequence[str]
) -> Iterator[str]:
    """`table` and `held` are from before the move."""
    assert table.turn is not None
    name, pile = names[table.turn], pile_top(table.pile)
    hand, left = mask_of(held), mask_of(kept)
    if fits(hand, pile, table.rules):
        yield _("{name} could have gone out with {cards}.").format(
            name=name, cards=cards_label(held)
        )
    for rank in indices(ranks_paired(hand) & ~TWOS):
        group = hand & SAME_RANK[rank]
        if left != hand and group & left == group and group & FITS_ON[pile[-1]]:
            yield _("{name} is saving {cards} for a set.").format(
                name=name, cards=cards_label(cards_of(group))
            )


def _on_a_swing(
    before: Sequence[float], now: Sequence[float], names: Sequence[str]
) -> Iterator[str]:
    favourite = now.index(max(now))
    if before[favourite] < max(before) and now[favourite] - before[favourite] >= SWING:
        yield _("{name} is now the favourite, at {percent}%.").format(
            name=names[favourite], percent=round(100 * now[favourite])
        )


def _sure_knock(table: TableView, seat: int) -> bool:
    return not table.rules.last_lap and lead(table.counts, seat) > 0
