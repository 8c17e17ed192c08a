"""The screens that read the records: past matches, and statistics."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Center

from holecards.bots.background import give_way
from holecards.career import stats_words
from holecards.career.match_words import match_players, match_standing, reading_progress
from holecards.career.statistics import PersonStats, statistics
from holecards.match.tables import Resumption
from holecards.storage.index.archive import Archive, MatchSummary, delete_match, list_matches
from holecards.storage.records.record import RecordError, read_record
from holecards.ui.background import in_thread
from holecards.ui.input.offers import JOINED, Offer
from holecards.ui.requests import Confirm, Open
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.navigation import menu_offers, scroll_offers
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.menu import Item, Menu
from holecards.ui.widgets.prompt import Prompt, Say
from holecards.ui.widgets.stats_sheet import StatsSheet
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _

Entry = TypeVar("Entry")

_PROGRESS_EVERY = 100


def _date(match: MatchSummary) -> str:
    return f"{match.started:%Y-%m-%d %H:%M}"


class _LazyItems(Sequence[Item], Generic[Entry]):
    """Ten thousand matches need only the twenty items that show."""

    def __init__(self, entries: Sequence[Entry], item: Callable[[Entry], Item]) -> None:
        self._entries, self._item = entries, item

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, place: Any) -> Any:
        return self._item(self._entries[place])


class ArchiveScreen(GameScreen):
    def __init__(self) -> None:
        super().__init__()
        self.archive: Archive | None = None
        self.prompt = Prompt()
        self._progress = 0, 0

    def on_mount(self) -> None:
        self.start("read", self._read)

    def digest(self, archive: Archive) -> None:
        """Any further slow work on the archive. It runs in the background."""

    def waiting(self) -> Say:
        done, total = self._progress
        if not total:
            return Say(_("Reading the records."), "muted")
        return Say(reading_progress(done, total))

    async def _read(self) -> None:
        def progress(done: int, total: int) -> None:
            give_way()
            if done % _PROGRESS_EVERY == 0:
                self._progress = done, total
                self.call_later(self.redraw)

        def read() -> Archive:
            archive = list_matches(progress)
            self.digest(archive)
            return archive

        self.archive = await in_thread(read)
        self.redraw()


class MatchesScreen(ArchiveScreen):
    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()
        self._list = 0

    def body(self) -> ComposeResult:
        yield Center(self.menu)
        yield self.prompt

    def heading(self) -> Title:
        damaged = len(self.archive.damaged) if self.archive else 0
        notice = _("Unreadable: {count}").format(count=damaged) if damaged else ""
        return Title(_("Past matches"), notice)

    def draw(self) -> None:
        if self.archive is None:
            self.prompt.show([self.waiting()])
            return
        name, entries = self._lists()[self._list]
        self.menu.heading = f"{name} ({len(entries)})"
        self.menu.show(_LazyItems(entries, self._item))
        self.prompt.show([Say(self.menu.item.about if entries else _("Nothing here yet."))])

    def offers(self) -> list[Offer]:
        if self.archive is None:
            return []
        lists = self._lists()
        following = (self._list + 1) % len(lists)
        switch = Offer("pane", partial(self._show_list, following), lists[following][0])
        _name, entries = lists[self._list]
        entry = entries[self.menu.cursor] if entries else None
        if not isinstance(entry, MatchSummary):
            return [*menu_offers(self.menu), switch]
        label = _("replay") if entry.winner is None else None
        again = Offer("replay", partial(self._replay, entry.path), label)
        return [*menu_offers(self.menu), again, switch]

    def _lists(self) -> list[tuple[str, Sequence[MatchSummary | RecordError]]]:
        assert self.archive is not None
        played, watched, damaged = self.archive
        # Once it is showing, a list stays, even if its last entry is deleted.
        unreadable = [(_("Unreadable"), damaged)] if damaged or self._list > 1 else []
        return [(_("Played"), played), (_("Watched"), watched), *unreadable]

    def _show_list(self, number: int) -> None:
        self._list, self.menu.cursor = number, 0

    def _item(self, entry: MatchSummary | RecordError) -> Item:
        remove = partial(self._ask_to_delete, entry)
        if isinstance(entry, RecordError):
            where = _("Line {line}: {cause}").format(line=entry.line, cause=entry.reason)
            cause = where if entry.line else entry.reason
            return Item(printable(entry.path.name), remove=remove, about=cause)
        started, players = _date(entry), match_players(entry)
        scores = (f"{seat.name} {n}" for seat, n in zip(entry.seats, entry.scores, strict=True))
        finished = entry.winner is not None
        return Item(
            f"{started}  {players}" if self.app.size.width >= 60 else started[5:],
            match_standing(entry),
            choose=partial(self._replay if finished else self._resume, entry.path),
            remove=remove,
            verb=_("replay") if finished else _("resume"),
            about=" · ".join(scores),
        )

    def _replay(self, path: Path) -> None:
        self.app.request(Open(partial(read_record, path, allow_cut_off=True)))

    def _resume(self, path: Path) -> None:
        self.app.request(Open(partial(Resumption, path)))

    def _ask_to_delete(self, entry: MatchSummary | RecordError) -> None:
        if isinstance(entry, RecordError):
            question = _("Delete {file} for good?").format(file=printable(entry.path.name, 40))
        else:
            text = _("Delete the match of {date} for good? It will leave the statistics too.")
            question = text.format(date=_date(entry))
        self.app.request(Confirm(question, partial(self._delete, entry.path)))

    def _delete(self, path: Path) -> None:
        try:
            delete_match(path)
        except UserError as error:
            self.app.warn(str(error))
        self.start("read", self._read)


class StatisticsScreen(ArchiveScreen):
    def __init__(self) -> None:
        super().__init__()
        self.sheet = StatsSheet()
        self._people: tuple[PersonStats, ...] = ()
        self._person = 0

    def body(self) -> ComposeResult:
        yield self.sheet
        yield self.prompt

    def digest(self, archive: Archive) -> None:
        self._people = statistics(archive, self.app.settings)

    def heading(self) -> Title:
        count = len(self._people)
        return Title(_("Statistics"), f"{self._person + 1}/{count}" if count > 1 else "")

    def draw(self) -> None:
        says = [self.waiting()] if self.archive is None else []
        if self.archive and not self._people:
            says.append(Say(stats_words.no_statistics()))
        if self.archive and self.archive.damaged:
            says.append(Say(stats_words.damaged_notice(len(self.archive.damaged)), "bad"))
        self.sheet.show(self._people[self._person] if self._people else None)
        self.sheet.display, self.prompt.display = bool(self._people), bool(says)
        self.prompt.show(says)

    def offers(self) -> list[Offer]:
        offers = scroll_offers(self.sheet)
        if len(self._people) > 1:
            offers.append(Offer("left", partial(self._step, -1), JOINED))
            offers.append(Offer("right", partial(self._step, 1), _("person")))
        return offers

    def _step(self, step: int) -> None:
        self._person, self.sheet.top = (self._person + step) % len(self._people), 0
