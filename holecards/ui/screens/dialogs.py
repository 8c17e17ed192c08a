"""Small screens that ask one thing."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center

from holecards.bots.built_in.levels import LEVELS
from holecards.bots.roster import available_bots
from holecards.game.rules import Rules
from holecards.match.flow import Flow
from holecards.match.lineups import USUAL_BOT
from holecards.storage.records.lines import Seat
from holecards.ui.input.offers import Handler, Offer
from holecards.ui.requests import Confirm, Visit
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.navigation import menu_offers
from holecards.ui.widgets.menu import Item, Menu
from holecards.ui.widgets.prompt import Prompt, Say
from holecards.words.bots import bot_title
from holecards.words.errors import printable
from holecards.words.i18n import _


class DialogScreen(GameScreen):
    """Something in the middle of the screen, with a few words under it."""

    def __init__(self) -> None:
        super().__init__()
        self.prompt = Prompt()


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

    def __init__(self, flow: Flow) -> None:
        super().__init__()
        self._flow = flow

    def caption(self) -> str:
        return _("Menu")

    def rules(self) -> Rules:
        return self._flow.timeline.state.rules

    def items(self) -> list[Item]:
        saved = _("The match is saved, and can be resumed.") if self._flow.mode.recorded else ""
        about = self._flow.session.problem or saved
        to_lobby = self.asking(lambda: Visit("lobby"))
        return [
            Item(_("Back to the game"), choose=self.dismiss),
            Item(_("Settings"), choose=self.asking(lambda: Visit("settings"))),
            Item(_("Leave for the lobby"), choose=partial(self._leave, to_lobby), about=about),
            Item(_("Quit"), choose=partial(self._leave, self.app.exit), about=about),
        ]

    def _leave(self, way_out: Handler) -> None:
        if self._flow.session.problem:
            question = _("The latest moves are not saved. Leave, and lose them?")
            self.app.request(Confirm(question, way_out))
        else:
            way_out()


class HandoverScreen(MenuScreen):
    """Asks which bot takes a seat whose own cannot simply be seated again."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self.menu.cursor = list(LEVELS).index(USUAL_BOT)

    def caption(self) -> str:
        return _("Who plays for {name}?").format(name=self._seat.name)

    def items(self) -> list[Item]:
        label = printable(self._seat.bot, 30)
        about = _("This seat was played by {bot}. A record never loads code.").format(bot=label)
        return [
            Item(bot_title(bot), choose=partial(self.dismiss, bot), about=about)
            for bot in available_bots()
        ]


class Question(DialogScreen):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def body(self) -> ComposeResult:
        yield self.prompt

    def draw(self) -> None:
        self.prompt.show([Say(self._text, "strong")])

    def offers(self) -> list[Offer]:
        return [
            Offer("yes", partial(self.dismiss, True), _("yes")),
            Offer("no", self.dismiss, _("no")),
        ]
