"""The best move beside a tempting one: the facts that an explanation may rest on."""

from collections.abc import Sequence
from typing import NamedTuple

from holecards.career.puzzles.solution import Outcome
from holecards.coach.moves import cards_kept, cards_played
from holecards.game.actions import Draw, Move, Play
from holecards.game.cards import Card
from holecards.game.masks import cards_of
from holecards.game.scoring import lead, round_points
from holecards.game.view import SeatView
from holecards.words.cards import cards_label
from holecards.words.i18n import pgettext


class Contrast(NamedTuple):
    view: SeatView
    names: Sequence[str]
    best: Outcome
    other: Outcome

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
