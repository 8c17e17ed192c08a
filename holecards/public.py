"""What `holecards` exports. Every later release must keep these names."""

from holecards.game.actions import Action, Draw, Knock, Play
from holecards.game.cards import DECK, Card
from holecards.game.events import Dealt, Drew, Knocked, Passed, Played, Reshuffled
from holecards.game.rules import Rules
from holecards.game.view import SeatView

__all__ = [
    "DECK",
    "Action",
    "Card",
    "Dealt",
    "Draw",
    "Drew",
    "Knock",
    "Knocked",
    "Passed",
    "Play",
    "Played",
    "Reshuffled",
    "Rules",
    "SeatView",
]
