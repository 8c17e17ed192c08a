"""Each person's statistics."""

from textual.app import ComposeResult

from holecards.career import stats_words
from holecards.career.profile import Profile, profiles
from holecards.storage.index.archive import Archive, Progress
from holecards.ui.input.offers import JOINED, Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.navigation import scroll_offers
from holecards.ui.screens.reader import Reader
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.stats_sheet import Shown, StatsSheet
from holecards.words.i18n import _


class StatisticsScreen(GameScreen):
    def __init__(self) -> None:
        super().__init__()
        self.sheet, self._reader = StatsSheet(), Reader(self, self._digest)
        self._person = self._damaged = 0

    @property
    def _people(self) -> list[Profile]:
        return self._reader.result or []

    def body(self) -> ComposeResult:
        yield self.sheet

    def on_mount(self) -> None:
        self._reader.start()

    def heading(self) -> Title:
        count = len(self._people)
        return Title(_("Statistics"), f"{self._person + 1}/{count}" if count > 1 else "")

    def draw(self) -> None:
        notes = [stats_words.damaged_notice(self._damaged)] if self._damaged else []
        if not self._people:
            is_read = self._reader.result is not None
            notes.insert(0, stats_words.no_statistics() if is_read else self._reader.status)
        self.sheet.show(Shown(self._people[self._person] if self._people else None, notes))

    def offers(self) -> list[Offer]:
        offers = scroll_offers(self.sheet)
        if len(self._people) > 1:
            offers.append(Offer("left", lambda: self._step(-1), JOINED))
            offers.append(Offer("right", lambda: self._step(1), _("person")))
        return offers

    def _digest(self, archive: Archive, progress: Progress) -> list[Profile]:
        self._damaged = len(archive.damaged)
        return profiles(archive, self.app.settings, progress)

    def _step(self, step: int) -> None:
        self._person, self.sheet.top = (self._person + step) % len(self._people), 0
