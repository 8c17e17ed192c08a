"""What every screen does: take keys and clicks, say what it offers, and wait while too small."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen

from holecards.game.rules import Rules
from holecards.ui.drawing.canvas import Handler
from holecards.ui.layout import SMALLEST, is_compact, is_too_small
from holecards.ui.offers import Offer
from holecards.ui.widgets.bars import KeyBar, KeyHint, Title, TitleBar, TooSmall
from holecards.ui.widgets.painted import Painted
from holecards.words.i18n import _

if TYPE_CHECKING:
    from holecards.ui.app import HoleCardsApp


class GameScreen(Screen[None], inherit_bindings=False):
    SCOPES: ClassVar[tuple[str, ...]] = ("menu",)  # whose keys help lists first

    app: "HoleCardsApp"

    def __init__(self) -> None:
        super().__init__()
        self.title_bar, self.key_bar = TitleBar("title"), KeyBar("keys")
        self._too_small = TooSmall()
        self._painted: list[Painted[Any]] = []

    # What a screen fills in.

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> None:
        """Show each widget its model."""
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        return []

    def heading(self) -> Title:
        return Title("Hole Cards")

    def way_back(self) -> Offer | None:
        return Offer("back", self.app.close_screen, _("back"))

    def rules(self) -> Rules | None:
        """The house rules in force, for help."""
        return None

    def go_on(self) -> None:
        """Called when the screen comes into view or leaves it: start or stop whatever runs."""
        self.redraw()

    def leave(self) -> None:
        """Called as the screen closes."""

    # What it is given.

    @property
    def is_live(self) -> bool:
        return self.app.screen is self and bool(self._painted) and not is_too_small(self.app.size)

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.body()
        yield self.key_bar
        yield self._too_small

    def redraw(self) -> None:
        if not self._painted:
            return
        for widget in self._painted:
            widget.inks = self.app.inks
        self.draw()
        self.title_bar.show(self.heading())
        label = self.app.keymap.label
        shown = [offer for offer in self._all_offers() if offer.label is not None]
        self.key_bar.show([KeyHint(label(o.command), o.label or "", o.handler) for o in shown])

    def start(self, job: str, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work`, in place of any earlier work on the same job."""
        self.run_worker(work, name=job, group=job, description=job, exclusive=True)

    def stop(self, job: str) -> None:
        self.workers.cancel_group(self, job)

    def later(self, seconds: float, then: Handler) -> None:
        """The next thing to happen by itself. It replaces any that was waiting."""

        async def wait() -> None:
            await asyncio.sleep(seconds)
            if self.is_live:
                then()

        self.start("next", wait)

    def drop_earlier_keys(self) -> None:
        self.app.guard.begin(Message().time)  # by the clock that stamps key presses

    def handler_for(self, key: str) -> Handler | None:
        keys = self.app.keymap.keys
        return next((o.handler for o in self._all_offers() if key in keys(o.command)), None)

    def skip_flourish(self) -> None:
        for widget in self._painted:
            widget.settle()

    def on_mount(self) -> None:
        self._painted = list(self.query(Painted))
        self._too_small.show(SMALLEST)
        self._fit()

    def on_screen_resume(self) -> None:
        self.drop_earlier_keys()
        self._fit()

    def on_screen_suspend(self) -> None:
        if self in self.app.screen_stack:
            self.go_on()

    def on_resize(self) -> None:
        self._fit()

    def on_key(self, event: events.Key) -> None:
        if self._admits(event.key, event.time):
            self._obey(self.handler_for(event.key))

    def on_painted_link_clicked(self, message: Painted.LinkClicked) -> None:
        if self._admits("click", message.clicked):
            self._obey(message.handler)

    def _admits(self, key: str, time: float) -> bool:
        return self.app.guard.admits(key, time) and self.is_live

    def _obey(self, handler: Handler | None) -> None:
        self.skip_flourish()
        if handler:
            handler()
        if self.is_live:
            self.redraw()

    def _fit(self) -> None:
        size = self.app.size
        self.set_class(is_too_small(size), "-too-small")
        self.set_class(is_compact(size), "-compact")
        if self in self.app.screen_stack:
            self.go_on()

    def _all_offers(self) -> list[Offer]:
        back = self.way_back()
        return [*self.offers(), *([back] if back else []), *self.help_offer()]

    def help_offer(self) -> list[Offer]:
        return [Offer("help", self._show_help, _("help"))]

    def _show_help(self) -> None:
        from holecards.ui.screens.pages import HelpScreen  # which is itself a GameScreen

        self.app.push_screen(HelpScreen(self.SCOPES, self.rules()))
