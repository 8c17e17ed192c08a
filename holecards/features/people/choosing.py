"""Choosing and editing people, as both front ends offer it: a screen of faces, or numbered lines.

Looking at them writes nothing. `TickPicker` ticks some of them, `SoloPicker` chooses who plays
alone, and `seating.Seating` fills a table.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from holecards.base.errors import UserError
from holecards.base.i18n import N_, _, pgettext
from holecards.features.people.known import everyone, playing_notice, switch_to
from holecards.features.people.renaming import rename
from holecards.frontend.destinations import Ask, Confirm, Destination, TickPeople
from holecards.frontend.front_end import FrontEnd
from holecards.frontend.menus import Entry, TextQuestion, choice_entry
from holecards.game.rules import MAX_SEATS
from holecards.match.lineups import each_once
from holecards.match.pasts import names_with_a_past
from holecards.match.people import People, Person
from holecards.storage.index.archive import Archive
from holecards.storage.index.summary import MatchSummary
from holecards.storage.records.lines import Player
from holecards.words.faces import FACES, USUAL_FACE
from holecards.words.names import checked_name, name_key, short_name
from holecards.words.rule_book import seat_count_problem


class Member(NamedTuple):
    """A person or a bot, as listed."""

    player: Player
    seat: int | None  # among the chosen
    status: str

    @property
    def name(self) -> str:
        return short_name(self.player.name)


class PeoplePicker:
    """The known people, of whom some are chosen. Its texts are marked for translation."""

    ticks = True  # otherwise, pointing at one person is the choice
    instruction = N_("{seat} takes a seat, or gives it up.")

    def __init__(self, front: FrontEnd, title: str, question: str, verb: str = N_("done")) -> None:
        self.title, self.question, self.verb = title, question, verb
        self._seats: list[Player] = []
        self.front = front
        self._played: Sequence[MatchSummary] = ()
        self._past_names: list[str] | None = None  # until the records are read
        # In an order that stays, so that nobody moves under the cursor.
        self._persons: list[Person] = []

    @property
    def people(self) -> People:
        return self.front.people

    @property
    def seats(self) -> list[Player]:
        """Those who are chosen, as they are now: any copy of the game may rename or join them."""
        return each_once(self._seats, self.people)

    def refresh(self, archive: Archive | None = None) -> None:
        """Take in the people of the settings and, once they are read, those of the records."""
        if archive is not None:
            self._played, self._past_names = archive.played, names_with_a_past(archive)
        self._include(everyone(self.people, self._past_names or ()))

    def members(self) -> list[Member]:
        seats, members = self.seats, []
        shown = (
            person.as_player
            for person in self._current()
            if person.as_player in seats or not self.people.is_hidden(person)
        )
        for player in (*shown, *(seat for seat in seats if seat.bot is not None)):
            seat = seats.index(player) if player in seats else None
            members.append(
                Member(player, seat, _("sits out") if seat is None else self._status(seat))
            )
        return members

    def toggle(self, player: Player) -> None:
        """Seat the player, or free their seat. Raises `UserError` if they cannot sit down."""
        if player in self.seats:
            self._reseat([seat for seat in self.seats if seat != player])
        elif len(self.seats) == MAX_SEATS:
            raise UserError(seat_count_problem(MAX_SEATS + 1))
        else:
            checked_name(player.name)  # a record's may be too long
            self.people.check_apart([*self.seats, player])
            self._reseat([*self.seats, player])

    def newcomer_question(self, then: Callable[[Player], object] | None = None) -> Ask:
        """The question that adds a person, who is given to `then`. It unhides a hidden one."""

        def add(text: str) -> None:
            person = self.people.called(self.people.usable_name(text, None, self._names()))
            if not self.people.chosen_name and not self._has_past(self.people.playing):
                # The first to be named is the one who plays alone.
                self.front.change(
                    lambda now: now if now.chosen_name else now.with_player(person.name)
                )
            self._include([person])
            person = self._persons[self._persons.index(person)]  # as they are spelled here
            self._change(person, hidden=False)
            if self.ticks and person.as_player not in self.seats and len(self.seats) < MAX_SEATS:
                self.toggle(person.as_player)
            if then:
                then(person.as_player)

        request = _("Type the new person's name, or an empty line to go back.")
        return Ask(TextQuestion(_("Name"), request, "", add))

    def entries(self, member: Member) -> list[Entry]:
        """The entries that edit the member."""
        person = self.people.called(member.player.name)
        own = person.settings
        faces = {face: self._face_title(face, person) for face in FACES}
        hints = {"ask": _("on request"), "always": _("always shown"), "never": _("never")}
        no_hints = _("Never on the ladder, or in the daily deal.")
        request = _("Type the name, or an empty line to keep it.")
        ask = self.front.going(
            Ask(TextQuestion(_("Name"), request, person.name, partial(self._rename, person)))
        )
        face = choice_entry(
            _("Face"), "", faces, own.face or USUAL_FACE, lambda new: self._change(person, face=new)
        )
        entries = [
            face._replace(id="face"),
            choice_entry(
                _("Hints"), no_hints, hints, own.hints, lambda new: self._change(person, hints=new)
            ),
            Entry(
                _("Name"), member.name, ask, _("rename"), _("Their matches and wins stay theirs.")
            ),
        ]
        if person != self.people.playing:
            about = _(
                "Takes them off the lists. Settings can bring them back, with all their matches."
            )
            labels = {False: _("no"), True: _("yes")}
            entries.append(
                choice_entry(_("Hide them"), about, labels, own.hidden, partial(self._hide, person))
            )
        return entries

    def note(self, member: Member) -> str:
        """A sentence on them, if there is something to say."""
        if member.player.name == _("Player"):
            return _("Is this you? Change the name, and your matches follow.")
        return ""

    @property
    def warning(self) -> str:
        """A sentence on what may spoil the choice so far, if anything."""
        return ""

    def summary(self) -> str:
        """A sentence on the choice so far."""
        return names_in_a_row(self.seats) + "." if self.seats else _("Nobody so far.")

    def finish(self, pointed_at: Member | None = None) -> Destination | None:
        """Close the choice, or raise `UserError`. Returns where it leads, if not back."""
        return None

    def _status(self, seat: int) -> str:
        return _("seat {number}").format(number=seat + 1)

    def _reseat(self, seats: list[Player]) -> None:
        self._seats = seats

    def _current(self) -> list[Person]:
        """The listed people, as they are now."""
        listed = (self.people.called(person.name) for person in self._persons)
        return list(dict.fromkeys([*listed, *self.people.at_table(self.seats)]))

    def _names(self) -> list[str]:
        return [person.name for person in self._persons]

    def _include(self, persons: Iterable[Person]) -> None:
        self._persons = list(dict.fromkeys([*self._current(), *persons]))
        self.front.lend_faces(self._persons)

    def _face_title(self, face: str, chooser: Person) -> str:
        """The face's name, and who else has it."""
        for person in self._current():
            if person != chooser and person.settings.face == face:
                return _("{face}, like {name}").format(
                    face=_(FACES[face]), name=short_name(person.name)
                )
        return _(FACES[face])

    def _has_past(self, person: Person) -> bool:
        return any(map(person.had_name, self._past_names or ()))

    def _change(self, person: Person, **changes: object) -> None:
        self.front.change(lambda people: people.listing([person]).with_person(person, **changes))

    def _hide(self, person: Person, is_hidden: bool) -> None:
        self._change(person, hidden=is_hidden)
        if is_hidden and person.as_player in self.seats:
            self.toggle(person.as_player)

    def _rename(self, person: Person, text: str) -> None:
        self.front.catch_up()
        person = self.people.called(person.name)
        self._include(everyone(self.people))
        name = self.people.usable_name(text, person, self._names())
        other = next((each for each in self._current() if each.id == name_key(name)), person)
        if other == person:
            self._apply_name(person, name, joins=False)
            return
        question = _(
            "{new} plays here already. Make {old} and {new} one person? The settings can part them."
        )
        join = partial(self._apply_name, person, other.name, joins=True)
        self.front.go(Confirm(question.format(old=person.name, new=other.name), join))

    def _apply_name(self, person: Person, name: str, joins: bool) -> None:
        """Rename the person, who keeps their place in the list and their seat."""
        old_seats = self.seats
        is_new = self._past_names is not None and not self._has_past(person)
        rename(self.front, person, name, joins, may_lack_a_past=is_new)
        renamed = self.people.called(name)
        self._persons = [renamed if each == person else each for each in self._persons]
        seats = (renamed.as_player if seat == person.as_player else seat for seat in old_seats)
        self._reseat(each_once(seats, self.people))


