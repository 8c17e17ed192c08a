"""Two copies of the game on one home, in which people do all that changes who is who."""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from holecards.base.errors import UserError
from holecards.features.cup.sitting import CupSitting, make_pick
from holecards.features.people import renaming
from holecards.features.people.choosing import SoloPicker
from holecards.features.people.known import everyone, switch_to
from holecards.features.people.seating import Seating
from holecards.frontend.destinations import SeatTable
from holecards.match.lineups import lineup_for
from holecards.match.pasts import names_with_a_past
from holecards.storage.index.archive import list_matches
from holecards.words.names import look_of, name_key
from tests.cups import quick_cup
from tests.features.people.test_identity import Hosted
from tests.features.people.test_people import (
    add,
    choose,
    front_end,
    names,
    opened,
    rename,
    stored,
    stored_people,
)
from tests.matches import saved, write_settings

NAMES = ["Ann", "ANN", "Ann\u200b", "Anna", "Bob", "\uff22ob", "Cy", "Di", "Sam", "True"]


def pasts():
    """By each person's id, the seats and picks that count for them."""
    archive, people = list_matches(), stored_people()
    deeds = [
        (name, (match.file_name, index))
        for match in archive.matches
        for index, name in enumerate(
            [*(seat.name for seat in match.seats if not seat.bot), *(n for n, _ in match.picks)]
        )
    ]
    found = {
        person.id: {deed for name, deed in deeds if person.had_name(name)}
        for person in everyone(people, names_with_a_past(archive))
    }
    assert Counter(deed for own in found.values() for deed in own) == Counter(d for _, d in deeds)
    return {key: own for key, own in found.items() if own}


class Household:
    """Does things at random, and keeps its own account of which human is behind each name."""

    def __init__(self, seed):
        write_settings('name = "Ann"\n[people.Ann]\n[people.Bob]\n[people.Cy]')
        self.rng, self.numbers = Random(seed), count()
        self.copies = [front_end(), front_end()]
        self.pairing = CupSitting(quick_cup()).read(stored_people()).cup.upcoming
        self.humans = {}  # by the key of their name; one who is joined to another keeps theirs
        self.playing = [self.human("Ann")] * 2
        self.holders, self.revoked, self.tables = {}, set(), []

    def human(self, name):
        return self.humans.setdefault(name_key(name), next(self.numbers))

    def person_of(self, human):
        return stored_people().called(next(k for k, each in self.humans.items() if each == human))

    def step(self):
        self.copy = self.rng.randrange(2)
        self.front, self.expected = self.copies[self.copy], pasts()
        self.was_playing = self.front.people.playing.id
        steps = [self.add, self.rename, self.rename, self.part, self.hide, self.switch, self.seat]
        with suppress(UserError):
            self.rng.choice([*steps, self.play, self.pick, self.host, self.host, self.renew])()
        self.check()

    def picker(self):
        """The list of people, after the way there, and one of them."""
        self.front.catch_up()
        picker = opened(SoloPicker(self.front))
        return picker, self.rng.choice(names(picker))

    def add(self):
        add(opened(SoloPicker(self.front)), self.rng.choice(NAMES))

    def rename(self):
        (picker, old), typed = self.picker(), self.rng.choice(NAMES)
        listed = set(map(name_key, [*stored().people, *names(picker)]))
        new = name_key(self.front.people.usable_name(typed, self.front.people.called(old), listed))
        human = self.human(old)
        rename(picker, old, typed)
        if new not in listed:
            self.humans[new] = human
            del self.humans[name_key(old)]
        if past := self.expected.pop(name_key(old), None):
            self.expected[new] = self.expected.get(new, set()) | past

    def part(self):
        if aliases := sorted(stored().aliases):
            former = self.rng.choice(aliases)
            present = stored_people().called(former).id
            renaming.part(self.front, former)
            shared, now = self.expected.pop(present, set()), pasts()
            halves = {key: now[key] for key in (former, present) if key in now}
            assert set().union(*halves.values()) == shared
            self.expected |= halves
            # Of two who were one, either may be left playing.
            for front in self.copies:
                front.catch_up()
            self.playing = [self.human(front.people.playing.name) for front in self.copies]

    def hide(self):
        picker, name = self.picker()
        if self.front.people.called(name) != self.front.people.playing:
            choose(picker, name, "Hide them", self.rng.choice(["yes", "no"]))

    def switch(self):
        _picker, name = self.picker()
        switch_to(self.front, self.front.people.called(name))
        self.playing[self.copy] = self.human(name)

    def seat(self):
        table = opened(Seating(self.front, SeatTable("Hot seat", "deal", then=None)))
        table.toggle(self.rng.choice(table.members()).player)

    def table(self):
        self.front.catch_up()
        seated = [seat.name for seat in lineup_for("hot_seat", self.front.people).seats]
        return [name for name in seated if " " not in name]  # and no "Player 2"

    def play(self):
        seated = self.table()
        path = saved(" ".join([*seated, "Bibi:easy", "Otto:easy"]), seed=next(self.numbers))
        for seat, name in enumerate(seated):
            self.expected.setdefault(name_key(name), set()).add((path.name, seat))

    def pick(self):
        _picker, name = self.picker()
        record = next(match for match in list_matches().matches if match.cup)
        make_pick(self.pairing, name, self.pairing.players[0])
        self.expected.setdefault(name_key(name), set()).add((record.file_name, len(record.picks)))

    def host(self):
        seated = self.table()
        table, humans = Hosted(" ".join(seated), self.front.people), list(map(self.human, seated))
        self.tables = [*self.tables[-1:], (table, humans)]
        for seat, human in enumerate(humans):
            # Nobody is handed another's code, and everyone keeps theirs.
            assert self.holders.setdefault(table.code(seat), human) == human
            assert list(self.holders.values()).count(human) == 1

    def renew(self):
        if self.tables and self.tables[-1][1]:
            table, (human, *_others) = self.tables[-1]
            person = self.person_of(human)
            old = {code for code, each in self.holders.items() if self.person_of(each) == person}
            table.codes.renew(0)
            self.revoked |= old
            self.holders = {code: each for code, each in self.holders.items() if code not in old}
            self.holders[table.code(0)] = human

    def check(self):
        assert pasts() == self.expected
        self.front.catch_up()
        playing = self.front.people.playing
        if playing.id == self.was_playing:  # even if that name has gone to another meanwhile
            self.playing[self.copy] = self.human(playing.name)
        assert playing == self.person_of(self.playing[self.copy])
        for people in (stored_people(), self.front.people):
            for kind in ("bots", "hot_seat"):
                seated = people.at_table(lineup_for(kind, people).seats)
                assert len({look_of(person.name) for person in seated}) == len(seated)
                assert not any(map(people.is_hidden, seated))
        for table, humans in self.tables:
            assert not any(map(table.opened_by, self.revoked))
            for code, human in self.holders.items():
                opened_seats = table.opened_by(code)
                if human in humans:
                    assert opened_seats == [humans.index(human)]
                elif opened_seats:
                    assert self.person_of(humans[opened_seats[0]]) == self.person_of(human)


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(3, 60))]
)
def test_no_past_is_lost_or_doubled_nobody_sits_twice_and_no_code_opens_anothers_seat(seed):
    household = Household(seed)
    for _ in range(50):
        household.step()
