import json
import os
import shutil
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holecards.app.lobby import home_front_end
from holecards.base.errors import UserError
from holecards.cli.entry import run
from holecards.features.daily.daily import DailyHistory
from holecards.features.ladder.ladder import ladder_of
from holecards.features.people.choosing import SoloPicker, TickPicker
from holecards.features.people.known import next_to_play, switch_to
from holecards.features.people.renaming import parting_entries, play_under
from holecards.features.people.screens import careers
from holecards.features.people.seating import Seating
from holecards.features.puzzles.session import PuzzleSession
from holecards.features.rating.rating import rating_of
from holecards.frontend.destinations import Ask, Confirm, SeatTable, TickPeople
from holecards.game.rules import Rules
from holecards.match.continuing import match_to_continue
from holecards.match.lineups import lineup_for
from holecards.match.people import People
from holecards.match.setting_up import new_header
from holecards.storage.index.archive import list_matches
from holecards.storage.journal import Journal
from holecards.storage.records.lines import Player
from holecards.storage.settings.store import load_settings
from holecards.words.faces import FACES
from tests.matches import saved, seats, write_settings
from tests.released.test_release2_home import RELEASED
from tests.sampling import sampled
from tests.storage.samples import FORMAT_1


class Answering:
    """A display that gives one answer to every question, and types its `text` where it is asked."""

    def __init__(self, answer):
        self.answer, self.text = answer, ""

    def warn(self, message):
        raise AssertionError(message)

    def go(self, destination):
        if isinstance(destination, Ask):
            destination.question.accept(self.text)
        else:
            assert isinstance(destination, Confirm)
            if self.answer:
                destination.then()

    def work_out(self, work, then):
        then(work())


def front_end(answer=True):
    return home_front_end(load_settings(), Answering(answer))


def opened(picker):
    picker.refresh()
    picker.refresh(list_matches())
    return picker


def alone(answer=True):
    return opened(SoloPicker(front_end(answer)))


def seating(answer=True):
    return opened(Seating(front_end(answer), SeatTable("Hot seat", "deal", then=None)))


def names(picker):
    return [member.name for member in picker.members()]


def entry(picker, name, label):
    entries = picker.entries(picker.members()[names(picker).index(name)])
    return next(each for each in entries if each.label == label)


def choose(picker, name, label, choice):
    options = entry(picker, name, label).choices.options
    next(each for each in options if each.label == choice).choose()


def add(picker, *new):
    for name in new:
        picker.newcomer_question().question.accept(name)


def rename(picker, old, new):
    picker.front._display.text = new
    entry(picker, old, "Name").act()


def stored():
    loaded = load_settings()
    assert loaded.problems == ()
    return loaded.settings


def stored_people(playing_as=None):
    return People(stored(), playing_as)


def face_of(name):
    return stored_people().called(name).settings.face


def match_count(name):
    person = stored_people().called(name)
    return sum(person.seat_in(match.seats) is not None for match in list_matches().played)


def to_continue(playing_as=None):
    return match_to_continue(list_matches(), stored_people(playing_as)).match


def career(name):
    """All that is a person's own."""
    person, archive = stored_people().called(name), list_matches()
    history = DailyHistory(archive, person)
    unfinished = to_continue(name)
    return (
        ladder_of(archive.played, person).next_rung,
        [history.status(date(2026, 3, day)).name for day in (1, 2, 3)],
        history.streak_on(date(2026, 3, 2)),
        PuzzleSession(archive, person).progress.tally(),
        unfinished and unfinished.file_name,
    )


def test_the_people_are_those_in_the_settings_and_the_records_each_once_with_their_own_face():
    write_settings('name = "Ann"\naliases.annie = "Ann"\n[people.Gran]\nface = "curls"')
    saved("ANNIE Dad Mira:easy")
    saved("dad Lily", seed=8)
    picker = alone()
    assert sorted(map(str.lower, names(picker))) == ["ann", "dad", "gran", "lily"]
    faces = {name: picker.people.called(name).settings.face for name in names(picker)}
    assert (len(set(faces.values()) - {None}), faces["Gran"]) == (4, "curls")


def test_a_home_of_the_second_release_keeps_its_career_through_a_rename(home, capsys, hasty_grades):
    """That its figures are the released ones is for `test_released_home.py`."""

    def statistics():
        assert run(["stats", "--json"]) == 0
        return json.loads(capsys.readouterr().out)["people"]

    shutil.copytree(RELEASED, home)
    (zoe,) = statistics()
    before, files = career("Zoë"), {path: path.read_bytes() for path in home.rglob("*.jsonl")}
    assert before[:4] == (2, ["WON", "LOST", "BEGUN"], 2, (2, 3))
    picker = alone()
    assert names(picker) == ["Zoë"]
    face = picker.people.called("Zoë").settings.face
    add(picker, "Lily")
    rename(picker, "Zoë", "Mum")
    assert (career("Mum"), stored().name, face_of("Mum")) == (before, "Mum", face)
    assert career("Lily") == (1, ["OPEN"] * 3, 0, (0, 0), None)
    lines = careers(list_matches(), stored_people())
    assert (lines["mum"](), lines["lily"]()) == (["level 2 of 8"], [])
    assert statistics() == [zoe | {"name": "Mum"}]
    assert files == {path: path.read_bytes() for path in files}