class TickPicker(PeoplePicker):
    """A picker of any number of people. Each tick is handed on, so going back loses none."""

    instruction = N_("{seat} adds a person, or leaves them out.")

    def __init__(self, front: FrontEnd, asked: TickPeople) -> None:
        super().__init__(front, asked.title, asked.question)
        self._asked, self._seats = asked, [person.as_player for person in asked.ticked]

    def _status(self, seat: int) -> str:
        return _(self._asked.status)

    def _reseat(self, seats: list[Player]) -> None:
        self._asked.keep(self.people.at_table(seats))
        super()._reseat(seats)


class SoloPicker(PeoplePicker):
    """A picker of the one who plays alone. It lists the hidden people too."""

    ticks = False
    instruction = N_("Each has their own ladder, rating, daily deal and puzzles.")

    def __init__(self, front: FrontEnd) -> None:
        super().__init__(front, N_("People"), N_("Who is playing alone?"), N_("play as"))

    def members(self) -> list[Member]:
        def member(person: Person) -> Member:
            if person == self.people.playing:
                return Member(person.as_player, 0, pgettext("person", "playing"))
            status = pgettext("person", "hidden") if person.settings.hidden else ""
            return Member(person.as_player, None, status)

        return list(map(member, self._current()))

    def summary(self) -> str:
        return playing_notice(self.people) + "."

    def finish(self, pointed_at: Member | None = None) -> Destination | None:
        if pointed_at:
            switch_to(self.front, self.people.called(checked_name(pointed_at.player.name)))
        return None


def names_in_a_row(players: Sequence[Player]) -> str:
    *others, last = (short_name(player.name) for player in players)
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last
