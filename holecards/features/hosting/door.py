"""The door of a party: newcomers, who have come with the table's code, and what they ask for.

A newcomer is shown nothing of the party until they are let in. Any thread may call.
"""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import RLock, Timer
from time import monotonic
from typing import NamedTuple

from holecards.base.errors import UserError
from holecards.base.i18n import N_, _, current_voice, speaking
from holecards.features.hosting.attendee import Attendee
from holecards.features.hosting.limits import Allowance
from holecards.features.hosting.party import Party
from holecards.features.hosting.roster import FULL, Roster, Sitter, SitterId
from holecards.game.rules import MAX_SEATS
from holecards.match.codes import is_invited
from holecards.match.pasts import names_with_a_past
from holecards.match.people import People
from holecards.match.players import is_name_taken
from holecards.storage.index.archive import list_matches
from holecards.storage.logs import log_crash
from holecards.storage.records.lines import Player
from holecards.storage.settings.store import load_settings
from holecards.words.names import checked_name

MOST_NEWCOMERS = 16
MOST_REQUESTS = 8
ARRIVALS_A_SECOND = 1  # beyond `MOST_NEWCOMERS` at once
LONGEST_WAIT = 600  # seconds
# Between a request that is withdrawn and the next, so that a yes for one never lets in the other.
PAUSE_SECONDS = 2.0

NOT_NOW = N_("The host cannot let you in just now.")
_SHUT = N_("The host takes no newcomers just now.")
_NAME_TAKEN = N_(
    "Someone at the table has that name. Choose another. If it is you, ask the host for your code."
)
_ALL_TAKEN = N_("Every seat at this table is taken.")
_TOO_MANY = N_("Too many are asking for a seat. Try again in a minute.")
_NO_ANSWER = N_("You have waited for ten minutes. Come again, to ask anew.")


class Wish(NamedTuple):
    """The name and the face under which someone asks for a seat."""

    name: str
    face: str | None


class Newcomer:
    """One front end that has come with the table's code. It becomes an `Attendee`, or leaves."""

    def __init__(
        self,
        door: "Door",
        address: str = "",
        on_page: bool = False,
        on_end: Callable[[str], object] = lambda _farewell: None,
        on_seat: Callable[[Attendee], object] = lambda _attendee: None,
    ) -> None:
        """Raises a `UserError` if nobody can ask for a seat. Any thread calls the two functions."""
        self._door, self.address, self.on_page = door, address, on_page
        self.on_end, self._on_seat = on_end, on_seat
        self.came_at = monotonic()
        self.name = ""  # once they have asked
        self.face: str | None = None
        self.earlier_wish: Wish | None = None  # from before their connection dropped
        self.attendee: Attendee | None = None
        self.farewell = ""  # marked for translation; set once they have been sent away
        self._wake: Callable[[], object] = lambda: None
        self._asking: Future[None] | None = None
        door.admit(self)

    def status(self) -> str:
        if self.name:
            return _("The host is being asked to let you in, {name}.").format(name=self.name)
        return _("What is your name?")

    def wake_with(self, wake: Callable[[], object]) -> None:
        self._wake = wake

    def checked_name(self, text: str) -> str:
        """The typed name, if they may ask under it. Raises `UserError`."""
        return self._door.checked_name(text)

    def ask(self, name: str, face: str | None = None) -> Future[None]:
        """Ask for a seat, once. When the future is done, they have one, are refused, or wait."""
        if self._asking is None:
            self.name, self.face = name, face
            self._asking = self._door.ask(self)
        return self._asking

    def leave(self) -> None:
        self._door.drop(self)
        if attendee := self.attendee:
            attendee.leave()

    # For the door.

    def sit_down(self, attendee: Attendee) -> None:
        self.attendee = attendee
        self._on_seat(attendee)
        self._wake()

    def end(self, farewell: str) -> None:
        self.farewell = farewell
        self.on_end(farewell)


class Request(NamedTuple):
    """A newcomer's wish for a seat, as the host is asked about it."""

    newcomer: Newcomer
    player: Player  # who they would be
    is_known: bool  # then a yes gives them that person's past

    def questions(self) -> tuple[str, str]:
        """What the host is asked, and the same for little room."""
        if self.is_known:
            whole = _("Is this the {name} you know? They would like to sit down.")
            brief = _("Is this the {name} you know?")
        else:
            whole, brief = _("{name} would like to sit down."), _("Let {name} in?")
        return whole.format(name=self.player.name), brief.format(name=self.player.name)


