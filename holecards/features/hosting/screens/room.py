"""The room that a party waits in, and what it adds to every screen that opens over it."""

from contextlib import ExitStack
from functools import partial
from math import ceil
from time import monotonic

from textual.timer import Timer

from holecards.base.i18n import _
from holecards.features.hosting.attendee import Attendee, deal_sentence
from holecards.features.hosting.door import Request
from holecards.features.hosting.host import Host
from holecards.features.hosting.menus import phrases_menu, watchers_name_question
from holecards.features.hosting.screens.seats import SeatsScreen
from holecards.features.hosting.shared_seat import SharedSeat
from holecards.features.play.screens.play import PlayScreen
from holecards.features.play.screens.reveal import RevealScreen
from holecards.features.play.sitting import after_asking
from holecards.frontend.destinations import Lobby, Quit, ShowSettings
from holecards.frontend.menus import Entry, Menu
from holecards.game.events import Dealt
from holecards.match.scene import Events
from holecards.match.seat import Wait
from holecards.ui.drawing.text import first_that_fits
from holecards.ui.input.keys import Handler, Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.screens.dialogs import DialogScreen
from holecards.ui.widgets.bars import Title
from holecards.words.faces import Faces

# Seconds that the host's key waits for the disk, so that its frame shows the move. A guest's key
# waits not at all, since all the guests share one loop.
HOSTS_PATIENCE = 0.05
_MINUTE = 60


