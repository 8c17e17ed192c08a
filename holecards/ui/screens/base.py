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
from holecards.ui.keys import COMMANDS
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
        self._is_drawn = False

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
        """Called as the screen closes, perhaps twice."""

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
        self._is_drawn = True
        for widget in self._painted:
            widget.inks = self.app.inks
        self.draw()
        self.title_bar.show(self.heading())
        label = self.app.keymap.label
        shown = [offer for offer in self._all_offers() if offer.label is not None]
        hints = [KeyHint(label(offer.command), offer.label or "", offer.handler) for offer in shown]
        self.key_bar.show(
            [KeyHint("", _("Loading"), self.redraw)] if self.app.is_loading else hints
        )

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
        offer = self._offer_for(key)
        return offer.handler if offer else None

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

    def on_unmount(self) -> None:
        self._styles_cache.clear()  # as in `Painted`
        self.leave()

    def on_resize(self) -> None:
        self._fit()

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()  # Caps Lock changes nothing
        offer = self._offer_for(key)
        is_final = offer is not None and COMMANDS[offer.command].is_final
        if self.app.guard.admits(key, event.time, is_final) and self._takes_input:
            if key in self.app.keymap.keys("back"):
                self.app.clear_notifications()
            self._obey(self.handler_for(key))

    def on_painted_clicked(self, message: Painted.Clicked) -> None:
        # Any click may be the second half of a double click, and land on something new.
        if self.app.guard.admits("click", message.clicked, is_final=True) and self._takes_input:
            self._obey(message.find_handler())

    @property
    def _takes_input(self) -> bool:
        return self.is_live and not self.app.is_loading

    def _offer_for(self, key: str) -> Offer | None:
        keys = self.app.keymap.keys
        return next((offer for offer in self._all_offers() if key in keys(offer.command)), None)

    def _obey(self, handler: Handler | None) -> None:
        self.skip_flourish()
        self._is_drawn = False
        if handler:
            handler()
        if self.is_live and not self._is_drawn:  # a move has redrawn already, through its events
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