class Door:
    """Lets newcomers in, one at a time, in a thread of its own. No method waits, but `close`."""

    def __init__(self, party: Party) -> None:
        self.party = party
        self._newcomers: list[Newcomer] = []  # the oldest first
        self._requests: tuple[Request, ...] = ()
        self._being_seated: Newcomer | None = None
        self._letting_in: Future[None] | None = None
        self._paused_until = 0.0
        self._arrivals = Allowance(ARRIVALS_A_SECOND, MOST_NEWCOMERS)
        self._lock, self._worker = RLock(), ThreadPoolExecutor(1, "door")
        self._voice = current_voice()

    # For a newcomer.

    def admit(self, newcomer: Newcomer) -> None:
        with self._lock:
            if refusal := _why_nobody_may_ask(self.party.roster):
                raise UserError(_(refusal))
            if not self._arrivals.take():
                raise UserError(_(_TOO_MANY))
            if len(self._newcomers) >= MOST_NEWCOMERS:
                counts = Counter(each.address for each in self._newcomers)
                unwanted = max(self._newcomers, key=lambda n: (not n.name, counts[n.address]))
                self._send_away(unwanted, _TOO_MANY)
            self._newcomers.append(newcomer)

    def drop(self, newcomer: Newcomer) -> None:
        with self._lock:
            if self._requests and self._requests[0].newcomer is newcomer:
                self._paused_until = monotonic() + PAUSE_SECONDS
                timer = Timer(PAUSE_SECONDS + 0.01, self.party.wake_all)
                timer.daemon = True
                timer.start()
            self._forget(newcomer)

    def checked_name(self, text: str) -> str:
        """Whether the host knows the name is not looked at, so the answer cannot tell."""
        roster = self.party.roster
        if _claimed_by(name := checked_name(text), roster):
            return name
        if is_name_taken(name, roster.players):
            raise UserError(_(_NAME_TAKEN))
        return roster.free_name(text)

    def ask(self, newcomer: Newcomer) -> Future[None]:
        with self._lock:
            if sum(bool(each.name) for each in self._newcomers) > MOST_REQUESTS:
                self._send_away(newcomer, _TOO_MANY)
            return self._submit(self._consider, newcomer)

    # For the host.

    @property
    def is_letting_in(self) -> bool:
        """Whether the host's last yes is still on its way to the disk."""
        return self._letting_in is not None and not self._letting_in.done()

    @property
    def request(self) -> Request | None:
        """The one that the host is to answer next, once the last answer has had its effect."""
        requests, is_due = self._requests, monotonic() >= self._paused_until
        return requests[0] if requests and is_due and not self.is_letting_in else None

    def let_in(self, request: Request) -> None:
        with self._lock:
            if request in self._requests:
                self._requests = tuple(each for each in self._requests if each != request)
                self._letting_in = self._submit(
                    lambda newcomer: self._seat(newcomer, request.player), request.newcomer
                )
                self._letting_in.add_done_callback(lambda _done: self.party.wake_all())

    def refuse(self, request: Request) -> None:
        with self._lock:
            if request in self._requests:
                self._forget(request.newcomer)
                request.newcomer.end(NOT_NOW)

    def take_newcomers(self, is_open: bool) -> None:
        self.party.change(
            lambda now: now.with_options(now.options._replace(takes_newcomers=is_open))
        )
        self.look_over()

    def send_all_away(self, farewell: str) -> None:
        with self._lock:
            for newcomer in tuple(self._newcomers):
                self._send_away(newcomer, farewell)

    def look_over(self) -> None:
        """Send away whoever has waited too long, or can have no seat any more."""
        with self._lock:
            roster = self.party.roster
            for newcomer in tuple(self._newcomers):
                if newcomer is self._being_seated:  # the last seat may have just become theirs
                    continue
                if refusal := _why_nobody_may_ask(roster):
                    self._send_away(newcomer, refusal)
                elif monotonic() > newcomer.came_at + LONGEST_WAIT:
                    self._send_away(newcomer, _NO_ANSWER)
            for request in self._requests:
                if refusal := _why_not(request.newcomer.name, roster):
                    self._send_away(request.newcomer, refusal)

    def close(self) -> None:
        self._worker.shutdown()

    # In the door's thread.

    def _consider(self, newcomer: Newcomer) -> None:
        roster, name = self.party.roster, newcomer.name
        claimed = _claimed_by(name, roster)
        if refusal := _why_not(name, roster):
            self._send_away(newcomer, refusal)
        elif roster.open_seats and not claimed:
            self._seat(newcomer, Player(name=name, visitor=True))
        else:
            who = (claimed.player, True) if claimed else _looked_up(name, roster)
            with self._lock:
                if newcomer in self._newcomers:
                    self._requests += (Request(newcomer, *who),)
            self.party.wake_all()

    def _seat(self, newcomer: Newcomer, player: Player) -> None:
        party, before = self.party, self.party.roster
        if refusal := _why_not(player.name, before):
            self._send_away(newcomer, refusal)
            return
        self._being_seated = newcomer
        who = self._seat_for(player, newcomer.face)
        with self._lock:
            if newcomer in self._newcomers:
                self._forget(newcomer)
                newcomer.sit_down(
                    Attendee(party, who, newcomer.address, newcomer.on_end, newcomer.on_page)
                )
            elif not before.sitter(who):  # they have gone without a code, so it would stay empty
                party.change(lambda now: now._replace(open_seats=before.open_seats))
                party.remove(who)
        self.look_over()

    def _seat_for(self, player: Player, face: str | None) -> SitterId:
        """The seat that waits for them, or else a new one. It is on the disk before they hear."""
        party = self.party
        if not (claimed := _claimed_by(player.name, party.roster)):
            return party.add_person(player, face, was_let_in=True)
        party.change_sitter(
            claimed.id, lambda old: old._replace(face=face or old.face, was_let_in=True)
        )
        party.save()
        return claimed.id

    def _submit(self, job: Callable[[Newcomer], None], newcomer: Newcomer) -> Future[None]:
        def run() -> None:
            try:
                with speaking(self._voice):
                    if newcomer in self._newcomers:
                        job(newcomer)
            except UserError as error:  # it may name a file
                self.party.tell_host(str(error))
                self._send_away(newcomer, NOT_NOW)
            except Exception as crash:  # it ends only this newcomer's stay
                log_crash(crash)
                self._send_away(newcomer, NOT_NOW)

        with suppress(RuntimeError):  # the door has closed
            return self._worker.submit(run)
        done: Future[None] = Future()
        done.set_result(None)
        return done

    def _send_away(self, newcomer: Newcomer, farewell: str) -> None:
        with self._lock:
            if newcomer in self._newcomers:
                self.drop(newcomer)
                newcomer.end(farewell)

    def _forget(self, newcomer: Newcomer) -> None:
        self._newcomers = [each for each in self._newcomers if each is not newcomer]
        before = self._requests
        self._requests = tuple(each for each in before if each.newcomer is not newcomer)
        if self._requests != before:
            self.party.wake_all()