class RoomScreen(SeatsScreen):
    """The lowest screen of a party, and its app's `PartyOverlay`. It opens each match's table."""

    def __init__(self, attendee: Attendee) -> None:
        super().__init__(attendee)
        self._news: list[tuple[float, str]] = []  # each after the time until which it shows
        self._ticker: Timer | None = None
        self._on_release = ExitStack()
        self._asked_in_title: Request | None = None

    def on_mount(self) -> None:
        self.app.party = self
        if self._host:
            self._host.keep_faces(self.app.front)
        elif self.attendee.roster.is_playing:  # the table is about to cover these
            is_late = self.attendee.sitter in self.attendee.roster.latecomers
            told = [self.attendee.status() if is_late else "", self.attendee.code_sentence()]
            if any(told):
                self.app.warn("\n".join(filter(None, told)))
        self._on_release.callback(self.attendee.leave)
        self.attendee.wake_with(self.waker(self._hear))

    def release(self) -> None:
        if self.app.party is self:
            self.app.party = None
        if self._host and self.app.return_code:
            self._host.break_off()
        self._on_release.close()

    def way_back(self) -> Offer:
        if self._host:
            return Offer("back", self._after_asking(self._close_table), _("close"))
        return self.menu()

    # As the overlay of the screens above.

    @property
    def faces(self) -> Faces:
        return self.attendee.roster.faces

    def come_back(self) -> None:
        """Ask for a rematch, and show the room unless the next match has begun."""
        self.attendee.ask_for_rematch()
        seat = self.attendee.seat
        if not seat or seat.played:
            self.app.close_down_to(self)

    def retitle(self, title: Title) -> Title:
        """The title with a newcomer's request, the latest news, or whom the table waits for."""
        now, room = monotonic(), self.app.size.width - 2
        self._news = [(until, text) for until, text in self._news if until > now][-2:]
        wait, changes_in = self._wait_in_words()
        self._tick_in([*(until - now for until, _text in self._news), *changes_in])
        self._asked_in_title = self._request_to_show()
        if self._asked_in_title:
            asking = first_that_fits(room, *self._asked_in_title.questions())
            return title._replace(left=asking, ink="accent")
        seat = self.attendee.seat
        if seat and (call := self._call_to(seat)):
            title = title._replace(left=call, ink="accent")
        own = title.left if title.ink in ("accent", "bad") else ""
        if news := [text for _until, text in self._news]:
            parts = list(filter(None, (own, *news)))
            wordings = [" · ".join(parts[first:]) for first in range(len(parts))]
            with_wait = [f"{wording} · {wait}" for wording in wordings if wait]
            return Title(first_that_fits(room, *with_wait, *wordings), ink="good")
        if wait and own:
            whole = f"{own} {wait}" if own.endswith(".") else f"{own} · {wait}"
            return title._replace(left=first_that_fits(room, whole, wait))
        return title._replace(left=wait, ink="muted") if wait else title

    def offers_over(self, screen: object, has_room: bool) -> list[Offer]:
        """The keys that work on any screen of the party but its dialogs."""
        if isinstance(screen, DialogScreen):
            return []
        attendee, offers = self.attendee, []
        is_seats = isinstance(screen, SeatsScreen)
        key_copies = is_seats and attendee.is_host  # there the key of the phrases copies a line
        if self._host and self._asked_in_title and not is_seats:
            let_in = partial(self._host.door.let_in, self._asked_in_title)
            offers.append(Offer("yes", let_in, _("let in")))
        if self._may_say and not key_copies:
            label = _("say") if has_room else None
            offers.append(Offer("say", self._opening_phrases(), label, button=_("say")))
        if not is_seats:
            label = _("guests") if has_room and attendee.is_host else None
            offers.append(Offer("seats", self._opening_seats(), label, button=""))
        return offers

    def menu(self) -> Offer:
        return Offer("back", self.opening_menu(self._party_menu), _("menu"))

    # The menu, and the ways out.

    def _party_menu(self) -> Menu:
        """The menu in place of a match's own. The others play on meanwhile."""
        attendee = self.attendee

        def label(command: str) -> str:
            return "" if self.app.is_touch else self.app.keymap.label(command)

        seats = _("Guests and invitations") if attendee.is_host else _("Who is here")
        entries = [
            Entry(_("Back to the game"), act=lambda: self.app.screen.dismiss()),
            Entry(seats, label("seats"), self._opening_seats()),
        ]
        if self._may_say:
            entries.append(Entry(_("Say something"), label("say"), self._opening_phrases()))
        if attendee.is_watcher:
            name = self.going(watchers_name_question(attendee))
            entries.append(Entry(_("Your name"), attendee.name, name))
        entries.append(Entry(_("Settings"), act=self.going(ShowSettings())))
        if attendee.is_host:
            unsaved = attendee.seat.problem if attendee.seat else None
            about = unsaved or _("Continue opens the table again.")
            close = self._after_asking(self._close_table)
            entries.append(Entry(_("Close the table"), act=close, about=about))
        else:
            about = attendee.code_sentence() or _("Your seat waits for you.")
            about = "" if attendee.is_watcher else about
        entries.append(Entry(_("Quit"), act=self._after_asking(self.going(Quit())), about=about))
        return Menu(_("Menu"), entries)

    @property
    def _may_say(self) -> bool:
        return self.attendee.id is not None or self.attendee.is_watcher

    def _opening_seats(self) -> Handler:
        return self.opening(partial(SeatsScreen, self.attendee))

    def _opening_phrases(self) -> Handler:
        return self.opening_menu(partial(phrases_menu, self.attendee))

    def _after_asking(self, way_out: Handler) -> Handler:
        """A handler that asks the host first, if guests would be sent away or moves lost."""

        def ask() -> None:
            question = self._host.closing_question() if self._host else ""
            after_asking(self.app.front, question, way_out)

        return ask

    def _close_table(self) -> None:
        self.app.work_out(self.attendee.leave, lambda _nothing: self.app.visit(Lobby()))

    # The title, and news.

    def _request_to_show(self) -> Request | None:
        """The host's next one, on a screen that has no place of its own for it, and no question."""
        if not self._host or isinstance(self.app.screen, DialogScreen | SeatsScreen):
            return None
        return self._host.request

    def _wait_in_words(self) -> tuple[str, list[float]]:
        """Whom the table waits for, and how long; and the seconds until that changes."""
        seat, awaited = self.attendee.seat, ""
        left = self.attendee.seconds_to_deal()
        if seat and left is None:
            left, awaited = seat.seconds_left(), seat.awaited_name()
        if left is not None:
            if not seat or seat.scene().turn is None:
                return deal_sentence(left), [left % 1] if left else []
            clock = _("{name} has {seconds} s left.") if awaited else _("{seconds} s left")
            return clock.format(name=awaited, seconds=ceil(left)), [left % 1] if left else []
        if not (seat and awaited):
            return "", []
        minutes, seconds = divmod(seat.seconds_waited(), _MINUTE)
        wait = _("Waiting for {name}, {minutes} min") if minutes else _("Waiting for {name}")
        return wait.format(name=awaited, minutes=int(minutes)), [_MINUTE - seconds]

    def _call_to(self, seat: SharedSeat) -> str:
        """Whom the next round waits for, or that it is their turn while they look elsewhere."""
        turn = seat.scene().turn
        if seat.phase.wait is Wait.READY:
            return seat.waiting_sentence()
        if turn is not None and turn in seat.numbers and not self._shows(PlayScreen, seat):
            return _("Your turn, {name}").format(name=seat.mode.names[turn])
        return ""

    def _shows(self, kind: type[PlayScreen | RevealScreen], seat: SharedSeat) -> bool:
        """Whether the screen on top is that seat's, and of that kind."""
        screen = self.app.screen
        return isinstance(screen, kind) and screen.seat is seat

    def _tick_in(self, waits: list[float]) -> None:
        """Draw the title again after the shortest of these. Without any, nothing ticks."""
        if self._ticker:
            self._ticker.stop()
        self._ticker = self.set_timer(min(waits) + 0.01, self._show_title) if waits else None

    def _show_title(self) -> None:
        if isinstance(screen := self.app.screen, GameScreen):
            screen.draw_title()

    def _hear(self) -> None:
        attendee, app = self.attendee, self.app
        if app.party is not self:
            return
        if app.is_routing:  # or the last match's reveal could open over the next one's table
            app.call_later(self.waker(self._hear))  # after the app's own queue
            return
        until = monotonic() + app.timing.news
        self._news += [(until, text) for text in attendee.take_news(app.settings.talk)]
        if isinstance(attendee, Host):
            for problem in attendee.party.take_problems():
                app.warn(problem)
        if seat := attendee.new_seat(HOSTS_PATIENCE if attendee.is_host else 0):
            self._news.clear()  # it was about the wait
            self._open_table(seat)
            if self._host and self._host.awaits_scan is not None:
                app.push_screen(SeatsScreen(attendee))  # whoever has left the keyboard must scan
        app.redraw()

    def _open_table(self, seat: SharedSeat) -> None:
        seat.subscribe(partial(self._call_if_elsewhere, seat))
        if self._host and not seat.numbers:
            seat.subscribe(partial(self._go_on_to_the_podium, seat))
        table = self.attendee.table_of(seat)
        if self._host and seat.numbers:
            self.app.visit(table)  # the router tells the lobby who has won
        else:
            self.app.start_afresh(PlayScreen(table))

    def _go_on_to_the_podium(self, seat: SharedSeat, events: Events) -> None:
        """After a while, since nobody sits at a screen that is the table."""

        def go_on() -> None:
            if seat.phase.wait is Wait.REVEAL:
                seat.proceed()

        if events and seat.played:
            timing = self.app.timing
            self.set_timer(timing.last_move + timing.reveal + timing.watched_reveal + 0.01, go_on)

    def _call_if_elsewhere(self, seat: SharedSeat, events: Events) -> None:
        """Ring for a first turn, as a covered table cannot, and draw the title again."""
        if self._shows(PlayScreen, seat):
            return
        opens = events and isinstance(events[0], Dealt) and seat.scene().turn in seat.numbers
        if opens and self.app.settings.bell and not self._shows(RevealScreen, seat):
            self.app.bell()
        self.call_later(self._show_title)
