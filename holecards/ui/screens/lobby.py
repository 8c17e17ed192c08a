"""The first screen. The others are imported as they are chosen, so that it shows sooner."""

import os
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from holecards.bots.background import give_way
from holecards.game.events import Event, MatchEnded
from holecards.match.lineups import Mode
from holecards.match.session import Session, new_header
from holecards.storage.files.places import matches_folder
from holecards.storage.index.archive import MatchSummary, latest_unfinished
from holecards.ui.background import in_thread
from holecards.ui.layout import is_compact
from holecards.ui.offers import Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.navigation import menu_offers
from holecards.ui.screens.table_editor import TableEditor
from holecards.ui.widgets.banner import Banner
from holecards.ui.widgets.menu import Item, Menu
from holecards.ui.widgets.prompt import Prompt, Say
from holecards.ui.wording.events import point_count
from holecards.ui.wording.matches import match_players, match_standing
from holecards.words.errors import UserError
from holecards.words.i18n import _

_MODES: tuple[Mode, ...] = ("bots", "hot_seat", "watch")
_RECORDS_READ_AT_ONCE = 10


class _TooManyToReadError(Exception):
    """The search for a match to continue goes on in the background."""


class LobbyScreen(GameScreen):
    def __init__(self) -> None:
        super().__init__()
        self.choices, self.editor = Menu("choices"), Menu("editor")
        self.editor.active = False
        self._banner, self._about = Banner(), Prompt("about")
        self._mode: Mode = "bots"
        self._unfinished: MatchSummary | None = None
        self._newcomer = False
        self._last_winner: str | None = None
        self._looked = False

    def body(self) -> ComposeResult:
        yield self._banner
        yield Horizontal(self.choices, self.editor, id="panes")
        yield self._about

    def follow(self, session: Session) -> None:
        """Hear how a match ends."""

        def hear(events: tuple[Event, ...]) -> None:
            for event in events:
                if isinstance(event, MatchEnded):
                    self._last_winner = session.seats[event.winner].name

        session.subscribe(hear)
        self._point_at(self.choices)

    def go_on(self) -> None:
        if self.app.screen is not self:
            self._looked = False
            self.stop("continue")
            return
        if not self._looked:
            self._looked = True
            self._look_for_unfinished()
        width, height = self.app.size
        self.set_class(width >= 110 and height >= 33, "-roomy")
        self.set_class(width >= 150 and height >= 50, "-vast")
        self.redraw()

    def draw(self) -> None:
        self.choices.on_pointed = partial(self._point_at, self.choices)
        self.editor.on_pointed = partial(self._point_at, self.editor)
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
        self.editor.show(table)
        for pane in (self.choices, self.editor):
            pane.display = pane.active or not is_compact(self.app.size)
        self._banner.show(self._tagline())
        self._about.show([Say(self._pane.item.about, "muted")])

    def offers(self) -> list[Offer]:
        offers = menu_offers(self._pane)
        if self.editor.active:
            return [*offers, Offer("pane", partial(self._point_at, self.choices))]
        edit = partial(self._point_at, self.editor)
        return [*offers, Offer("pane", edit, _("edit the table")), Offer("right", edit)]

    def way_back(self) -> Offer | None:
        if self.editor.active:
            return Offer("back", partial(self._point_at, self.choices), _("back"))
        return None

    def ask(self, caption: str, text: str, accept: Callable[[str], object]) -> None:
        from holecards.ui.screens.entry import TextEntry

        self.app.push_screen(TextEntry(caption, text, accept))

    def open_settings(self) -> None:
        from holecards.ui.screens.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())

    @property
    def _pane(self) -> Menu:
        return self.editor if self.editor.active else self.choices

    @property
    def _first_mode(self) -> int:
        return int(self._unfinished is not None)

    def _mode_at_cursor(self) -> Mode | None:
        place = self.choices.cursor - self._first_mode
        return _MODES[place] if 0 <= place < len(_MODES) else None

    def _point_at(self, pane: Menu) -> None:
        self.choices.active, self.editor.active = pane is self.choices, pane is self.editor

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
        return [
            *items,
            Item(
                _("Learn to play"),
                _("← new here?") if self._newcomer else "",
                self._learn,
                about=_("A guided game that takes a few minutes."),
            ),
            Item(_("Past matches"), choose=self._open_matches, gap_above=True),
            Item(_("Statistics"), choose=self._open_statistics),
            Item(_("Settings"), choose=self.open_settings),
            Item(_("Quit"), choose=self.app.exit),
        ]

    def _look_for_unfinished(self) -> None:
        """At once where that is quick, so that Enter means the same from the first frame on."""

        skipped: list[UserError] = []

        def give_up_soon(done: int, _total: int) -> None:
            if done > _RECORDS_READ_AT_ONCE:
                raise _TooManyToReadError

        async def look_longer() -> None:
            found = await in_thread(
                lambda: latest_unfinished(lambda _done, _total: give_way(), skipped.append)
            )
            self._tell_of(skipped)
            self._offer_to_continue(found, move_cursor=False)
            self.redraw()

        self._newcomer = not os.path.exists(matches_folder())  # noqa: PTH110 - it never raises
        try:
            self._offer_to_continue(
                latest_unfinished(give_up_soon, skipped.append), move_cursor=True
            )
            self._tell_of(skipped)
        except _TooManyToReadError:
            self._offer_to_continue(None, move_cursor=False)
            self.start("continue", look_longer)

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

    def _deal(self, mode: Mode) -> None:
        from holecards.ui.matches import deal

        lineup = TableEditor(self.app, mode).lineup
        deal(self.app, new_header(lineup.seats, lineup.rules))

    def _resume(self) -> None:
        from holecards.ui.matches import resume

        if self._unfinished:
            resume(self.app, self._unfinished.path)

    def _learn(self) -> None:
        from holecards.ui.screens.tutorial import TutorialScreen

        self.app.push_screen(TutorialScreen.at_start(self.app.settings))

    def _open_matches(self) -> None:
        from holecards.ui.screens.archive import MatchesScreen

        self.app.push_screen(MatchesScreen())

    def _open_statistics(self) -> None:
        from holecards.ui.screens.archive import StatisticsScreen

        self.app.push_screen(StatisticsScreen())
