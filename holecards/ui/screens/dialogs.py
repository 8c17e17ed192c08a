"""Small screens that ask one thing."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from holecards.bots.built_in.levels import LEVELS
from holecards.bots.roster import available_bots
from holecards.game.rules import Rules
from holecards.match.flow import Flow
from holecards.match.lineups import USUAL_BOT
from holecards.storage.records.lines import Seat
from holecards.ui.input.offers import Handler, Offer
from holecards.ui.layout import is_compact
from holecards.ui.requests import Confirm, Visit
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.navigation import menu_offers
from holecards.ui.widgets.banner import Backdrop
from holecards.ui.widgets.menu import Item, Menu
from holecards.ui.widgets.prompt import Caption, Say
from holecards.words.bots import bot_title
from holecards.words.errors import printable
from holecards.words.i18n import _


class DialogScreen(GameScreen):
    """Something in the middle of the felt, with a few words under it."""

    def __init__(self) -> None:
        super().__init__()
        self.prompt, self._backdrop, self._sheet = Caption(), Backdrop(), Vertical(id="sheet")

    def parts(self) -> list[Widget]:
        return []

    def body(self) -> ComposeResult:
        yield self._backdrop
        with self._sheet:
            yield from self.parts()
            yield self.prompt

    def redraw(self) -> None:
        width = self._sheet.styles.width
        self._backdrop.show(int(width.value) if width else 0)
        super().redraw()


class MenuScreen(DialogScreen):
    def __init__(self, picture: Widget | None = None) -> None:
        """A `picture` stands above the menu."""
        super().__init__()
        self.menu, self._picture = Menu(), picture

    def caption(self) -> str:
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def about(self) -> list[Say]:
        return [Say(self.menu.item.about, "muted")]

    def parts(self) -> list[Widget]:
        return [self._picture, self.menu] if self._picture else [self.menu]

    def draw(self) -> None:
        items, height = self.items(), self.app.size.height
        others = (part for part in (self._picture, self.prompt) if part and part.display)
        room = (
            height - 2 - sum(int(part.styles.height.value) for part in others if part.styles.height)
        )
        room -= 0 if is_compact(self.app.size) else 2 * (height // 12 - 1)
        gaps = sum(items[place].gap_above for place in range(min(len(items), room)))
        self.menu.heading = self.caption()
        self.menu.styles.height = min(max(4, len(items)) + gaps + 3, room)
        self.menu.show(items)
        self.prompt.show(self.about())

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

    def draw(self) -> None:
        self.prompt.styles.height = 7
        self.prompt.show([Say(self._text, "strong")])

    def offers(self) -> list[Offer]:
        return [
            Offer("yes", partial(self.dismiss, True), _("yes")),
            Offer("no", self.dismiss, _("no")),
        ]
