"""Looks after a running match for its screen: the bots' turns, and news of faults."""

import asyncio
from collections import Counter

from holecards.bots.protocol import Decision
from holecards.match.session import Session
from holecards.ui.background import in_thread
from holecards.ui.offers import Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.dialogs import MatchMenu
from holecards.ui.widgets.bars import Title
from holecards.words.errors import printable
from holecards.words.i18n import _


class Host:
    def __init__(self, screen: GameScreen, session: Session) -> None:
        self._screen, self._session = screen, session
        self._problem: str | None = None
        self._path = session.recorder.path if session.recorder else None
        # It outlives help, a pause or a resize, so that a slow bot need not begin again.
        self._thought: asyncio.Task[Decision] | None = None
        self._closed = False
        self.faults: Counter[int] = Counter()
        session.subscribe(lambda _events: self._drop_thought())

    def let_bot_move(self, seconds: float) -> None:
        """The move takes at least `seconds`, thinking included."""

        async def move() -> None:
            if self._thought is None:
                self._thought = asyncio.create_task(in_thread(self._session.bot_question()))
            thought = self._thought
            await asyncio.sleep(seconds)
            decision = await asyncio.shield(thought)
            if self._screen.is_live:
                self._note_fault(decision)
                self._session.apply_decision(decision)

        self._screen.start("next", move)

    def heading(self, usual: Title) -> Title:
        """The title bar says so for as long as the record cannot be written."""
        self._watch_the_record()
        return Title(_("Not saved!"), usual.right, "bad") if self._problem else usual

    def menu_offer(self) -> Offer:
        return Offer(
            "back", lambda: self._screen.app.push_screen(MatchMenu(self._session)), _("menu")
        )

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._screen.stop("next")
            self._drop_thought()
            self._session.close()
            if self._session.problem:
                self._screen.app.unsaved.append(self._session.problem)

    def _drop_thought(self) -> None:
        if self._thought:
            self._thought.cancel()
            self._thought = None

    def _note_fault(self, decision: Decision) -> None:
        seat = decision.move.seat
        if decision.fault:
            self.faults[seat] += 1
            if self.faults[seat] == 1:  # after that, the seat shows a count
                self._screen.app.warn(f"{self._session.seats[seat].name}: {decision.fault.message}")

    def _watch_the_record(self) -> None:
        session, warn = self._session, self._screen.app.warn
        if session.problem and session.problem != self._problem:
            warn(session.problem)
        self._problem = session.problem
        if session.recorder and session.recorder.path != self._path:
            notice = _("Another program changed {old}, so the match goes on in {new}.")
            warn(notice.format(old=printable(self._path), new=printable(session.recorder.path)))
            self._path = session.recorder.path
