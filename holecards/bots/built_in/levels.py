"""The bots that come with the game, weakest first."""

from holecards.bots.built_in.easy import EasyBot
from holecards.bots.built_in.hard import HardBot
from holecards.bots.built_in.normal import NormalBot
from holecards.bots.built_in.random_bot import RandomBot
from holecards.bots.protocol import Bot

LEVELS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "normal": NormalBot,
    "hard": HardBot,
}
# On the Elo scale, from their results against each other. `normal` is its anchor.
LEVEL_RATINGS = {"random": 1060, "easy": 1180, "normal": 1500, "hard": 1570}
