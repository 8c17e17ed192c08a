"""The real app, staged for a measurement: no pauses, and a search that never ends if asked."""

import sys
from functools import partial
from random import Random

from holecards.bots.built_in.levels import LEVELS
from holecards.game.rules import Rules
from holecards.match.session import new_header, recorded_session
from holecards.storage.settings.store import load_settings
from holecards.ui.app import HoleCardsApp
from holecards.ui.matches import show_match
from holecards.ui.screens import coaching
from holecards.ui.timing import Timing
from tests.ui.driving import BOTS_WAIT, INSTANT, seats
from tests.ui.tour import FOUR


def think_for_ever(view, names):
    while True:
        LEVELS["hard"](Random(0)).choose(view)


def run(players, timing, **rules):
    session = recorded_session(new_header(seats(players), Rules(**rules), seed=11))
    HoleCardsApp(load_settings(), partial(show_match, session=session), timing).run()


if __name__ == "__main__":
    if sys.argv[1] == "table":
        coaching.hint = think_for_ever
        run(FOUR, BOTS_WAIT._replace(slide=Timing().slide))
    else:
        run("Mira:normal Otto:normal Lena:easy", INSTANT._replace(bot_turn=0.01))
