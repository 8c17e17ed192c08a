"""The first screen."""

import asyncio
import os
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal

from holecards.bots.background import give_way
from holecards.career.past_matches import match_players, match_standing, reading_progress
from holecards.game.events import MatchEnded
from holecards.match.flow import Events, Flow
from holecards.match.lineups import LineupKind, own_name, seats_to_deal
from holecards.match.tables import Resumption, new_header, new_match, tutorial
from holecards.storage.files.places import matches_folder
from holecards.storage.index.archive import latest_unfinished, list_matches
from holecards.storage.index.summary import MatchSummary
from holecards.ui.background import in_thread
from holecards.ui.input.keys import Offer
from holecards.ui.requests import Open, Visit
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.menus.table_editor import TableEditor
from holecards.ui.sizes import is_compact
from holecards.ui.widgets.banner import Banner
from holecards.ui.widgets.menu import Item, Menu, menu_offers
from holecards.ui.widgets.prompt import Prompt, Say
from holecards.words.errors import UserError
from holecards.words.events import point_count
from holecards.words.i18n import _

if TYPE_CHECKING:
    from holecards.ui.screens.menus.career_items import Career

_MODES: tuple[LineupKind, ...] = ("bots", "hot_seat", "watch")
_PREVIEWED = ("ladder", "daily")
_PROGRESS_EVERY = 100
_HEAD_START = 0.1  # seconds, for the lobby to reach the terminal before a thread slows it


class _TooSlowError(Exception):
    """The search for a match to continue goes on in the background."""


