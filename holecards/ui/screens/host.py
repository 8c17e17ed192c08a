"""Looks after a running match for its screen: the bots' turns, and news of faults."""

import asyncio
from collections import Counter
from functools import partial

from holecards.session import Session
from holecards.ui.background import in_thread
from holecards.ui.offers import Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.dialogs import MatchMenu
from holecards.ui.widgets.bars import Title
from holecards.words.i18n import _


class Host:
    def __init__(self, screen: GameScreen, session: Session) -> None:
        self._screen, self._session = screen, session
        self._problem: str | None = None
        self._closed = False
        self.faults: Counter[int] = Counter()

    def let_bot_move(self, seconds: float) -> None:
        """The move takes at least `seconds`, thinking included."""

        async def think() -> None:
            question = self._session.bot_question()
            decision, _rest = await asyncio.gather(in_thread(question), asyncio.sleep(seconds))
            if not self._screen.is_live:
                return
            if decision.fault:
                self.faults[decision.move.seat] += 1
                if self.faults[decision.move.seat] == 1:  # after that, the seat shows a count
                    name = self._session.seats[decision.move.seat].name
                    self._screen.app.warn(f"{name}: {decision.fault.message}")
            self._session.apply_decision(decision)

        self._screen.start("next", think)

    def heading(self, usual: Title) -> Title:
        """The title bar says so for as long as the record cannot be written."""
        if self._session.problem != self._problem:
            self._problem = self._session.problem
            if self._problem:
                self._screen.app.warn(self._problem)
        return Title(_("Not saved!"), usual.right, "bad") if self._problem else usual

    def menu_offer(self) -> Offer:
        session = self._session
        saved = session.recorder is not None and not session.problem
        menu = partial(MatchMenu, session.timeline.state.rules, saved)
        return Offer("back", lambda: self._screen.app.push_screen(menu()), _("menu"))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._screen.stop("next")
            self._session.close()
            if self._session.problem:
                self._screen.app.unsaved.append(self._session.problem)
