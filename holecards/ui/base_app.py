"""What every screen shares: the settings, the keys, the colours and notices. It knows no screen."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, ClassVar

from rich.segment import Segment
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter, Monochrome, NoColor
from textual.message import Message

from holecards.match.lineups import name_to_keep, own_name, unknown_bots
from holecards.storage.files.places import settings_path
from holecards.storage.settings.store import LoadedSettings, save_settings
from holecards.ui.drawing.text import cells, wrapped
from holecards.ui.drawing.themes import PALETTES, Look, textual_theme
from holecards.ui.input.key_guard import KeyGuard
from holecards.ui.input.keymap import Keymap
from holecards.ui.input.keys import QUIT_KEYS, SUSPEND_KEY
from holecards.ui.requests import Renamed, ShowNotices
from holecards.ui.sizes import is_compact
from holecards.ui.terminal.streams import drawn_stream
from holecards.ui.textual_internals import MendedApp, showing_notices
from holecards.ui.timing import Timing
from holecards.words.ascii import shows_unicode, stand_in
from holecards.words.errors import UserError, printable
from holecards.words.i18n import ascii_only, locale_language, set_ascii_only, set_language

_NOTICE_WIDTH = 76  # as in the stylesheet


class BaseApp(MendedApp, inherit_bindings=False):
    TITLE = "Hole Cards"
    CSS_PATH = Path(__file__).with_name("game.tcss")
    ENABLE_COMMAND_PALETTE = False
    NOTIFICATION_TIMEOUT = 8
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(",".join(QUIT_KEYS), "quit", priority=True),
        Binding(SUSPEND_KEY, "suspend_process", priority=True),
    ]

    def __init__(self, loaded: LoadedSettings, timing: Timing) -> None:
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)  # Textual obeys an empty one too
        super().__init__()
        self.settings = self._saved_settings = loaded.settings
        self.timing = timing
        self.keymap = Keymap(self.settings.keys)
        self.guard = KeyGuard(timing.key_quiet, timing.key_repeat_delay)
        # Keys wait while either holds, since the screen is about to change.
        self.is_routing = self.is_loading = False
        self._problems = [
            *loaded.problems,
            *unknown_bots(self.settings),
            *(f"{printable(settings_path())}: {problem}" for problem in self.keymap.problems),
        ]
        self._warned: set[str] = set()
        self._no_colour, self._ascii = NoColor(), AsciiFilter()
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        self.theme = self.settings.theme

    @property
    def look(self) -> Look:
        """Pictures need colours, half blocks that join up, and room."""
        has_colours = self.console.color_system in ("truecolor", "256") and not self.no_color
        as_text = self.settings.text_look or ascii_only() or is_compact(self.size)
        return Look(
            self.settings.theme,
            self.settings.four_colour,
            pixels=has_colours and not as_text,
            in_ascii=ascii_only(),
        )

    def motion(self, seconds: float) -> float:
        """How long an animation of that length may take."""
        return seconds if self.settings.animations and self.animation_level != "none" else 0

    def request(self, request: Message) -> None:
        """Ask for another screen, with one of `requests`."""
        if not self.is_routing:
            self.is_routing = True
            self.post_message(request)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's answer to NO_COLOR is shades of grey. Ours is the terminal's own two colours.
        filters = [
            self._no_colour if isinstance(found, Monochrome) else found
            for found in super().get_line_filters()
        ]
        return [*filters, self._ascii] if ascii_only() else filters

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _app: self._draw_anew())
        if self._problems:
            self.warn("\n".join(self._problems))

    def on_resize(self) -> None:
        self.sent_rows.clear()

    def _draw_anew(self) -> None:
        self.sent_rows.clear()
        self.refresh(layout=True)

    def warn(self, message: str) -> None:
        """Over the screen or, where notices would cover half of it, on a page of their own."""
        notices = [*(notice.message for notice in showing_notices(self)), message]
        lines = [line for notice in notices for line in notice.splitlines()]
        width = min(_NOTICE_WIDTH, self.size.width) - 4
        rows = 2 * len(notices) + sum(len(wrapped(line, width)) for line in lines)
        if rows > self.size.height // 2 + 1:
            self.clear_notifications()
            self.post_message(ShowNotices(lines))
        else:
            self.notify(message, severity="warning", markup=False)

    def warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.warn(message)

    def keep_own_name(self, names: Collection[str]) -> None:
        if (name := name_to_keep(self.settings, names)) and not self._problems:
            self.change_settings(name=name)

    def rename(self, name: str) -> None:
        old = own_name(self.settings)
        self.change_settings(name=name)
        self.post_message(Renamed(old))

    def change_settings(self, **changes: Any) -> None:
        """They hold at once. If they cannot be saved, that is said once and tried again later."""
        self.settings = self.settings.model_copy(update=changes)
        if changes.keys() & {"language", "ascii", "theme", "four_colour"}:
            self._change_look(changes)
        try:
            save_settings(self._saved_settings, self.settings)
            self._saved_settings = self.settings
        except UserError as error:
            self.warn_once(str(error))

    def _change_look(self, changes: Collection[str]) -> None:
        """Only what changed: a language or ASCII that the command line chose holds until then."""
        settings = self.settings
        if "language" in changes:
            set_language(locale_language() if settings.language == "auto" else settings.language)
        if "ascii" in changes:
            set_ascii_only(settings.ascii or not shows_unicode(drawn_stream()))
        self.theme = settings.theme
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment(_in_ascii(segment.text), segment.style)
            for segment in segments
        ]


def _in_ascii(text: str) -> str:
    """Column for column, so that borders still line up."""
    return "".join(stand_in(cell[0]) if cell else "?" for cell in cells(text))
