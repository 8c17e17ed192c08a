"""What playing and watching both do for their flow: the bots' thinking, notices, and the menu."""

import asyncio

from holecards.bots.protocol import Decision
from holecards.match.flow import Flow, News, Wait
from holecards.match.modes import After
from holecards.ui.background import in_thread
from holecards.ui.input.offers import Offer
from holecards.ui.requests import FlowEnded, ShowMenu
from holecards.ui.screens.base import GameScreen
from holecards.ui.widgets.bars import Title
from holecards.words.i18n import _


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

    def _drop_thought(self, _news: News = ()) -> None:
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
