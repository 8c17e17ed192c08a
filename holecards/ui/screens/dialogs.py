"""Small screens that ask one thing."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Center

from holecards.game.rules import Rules
from holecards.ui.drawing.canvas import Handler
from holecards.ui.offers import Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.navigation import menu_offers
from holecards.ui.widgets.menu import Item, Menu
from holecards.ui.widgets.prompt import Prompt, Say
from holecards.words.i18n import _


class DialogScreen(GameScreen):
    """Something in the middle of the screen, with a few words under it."""

    def __init__(self) -> None:
        super().__init__()
        self.prompt = Prompt()

    def closing(self, then: Handler) -> Handler:
        def close_first() -> None:
            self.app.close_screen()
            then()

        return close_first


class MenuScreen(DialogScreen):
    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()

    def caption(self) -> str:
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Center(self.menu)
        yield self.prompt

    def draw(self) -> None:
        items = self.items()
        self.menu.heading = self.caption()
        rows = len(items) + sum(item.gap_above for item in items) + 2
        self.menu.styles.height = max(3, min(rows, self.app.size.height - 5))
        self.menu.show(items)
        self.prompt.show([Say(self.menu.item.about, "muted")])

    def offers(self) -> list[Offer]:
        return menu_offers(self.menu)


class MatchMenu(MenuScreen):
    """Opened from a match, which waits meanwhile."""

    def __init__(self, rules: Rules, saved: bool) -> None:
        super().__init__()
        self._house_rules, self._saved = rules, saved

    def caption(self) -> str:
        return _("Menu")

    def rules(self) -> Rules:
        return self._house_rules

    def items(self) -> list[Item]:
        app = self.app
        about = _("The match is saved, and can be resumed.") if self._saved else ""
        return [
            Item(_("Back to the game"), choose=app.close_screen),
            Item(_("Settings"), choose=app.lobby.open_settings),
            Item(
                _("Leave for the lobby"), choose=lambda: app.close_down_to(app.lobby), about=about
            ),
            Item(_("Quit"), choose=app.exit, about=about),
        ]


class Question(DialogScreen):
    def __init__(self, text: str, yes: Callable[[], object]) -> None:
        super().__init__()
        self._text, self._yes = text, yes

    def body(self) -> ComposeResult:
        yield self.prompt

    def draw(self) -> None:
        self.prompt.show([Say(self._text, "strong")])

    def offers(self) -> list[Offer]:
        return [
            Offer("yes", self.closing(self._yes), _("yes")),
            Offer("no", self.app.close_screen, _("no")),
        ]
