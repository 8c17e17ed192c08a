"""The table, as every way of playing or watching shows it."""

import asyncio
from functools import partial

from textual.app import ComposeResult

from holecards.bots.levels import LEVELS
from holecards.bots.protocol import Decision
from holecards.bots.roster import available_bots
from holecards.game.rules import Rules
from holecards.match.flow import Events, Flow, Wait
from holecards.match.lineups import USUAL_BOT
from holecards.match.modes import After
from holecards.match.scene import Scene
from holecards.storage.records.lines import Player
from holecards.ui.background import in_thread
from holecards.ui.input.keys import Handler, Offer
from holecards.ui.requests import Confirm, FlowEnded, ShowLog, ShowMenu, Visit
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.dialogs import MenuScreen
from holecards.ui.table.board import Board, motion_seconds
from holecards.ui.widgets.bars import Title
from holecards.ui.widgets.menu import Item
from holecards.words.errors import printable
from holecards.words.events import round_title
from holecards.words.i18n import _
from holecards.words.names import bot_title


class TableScreen(GameScreen):
    def __init__(self) -> None:
        super().__init__()
        self.board = Board()

    def scene(self) -> Scene:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.board

    def rules(self) -> Rules:
        return self.scene().rules

    def heading(self) -> Title:
        scene = self.scene()
        race = tuple(zip(scene.names, scene.scores, strict=True)) if scene.rules.target > 1 else ()
        return Title("", round_title(scene.round, scene.rules.target), race=race)

    def show_motion(self, speed: float = 1) -> None:
        """Of the latest move, or the deal."""
        self.board.move(self.app.motion(motion_seconds(self.scene(), self.app.timing) / speed))

    def log_offer(self) -> Offer:
        return Offer("log", self.asking(lambda: ShowLog(self.scene())))


class Host:
    def __init__(self, screen: GameScreen, flow: Flow) -> None:
        self._screen, self._flow = screen, flow
        # It outlives help, a pause or a resize, so that a slow bot need not begin again.
        self._thought: asyncio.Task[Decision] | None = None
        flow.subscribe(self._drop_thought)

    def let_bot_move(self, seconds: float) -> None:
        """The move takes at least `seconds`, thinking included."""
        if self._thought is None:
            self._thought = asyncio.create_task(in_thread(self._flow.bot_question()))
        self._screen.later(seconds, self._flow.answer, self._thought)

    def heading(self, usual: Title) -> Title:
        """The title bar says so for as long as the record cannot be written."""
        session = self._flow.session
        for notice in session.take_notices():
            self._screen.app.warn(notice)
        return usual._replace(left=_("Not saved!"), ink="bad") if session.problem else usual

    def close(self) -> None:
        self._screen.stop("next")
        self._drop_thought()
        self._flow.close()

    def _drop_thought(self, _news: Events = ()) -> None:
        if self._thought:
            self._thought.cancel()
            self._thought = None


def way_out(screen: GameScreen, flow: Flow) -> Offer:
    if flow.mode.after in (After.BACK, After.THE_VERDICT):
        return Offer("back", screen.asking(lambda: FlowEnded(flow)), _("back"))
    return Offer("back", screen.asking(lambda: ShowMenu(flow)), _("menu"))


def near_seat(flow: Flow) -> int:
    """Who sits at the bottom: the person who has the keyboard, or had it last."""
    people, wait, holder = flow.mode.people, flow.phase.wait, flow.phase.holder
    if holder is not None or not people:
        return holder or 0
    scene = flow.scene()
    if scene.turn is not None and wait is Wait.CURTAIN:
        return scene.turn
    first_up = min(people, key=lambda seat: (seat - (scene.turn or 0)) % len(scene.seats))
    return next((seat for seat in reversed(list(scene.latest)) if seat in people), first_up)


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

    def __init__(self, seat: Player) -> None:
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
