"""Small screens that ask one thing."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center

from holecards.game.rules import Rules
from holecards.match.session import Session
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

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def caption(self) -> str:
        return _("Menu")

    def rules(self) -> Rules:
        return self._session.timeline.state.rules

    def items(self) -> list[Item]:
        app, session = self.app, self._session
        saved = _("The match is saved, and can be resumed.") if session.recorder else ""
        about = session.problem or saved
        to_lobby = partial(app.close_down_to, app.lobby)
        return [
            Item(_("Back to the game"), choose=app.close_screen),
            Item(_("Settings"), choose=app.lobby.open_settings),
            Item(_("Leave for the lobby"), choose=partial(self._leave, to_lobby), about=about),
            Item(_("Quit"), choose=partial(self._leave, app.exit), about=about),
        ]

    def _leave(self, way_out: Handler) -> None:
        if self._session.problem:
            question = _("The latest moves are not saved. Leave, and lose them?")
            self.app.push_screen(Question(question, way_out))
        else:
            way_out()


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
