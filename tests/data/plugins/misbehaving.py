"""One plug-in for each way to misbehave. Each does it on every move."""

import itertools
import os
import sys
import threading

from holecards import DECK, Play


class Behaves:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        return view.legal[0]


class Raises(Behaves):
    def choose(self, view):
        raise ValueError("[/b] no \x1b[2J idea")


class Exits(Behaves):
    def choose(self, view):
        sys.exit(3)


class Dies(Behaves):
    def choose(self, view):
        os._exit(3)


class Prints(Behaves):
    """Its own move stands, and no fault is counted."""

    def choose(self, view):
        print("NOISE ♥", flush=True)
        print("NOISE", file=sys.stderr, flush=True)
        os.write(1, b"\x1b[2JNOISE" * 10_000)
        os.write(2, b"\x1b[2JNOISE" * 10_000)
        return view.legal[0]


class ReadsInput(Behaves):
    def choose(self, view):
        return view.legal[int(input("NOISE? "))]


class PlaysIllegally(Behaves):
    def choose(self, view):
        return Play(seat=view.seat, cards=[next(card for card in DECK if card not in view.hand)])


class ReturnsNothing(Behaves):
    def choose(self, view):
        pass


class Hangs(Behaves):
    def choose(self, view):
        threading.Event().wait()


class Spins(Behaves):
    """Stuck in C code, where no other thread and no signal handler gets a turn."""

    def choose(self, view):
        sum(itertools.repeat(0))
