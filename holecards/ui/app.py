"""The app: what every screen shares, and the way from one screen to another."""

import sys
from collections.abc import Awaitable, Callable, Collection, Sequence
from pathlib import Path
from typing import Any, ClassVar

from rich.style import Style
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, Monochrome, NoColor
from textual.screen import Screen

from holecards.match.lineups import own_name
from holecards.storage.files.places import settings_path
from holecards.storage.settings.store import LoadedSettings, Settings, save_settings
from holecards.ui.ascii_filter import AsciiFilter
from holecards.ui.key_guard import KeyGuard
from holecards.ui.keymap import Keymap
from holecards.ui.keys import QUIT_KEYS, SUSPEND_KEY
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.lobby import LobbyScreen
from holecards.ui.themes import PALETTES, inks, textual_theme
from holecards.ui.timing import Timing
from holecards.words.ascii import shows_unicode
from holecards.words.errors import UserError, printable
from holecards.words.i18n import ascii_only, locale_language, set_ascii_only, set_language


class HoleCardsApp(App[None], inherit_bindings=False):
    TITLE = "Hole Cards"
    CSS_PATH = Path(__file__).with_name("game.tcss")
    ENABLE_COMMAND_PALETTE = False
    NOTIFICATION_TIMEOUT = 8
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(",".join(QUIT_KEYS), "quit", priority=True),
        Binding(SUSPEND_KEY, "suspend_process", priority=True),
    ]

    def __init__(
        self,
        loaded: LoadedSettings,
        first: Callable[["HoleCardsApp"], object] | None = None,
        timing: Timing = Timing(),  # noqa: B008 - immutable
    ) -> None:
        """`first` opens what the command line asked for, over the lobby."""
        super().__init__()
        self.settings = self._saved_settings = loaded.settings
        self.timing = timing
        self.keymap = Keymap(self.settings.keys)
        self.guard = KeyGuard(timing.key_quiet, timing.key_repeat_delay)
        self.lobby = LobbyScreen()
        self.crash: BaseException | None = None
        self.unsaved: list[str] = []  # why a match that was closed is not on the disk
        self._first = first
        self._problems = [
            *loaded.problems,
            *(f"{printable(settings_path())}: {problem}" for problem in self.keymap.problems),
        ]
        self.is_loading = False
        self._warned: set[str] = set()
        self._no_colour, self._ascii = NoColor(), AsciiFilter()
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        self.theme = self.settings.theme

    @property
    def inks(self) -> dict[str, Style]:
        return inks(self.settings.theme, self.settings.four_colour)

    def motion(self, seconds: float) -> float:
        """How long an animation of that length may take."""
        return seconds if self.settings.animations and self.animation_level != "none" else 0

    def get_default_screen(self) -> Screen[Any]:
        return self.lobby

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's answer to NO_COLOR is shades of grey. Ours is the terminal's own two colours.
        filters = [
            self._no_colour if isinstance(found, Monochrome) else found
            for found in super().get_line_filters()
        ]
        return [*filters, self._ascii] if ascii_only() else filters

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _app: self.refresh(layout=True))
        if self._problems:
            self.warn("\n".join(self._problems))
        if self._first:
            self._first(self)

    def warn(self, message: str) -> None:
        self.notify(message, severity="warning", markup=False)

    def warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.warn(message)

    def keep_own_name(self, names: Collection[str]) -> None:
        """Statistics go by name, so the stand-in for one must not change with the language."""
        name = own_name(self.settings)
        if not self.settings.name and name in names and not self._problems:
            self.change_settings(name=name)

    def change_settings(self, **changes: Any) -> None:
        """They hold at once. If they cannot be saved, that is said once and tried again later."""
        self.settings = self.settings.model_copy(update=changes)
        if changes.keys() & {"language", "ascii", "theme", "four_colour"}:
            self._change_look(self.settings, changes)
        try:
            save_settings(self._saved_settings, self.settings)
            self._saved_settings = self.settings
        except UserError as error:
            self.warn_once(str(error))

    def load(self, opening: Callable[[], Awaitable[object]]) -> None:
        """Open a match or a record, which may take a while or fail. Keys wait meanwhile."""

        async def attempt() -> None:
            try:
                await opening()
            except UserError as error:
                self.warn(str(error))
            finally:
                self._set_loading(False)

        if not self.is_loading:
            self._set_loading(True)
            self.run_worker(attempt())

    def close_screen(self) -> None:
        if isinstance(self.screen, GameScreen) and self.screen is not self.lobby:
            self.screen.leave()
            self.pop_screen()

    def close_down_to(self, screen: GameScreen) -> None:
        while self.screen is not screen and self.screen is not self.lobby:
            self.close_screen()

    def _set_loading(self, loading: bool) -> None:
        self.is_loading = loading
        if self.screen_stack and isinstance(self.screen, GameScreen):
            self.screen.redraw()

    def _change_look(self, settings: Settings, changes: dict[str, Any]) -> None:
        """Only what changed: a language or ASCII that the command line chose holds until then."""
        if "language" in changes:
            automatic = settings.language == "auto"
            set_language(locale_language() if automatic else settings.language)
        if "ascii" in changes:
            set_ascii_only(settings.ascii or not shows_unicode(sys.__stderr__))
        self.theme = settings.theme
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()

    def _fatal_error(self) -> None:
        """Textual would print every local variable, hidden hands included."""
        self.crash = self._exception
        self.panic()
