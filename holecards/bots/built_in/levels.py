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