def test_a_rating_is_shown_once_it_is_steady(home, monkeypatch, hasty):
    shutil.copytree(RELEASED, home)
    played = list_matches().played
    assert careers(list_matches(), stored_people())["zoë"]() == ["level 2 of 8"]
    for module in ("people.screens", "rating.rating"):
        monkeypatch.setattr(f"holecards.features.{module}.STEADY_ROUNDS", 2)
    rating = rating_of(played, stored_people().called("Zoë"))
    assert careers(list_matches(), stored_people())["zoë"]()[0] == f"rated {rating.value}"


def test_a_home_of_the_first_release_opens_on_its_last_table(home):
    shutil.copytree(FORMAT_1, home / "matches")
    shutil.copy(FORMAT_1 / "settings.toml", home)
    before = stored()
    table = seating()
    assert [seat.name for seat in table.seats[:2]] == ["Zoë", "山田太郎"]
    assert (table.seats[2].bot, table.editor.lineup.rules.target) == ("easy", 1)
    in_records = {s.name for match in list_matches().played for s in match.seats if not s.bot}
    assert set() < in_records <= set(names(table))
    assert stored() == before


def test_without_a_stored_table_the_last_one_of_several_people_sits_down_again():
    write_settings('name = "Mum"\naliases.ann = "Mum"')
    Journal.create(new_header(seats("Ann Dad Bibi:easy Robo:mine.py:Mine"), Rules())).close()
    assert seating().seats == list(seats("Mum Dad Bibi:easy"))


def test_the_first_person_named_on_a_new_machine_is_the_one_who_plays_alone():
    table = seating()
    assert names(table) == []
    with pytest.raises(UserError, match="needs two"):
        table.finish()
    add(table, "Mum", "Dad", "mum")
    assert (stored().name, stored().lineups.hot_seat.seats) == ("Mum", seats("Mum Dad"))


@pytest.mark.parametrize("answer", [True, False])
def test_renaming_to_anothers_name_asks_and_a_merge_can_be_undone(answer):
    saved("Ann Bibi:easy")
    saved("Bob Bibi:easy", seed=8)
    picker = alone(answer)
    faces = [picker.people.called(name).settings.face for name in ("Ann", "Bob")]
    rename(picker, "Ann", "bob")
    assert (match_count("Bob"), len(names(picker))) == ((2, 1) if answer else (1, 2))
    for parting in parting_entries(front_end()):
        parting.act()
    assert (match_count("Ann"), match_count("Bob")) == (1, 1)
    assert [alone().people.called(name).settings.face for name in ("Ann", "Bob")] == faces


def test_a_former_name_with_a_past_is_not_given_to_someone_else():
    saved("Ann Bob")
    picker = alone()
    add(picker, "Typo")
    rename(picker, "Ann", "Anna")
    rename(picker, "Typo", "Cy")
    for attempt in (lambda: add(picker, "ann"), lambda: rename(picker, "Bob", "Ann")):
        with pytest.raises(UserError, match="counts for Anna"):
            attempt()
    add(picker, "Typo")
    rename(picker, "Anna", "Ann")
    assert (names(picker), match_count("Ann")) == (["Ann", "Bob", "Cy", "Typo"], 1)


def test_an_alias_that_a_release_ignored_does_not_wake_when_someone_else_plays():
    write_settings('name = "Ann"\naliases.ann = "Bob"')
    saved("Ann Bibi:easy")
    assert stored_people("Bob").playing.seat_in(seats("Ann")) is None
    front = front_end()
    switch_to(front, front.people.called("Bob"))
    assert (match_count("Ann"), match_count("Bob")) == (1, 0)


@pytest.mark.parametrize("examples", sampled((20, 60), (20,)))
def test_no_renaming_without_a_yes_moves_a_match_a_face_or_a_head_start(home, examples):
    new_names = st.sampled_from(["Ann", "ANN", "Bob", "X", "Bibi"])
    renames = st.lists(st.tuples(st.integers(0, 2), new_names))
    settings(max_examples=examples)(given(renames=renames)(check_renaming))(home)


def check_renaming(home, renames):
    if not home.exists():
        for seed, players in enumerate(["Ann Bob Cy", "Bob Cy", "Cy Bibi:easy"]):
            saved(players, seed=seed)
    write_settings(
        'name = "Ann"\n[lineups.hot_seat]\nrules.head_start = [1, 2, 3, 4]\nseats = ['
        '{name = "Ann"}, {name = "Bob"}, {name = "Cy"}, {name = "Bibi", bot = "easy"}]'
    )
    table = seating(answer=False)
    for index, new in renames[:6]:
        with suppress(UserError):  # another's former name
            rename(table, names(table)[index], new)
    now, lineup = names(table)[:3], lineup_for("hot_seat", stored_people())
    assert list(map(match_count, now)) == [1, 2, 3]
    later = alone().people
    assert [later.called(name).settings.face for name in now] == ["curls", "astronaut", "knight"]
    assert ([seat.name for seat in lineup.seats[:3]], stored().name) == (now, now[0])
    assert lineup.rules.head_start == (1, 2, 3, 4)