class LobbyScreen(GameScreen):
    def __init__(self) -> None:
        super().__init__()
        self.choices, self.editor = Menu("choices"), Menu("editor")
        self._banner, self._about = Banner(), Prompt("about")
        self._mode: LineupKind = "bots"
        self._unfinished: MatchSummary | None = None
        self._has_played = False
        self._last_winner: str | None = None
        self._career: Career | None = None
        self._looked = False
        self._progress: tuple[int, int] | None = None  # of a long search for a match to continue

    def body(self) -> ComposeResult:
        yield self._banner
        yield Horizontal(self.choices, self.editor, id="panes")
        yield self._about

    def on_mount(self) -> None:
        self.set_focus(self.choices)

    def follow(self, flow: Flow) -> None:
        """Hear how a match ends."""

        def hear(news: Events) -> None:
            for event in news:
                if isinstance(event, MatchEnded):
                    self._last_winner = flow.mode.names[event.winner]

        flow.subscribe(hear)
        self.set_focus(self.choices)

    def schedule(self) -> None:
        if self.app.screen_stack[-1:] != [self]:
            self._looked = False
            self.stop("continue")
            return
        if not self._looked:
            self._looked = True
            self._look_for_unfinished()

    def draw(self) -> None:
        choices = self._choices()
        self.choices.show(choices)
        self._mode = self._mode_at_cursor() or self._mode
        mode = choices[self._first_mode + _MODES.index(self._mode)].label
        table = TableEditor(self.app, self._mode).items(partial(self._deal, self._mode))
        if self._unfinished and self.choices.active and self.choices.cursor == 0:
            mode, match = choices[0].label, self._unfinished
            scores = map(point_count, match.scores)
            table = [Item(s.name, score) for s, score in zip(match.seats, scores, strict=True)]
        self.editor.heading = _("Table: {mode}").format(mode=mode)
        place = self.choices.cursor - self._first_mode - len(_MODES) - 1
        if self._career and self.choices.active and 0 <= place < len(_PREVIEWED):
            self.editor.heading, table = (
                self.choices.item.label,
                self._career.preview(_PREVIEWED[place]),
            )
        self.editor.show(table)
        for pane in (self.choices, self.editor):
            pane.display = pane.active or not is_compact(self.app.size)
        self._banner.show(self._tagline())
        about = reading_progress(*self._progress) if self._progress else self._pane.item.about
        self._about.show([Say(about, "muted")])

    def offers(self) -> list[Offer]:
        offers = menu_offers(self._pane)
        if self.editor.active:
            return [*offers, Offer("pane", partial(self.set_focus, self.choices))]
        edit = partial(self.set_focus, self.editor)
        return [*offers, Offer("pane", edit, _("edit the table")), Offer("right", edit)]

    def way_back(self) -> Offer | None:
        if self.editor.active:
            return Offer("back", partial(self.set_focus, self.choices), _("back"))
        return None

    @property
    def _pane(self) -> Menu:
        return self.editor if self.editor.active else self.choices

    @property
    def _first_mode(self) -> int:
        return int(self._unfinished is not None)

    def _mode_at_cursor(self) -> LineupKind | None:
        place = self.choices.cursor - self._first_mode
        return _MODES[place] if 0 <= place < len(_MODES) else None

    def _tagline(self) -> str:
        if self._last_winner:
            return _("{name} won the last match.").format(name=self._last_winner)
        return _("Shed your five cards, or knock while you are ahead.")

    def _choices(self) -> list[Item]:
        modes = [
            (_("Play the bots"), _("You against the computer.")),
            (_("Hot seat"), _("Several people take turns at this keyboard.")),
            (_("Watch bots"), _("Sit back and see how it is done.")),
        ]
        items = [
            Item(label, choose=partial(self._deal, mode), verb=_("deal"), about=about)
            for mode, (label, about) in zip(_MODES, modes, strict=True)
        ]
        if match := self._unfinished:
            about = match_players(match)
            items.insert(0, Item(_("Continue"), match_standing(match), self._resume, about=about))
        is_new = not (self._has_played or self.app.settings.tutorial_done)
        standing = self._career.values() if self._career else {}
        return [
            *items,
            Item(
                _("Learn to play"),
                _("← new here?") if is_new else "",
                self._learn,
                about=_("A guided game that takes a few minutes."),
            ),
            Item(
                _("The ladder"),
                standing.get("ladder", ""),
                self.asking(lambda: Visit("ladder")),
                about=_("Beat eight opponents, one after another, and earn a rating."),
                gap_above=True,
            ),
            Item(
                _("Daily deal"),
                standing.get("daily", ""),
                self.asking(lambda: Visit("daily")),
                about=_("A short match, with the same cards for everyone today."),
            ),
            Item(
                _("Puzzles"),
                choose=self.asking(lambda: Visit("puzzles")),
                about=_("Find the best move. Your own mistakes come back too."),
            ),
            Item(_("Past matches"), choose=self.asking(lambda: Visit("matches")), gap_above=True),
            Item(_("Statistics"), choose=self.asking(lambda: Visit("statistics"))),
            Item(_("Settings"), choose=self.asking(lambda: Visit("settings"))),
            Item(_("Quit"), choose=self.app.exit),
        ]

    async def _read_career(self) -> None:
        def read() -> "Career":
            from holecards.ui.screens.menus.career_items import Career  # after the first frame

            return Career.of(list_matches(lambda _done, _total: give_way()), self.app.settings)

        await asyncio.sleep(_HEAD_START)
        if self.app.screen_stack[-1:] == [self]:  # the game may be quitting
            self._career = await in_thread(read)
            self.redraw()

    def _look_for_unfinished(self) -> None:
        """At once where that is quick, so that Enter means the same from the first frame on."""
        skipped: list[UserError] = []
        deadline = monotonic() + self.app.timing.quick_look

        def give_up_soon(_done: int, _total: int) -> None:
            if monotonic() > deadline:
                raise _TooSlowError

        def tell_progress(done: int, total: int) -> None:
            give_way()
            if self._progress is None or done >= self._progress[0] + _PROGRESS_EVERY:
                self._progress = done, total
                self.call_later(self.redraw)

        async def look_longer() -> None:
            skipped.clear()
            try:
                found = await in_thread(partial(latest_unfinished, tell_progress, skipped.append))
            finally:
                self._progress = None
            self._tell_of(skipped)
            self._offer_to_continue(found, move_cursor=False)
            self.redraw()
            await self._read_career()

        self._has_played = os.path.exists(matches_folder())  # noqa: PTH110 - it never raises
        try:
            found = latest_unfinished(give_up_soon, skipped.append)
        except _TooSlowError:
            self._offer_to_continue(None, move_cursor=False)
            self.start("continue", look_longer)
        else:
            self._offer_to_continue(found, move_cursor=True)
            self._tell_of(skipped)
            self.call_after_refresh(self.start, "continue", self._read_career)

    def _tell_of(self, unreadable: list[UserError]) -> None:
        """The latest is enough: Past matches lists them all."""
        if unreadable:
            self.app.warn_once(str(unreadable[0]))

    def _offer_to_continue(self, match: MatchSummary | None, move_cursor: bool) -> None:
        """The cursor goes to a match that is news, and otherwise stays on its item."""
        is_news, before = match is not None and match != self._unfinished, self._first_mode
        self._unfinished = match
        stays = max(0, self.choices.cursor + self._first_mode - before)
        self.choices.cursor = 0 if is_news and move_cursor else stays

    def _deal(self, kind: LineupKind) -> None:
        lineup = TableEditor(self.app, kind).lineup
        self.app.request(Open(partial(new_match, new_header(seats_to_deal(lineup), lineup.rules))))

    def _resume(self) -> None:
        if self._unfinished:
            self.app.request(Open(partial(Resumption, self._unfinished.path)))

    def _learn(self) -> None:
        self.app.request(Open(partial(tutorial, own_name(self.app.settings))))