def _why_nobody_may_ask(roster: Roster) -> str:
    """A sentence that is marked for translation; empty if there may be a seat."""
    if roster.is_closed or not roster.options.takes_newcomers:
        return _SHUT
    if len(roster.sitters) == MAX_SEATS and not roster.unclaimed:
        return FULL
    return _ALL_TAKEN if roster.is_served and not roster.open_seats else ""


def _why_not(name: str, roster: Roster) -> str:
    """The same, for someone of that name."""
    if (refusal := _why_nobody_may_ask(roster)) or _claimed_by(name, roster):
        return refusal
    if is_name_taken(name, roster.players):
        return _NAME_TAKEN
    return FULL if len(roster.sitters) == MAX_SEATS else ""


def _claimed_by(name: str, roster: Roster) -> Sitter | None:
    """The seat that the host has kept for someone of that name, who has yet to come."""
    return next((each for each in roster.unclaimed if is_name_taken(name, [each.player])), None)


def known_as(name: str) -> tuple[Player, bool]:
    """Who has that name in this home, and whether anyone has. It reads the records."""
    people, past = People(load_settings().settings), names_with_a_past(list_matches())
    person = people.called(people.meant_by(name, past))
    known = [*past, *people.settings.aliases, people.chosen_name]
    is_known = person.is_listed or any(map(person.had_name, known)) or is_invited(person)
    return person.as_player, is_known


def _looked_up(name: str, roster: Roster) -> tuple[Player, bool]:
    """The same for a newcomer. Under a former name of someone at the table, they are a visitor."""
    player, is_known = known_as(name)
    people = People(load_settings().settings)
    if _claimed_by(player.name, roster):
        return player, True
    if people.called(player.name) in people.at_table(roster.players):
        return Player(name=name, visitor=True), False
    return player, is_known
