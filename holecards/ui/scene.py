"""What the widgets of a table are shown. They can draw nothing that is not listed here."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from holecards.game.cards import Card
from holecards.game.legal import PILE_DEPTH
from holecards.game.view import TableView
from holecards.storage.records.lines import Seat


class Scene(NamedTuple):
    table: TableView
    seats: tuple[Seat, ...]
    viewer: int | None = None  # whose hand lies at the bottom, if anyone's
    hand: tuple[Card, ...] = ()
    open_hands: tuple[tuple[Card, ...], ...] | None = None  # an x-ray, or a finished round
    faults: Mapping[int, int] = MappingProxyType({})

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def pile(self) -> tuple[Card, ...]:
        """As much of the pile as may be looked through."""
        return self.table.pile[-PILE_DEPTH:] if self.counts_hidden else self.table.pile

    @property
    def counts_hidden(self) -> bool:
        table = self.table
        return table.rules.hidden_counts and table.turn is not None and self.open_hands is None
