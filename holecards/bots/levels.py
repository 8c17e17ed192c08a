"""The bots that come with the game, weakest first."""

from holecards.bots.easy import EasyBot
from holecards.bots.hard import HardBot
from holecards.bots.normal import NormalBot
from holecards.bots.protocol import Bot
from holecards.bots.random_bot import RandomBot

LEVELS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "normal": NormalBot,
    "hard": HardBot,
}