def test_hiding_leaves_the_lists_and_the_table_and_deletes_nothing():
    write_settings('name = "Ann"')
    path = saved("Ann Bob")
    table = seating()
    choose(table, "Bob", "Hide them", "yes")
    assert names(table) == names(seating()) == ["Ann"]
    assert table.seats == seating().seats == [Player(name="Ann")]
    assert (next_to_play(stored_people(), ["Bob"]), path.exists()) == (None, True)
    assert [member.status for member in alone().members()] == ["playing", "hidden"]
    add(table, "bob")
    assert (names(table), match_count("Bob")) == (["Ann", "Bob"], 1)


def test_whoever_sits_out_an_evening_has_their_head_start_again():
    table = seating()
    add(table, "Mum", "Dad", "Lily")
    choose(table, "Lily", "Head start", "6 points")
    table.toggle(Player(name="Lily"))
    assert stored().lineups.hot_seat.rules.head_start == ()
    table = seating()
    for name in ("Mum", "Dad", "Lily", "Mum"):
        table.toggle(Player(name=name))
    assert stored().lineups.hot_seat.rules.head_start == (6, 0)
    choose(table, "Lily", "Head start", "0 points")
    for _ in range(2):
        table.toggle(Player(name="Lily"))
    assert table.editor.lineup.rules.head_start == ()


def test_a_head_start_against_the_bots_is_not_the_next_persons():
    write_settings(
        'name = "Lily"\n[people.Lily]\n[lineups.bots]\nrules.head_start = [6, 2]\n'
        'seats = [{name = "Lily"}, {name = "Bibi", bot = "easy"}]'
    )
    assert lineup_for("bots", stored_people()).rules.head_start == (6, 2)
    assert lineup_for("bots", stored_people("Dad")).rules.head_start == (0, 2)


def test_a_ninth_seat_and_a_name_too_long_for_a_seat_are_refused_with_the_reason():
    saved(f"{'x' * 40} Bibi:easy")
    table = seating()
    with pytest.raises(UserError, match="too long"):
        table.toggle(Player(name="x" * 40))
    add(table, *"ABCDEFGHI")
    assert next_to_play(stored_people("I")).name == "A"
    for attempt in (table.add_bot, lambda: table.toggle(Player(name="I"))):
        with pytest.raises(UserError, match="not 9"):
            attempt()


def test_ticking_hands_over_those_who_were_ticked_in_order():
    saved("Ann Bob Cy")
    ticked = []
    front = front_end()
    asked = TickPeople("The cup", "Who picks?", "picks", [front.people.called("Cy")], ticked.append)
    picker = opened(TickPicker(front, asked))
    picker.toggle(Player(name="Ann"))
    picker.finish()
    assert [person.name for person in ticked[-1]] == ["Cy", "Ann"]
    assert stored().lineups.hot_seat is None


def test_taking_a_seated_bots_name_gives_the_bot_another():
    write_settings(
        'name = "Ann"\nlineups.bots.seats = [{name = "Ann"}, {name = "Felix", bot = "normal"}]'
    )
    play_under(front_end(), "felix")
    assert lineup_for("bots", stored_people()).seats == seats("felix Cleo:normal")


@pytest.mark.parametrize(
    ("settings", "playing_as", "expected"),
    [
        ("", None, "Lily"),
        ('name = "Ann"', None, "Ann"),
        ('name = "Ann"', "lily", "Lily"),
        ('name = "Ann"', "Dad", "Dad"),
        ('name = "Ann"', "Newcomer", None),
        ('name = "Gran"', None, "Dad"),  # a table of several is there for whoever comes
    ],
)
def test_continue_is_each_persons_own(settings, playing_as, expected):
    write_settings(settings)
    for age, players in enumerate(["Dad Mum", "Ann Bibi:easy", "Lily Bibi:easy"]):
        os.utime(saved(players, seed=age), (age, age))
    found = to_continue(playing_as)
    assert (found and found.seats[0].name) == expected


def test_a_match_under_an_unlisted_name_is_continued_as_released_but_not_another_persons():
    saved("Bob Bibi:easy")
    write_settings('name = "Ann"')
    assert to_continue()
    write_settings('name = "Ann"\n[people.Bob]')
    assert to_continue() is None


def test_a_face_that_is_taken_says_whose_it_is():
    write_settings('name = "Ann"\n[people.Ann]\nface = "bobble-hat"\n[people.Dad]')
    picker = alone()
    ann, dad = (
        dict(zip(FACES, entry(picker, name, "Face").choices.options, strict=True))
        for name in ("Ann", "Dad")
    )
    assert dad["bobble-hat"].label == f"{ann['bobble-hat'].label}, like Ann"
    assert sum(", like " in choice.label for choice in dad.values()) == 1
