"""Reads the past matches for a screen, in the background, and says how far it has got."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from holecards.bots.background import give_way
from holecards.career.match_words import grading_progress, reading_progress
from holecards.storage.index.archive import Archive, Progress, list_matches
from holecards.ui.background import in_thread
from holecards.ui.screens.base import GameScreen
from holecards.words.i18n import N_, _

Result = TypeVar("Result")

_STEPS = 100  # how often the count moves on the screen, at most


class Reader(Generic[Result]):
    def __init__(self, screen: GameScreen, digest: Callable[[Archive, Progress], Result]) -> None:
        """`digest` runs in the background too, and reports any grading that it has to do."""
        self._screen, self._digest = screen, digest
        self._status: Callable[[], str] = partial(_, N_("Reading the records."))
        self.result: Result | None = None

    @property
    def status(self) -> str:
        return self._status()

    def start(self) -> None:
        self._screen.start("read", self._read)

    async def _read(self) -> None:
        def tell(wording: Callable[[int, int], str], done: int, total: int) -> None:
            give_way()
            if done % (1 + total // _STEPS) == 0:
                self._status = partial(wording, done, total)
                self._screen.call_later(self._screen.redraw)

        def read() -> Result:
            archive = list_matches(partial(tell, reading_progress))
            return self._digest(archive, partial(tell, grading_progress))

        self.result = await in_thread(read)
        self._screen.redraw()
