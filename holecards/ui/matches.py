"""From a line-up or a record to the screen that shows it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from holecards.bots.built_in.levels import LEVELS
from holecards.bots.roster import available_bots
from holecards.match.lineups import USUAL_BOT, can_seat
from holecards.match.session import Session, recorded_session
from holecards.storage.records.journal import Journal
from holecards.storage.records.lines import Header, Seat, handover_note
from holecards.storage.records.record import Record, read_record
from holecards.ui.background import in_thread
from holecards.ui.screens.dialogs import MenuScreen
from holecards.ui.screens.play import PlayScreen
from holecards.ui.screens.replay import ReplayScreen
from holecards.ui.screens.spectator import Controls
from holecards.ui.screens.watch import WatchScreen
from holecards.ui.widgets.menu import Item
from holecards.words.bots import bot_title
from holecards.words.errors import UserError, printable
from holecards.words.i18n import _

if TYPE_CHECKING:
    from holecards.ui.app import HoleCardsApp


def show_match(app: "HoleCardsApp", session: Session, controls: Controls | None = None) -> None:
    """Go to the table. A spectator's `controls` carry over from match to match."""
    controls = controls or Controls()

    def rematch() -> None:
        deal(app, session.rematch_header(), controls)

    app.close_down_to(app.lobby)
    app.lobby.follow(session)
    app.keep_own_name([session.seats[place].name for place in session.people])
    if session.people:
        app.push_screen(PlayScreen(session, rematch))
    else:
        app.push_screen(WatchScreen(session, rematch, controls))


def deal(app: "HoleCardsApp", header: Header, controls: Controls | None = None) -> None:
    async def opening() -> None:
        show_match(app, await in_thread(partial(recorded_session, header)), controls)

    app.load(opening)


def replay(app: "HoleCardsApp", path: Path) -> None:
    async def opening() -> None:
        show_replay(app, await in_thread(partial(read_record, path, allow_cut_off=True)))

    app.load(opening)


def show_replay(app: "HoleCardsApp", record: Record) -> None:
    _tell_if_cut_off(app, record)
    app.push_screen(ReplayScreen(record.seats, record.timeline))


def resume(app: "HoleCardsApp", path: Path) -> None:
    async def opening() -> None:
        await _seat_players(app, *await in_thread(partial(Journal.reopen, path)))

    app.load(opening)


def resume_reopened(app: "HoleCardsApp", journal: Journal, record: Record) -> None:
    app.load(partial(_seat_players, app, journal, record))


async def _seat_players(app: "HoleCardsApp", journal: Journal, record: Record) -> None:
    _tell_if_cut_off(app, record)
    vacant = [place for place, seat in enumerate(record.seats) if not can_seat(seat.bot)]
    if not vacant:
        try:
            session = await in_thread(partial(Session, record.seats, record.timeline))
        except UserError as error:  # an installed plug-in that no longer loads
            app.warn(str(error))
            vacant = [n for n, seat in enumerate(record.seats) if seat.bot not in (None, *LEVELS)]
        else:
            session.recorder = journal
            show_match(app, session)
            return
    app.push_screen(HandoverScreen(journal, record, vacant[0]))


def _tell_if_cut_off(app: "HoleCardsApp", record: Record) -> None:
    if record.cut_off:
        notice = _("The last line of {file} was only half written, and is left out.")
        app.warn(notice.format(file=printable(record.path)))


class HandoverScreen(MenuScreen):
    """Asks who takes a seat whose bot cannot simply be seated again."""

    def __init__(self, journal: Journal, record: Record, place: int) -> None:
        super().__init__()
        self._journal: Journal | None = journal
        self._record, self._place = record, place
        self.menu.cursor = list(LEVELS).index(USUAL_BOT)

    def caption(self) -> str:
        return _("Who plays for {name}?").format(name=self._record.seats[self._place].name)

    def items(self) -> list[Item]:
        label = printable(self._record.seats[self._place].bot, 30)
        about = _("This seat was played by {bot}. A record never loads code.").format(bot=label)
        return [
            Item(bot_title(bot), choose=partial(self._hand_over, bot), about=about)
            for bot in available_bots()
        ]

    def leave(self) -> None:
        if self._journal:
            self._journal.close()

    def _hand_over(self, bot: str) -> None:
        journal, self._journal = self._journal, None
        assert journal is not None
        journal.append(handover_note(self._place, bot))
        seats = list(self._record.seats)
        seats[self._place] = Seat(name=seats[self._place].name, bot=bot)
        self.app.close_screen()
        resume_reopened(self.app, journal, replace(self._record, seats=tuple(seats), cut_off=False))
