"""A person is one person: under any name, at any table, and in any copy of the game."""

import json
import shutil

import click
import pytest

from holecards.base.errors import UserError
from holecards.cli.entry import _played_by, run
from holecards.commands.options import header_for, seats_in
from holecards.commands.start import Start
from holecards.features.cup.draw import begin_cup
from holecards.features.cup.picks import pickers_of
from holecards.features.cup.sitting import CupSitting, make_pick
from holecards.features.hosting.codes import Codes, Role
from holecards.features.hosting.command import _new_table
from holecards.features.hosting.roster import HostOptions, Roster, Sitter
from holecards.features.people.choosing import SoloPicker
from holecards.features.people.known import switch_to
from holecards.features.people.renaming import part, play_under
from holecards.features.people.seating import Seating
from holecards.features.play.table_editor import TableEditor
from holecards.frontend.destinations import SeatTable
from holecards.game.rules import Rules
from holecards.match import lineups
from holecards.match.lineups import lineup_for
from holecards.storage.files.places import settings_path
from holecards.storage.records.lines import Player
from holecards.storage.settings.store import load_settings
from tests.cups import all_cups, quick_cup
from tests.features.people.test_people import (
    add,
    alone,
    choose,
    front_end,
    match_count,
    names,
    opened,
    rename,
    seating,
    stored,
    stored_people,
)
from tests.matches import saved, seats, write_settings
from tests.released.test_release2_home import RELEASED

LOOK_ALIKES = [
    ("Ann", "Ann\u200b"),
    ("Ann", "A\xadnn\ufe0f"),
    ("Ann", "Ann\u3164"),
    ("Ann", "\uff21\uff4e\uff4e"),
    ("Ann", "\u0410nn"),
    ("Ann Lee", "Ann  Lee"),
    ("Ann Lee", "Ann\xa0Lee"),
    ("Zoë", "Zoe\u200d\u0308"),
    ("D'Arcy", "D\u2019Arcy"),
]
HOT_SEAT = """name = "Ann"
[people.Bob]
[lineups.hot_seat]
seats = [{name = "Bob"}, {name = "Ann"}, {name = "Lily"}]
rules = {target = 15, head_start = [2, 0, 6]}
"""


class Hosted:
    """The codes of a table that nobody sits at."""

    def __init__(self, players, people=None):
        self.seats = seats(players)
        self.sitters = tuple(Sitter(*each) for each in enumerate(self.seats))
        self.codes = Codes()
        self.codes.issue(self.sitters, people or stored_people())

    def code(self, seat):
        return self.codes.of(seat)

    def opened_by(self, code):
        holder = self.codes.holder_of(code, Roster(self.sitters, Rules(), HostOptions()))
        return [] if holder is None else [holder]


def hosted_header(**flags):
    flags = {"players": None, "seed": 1, "open_seats": None} | flags
    table = _new_table(Start(load_settings(), False), flags, serve=True)
    return table._replace(seats=tuple(table.seats))


# A past follows its person.


def test_picks_follow_someone_who_has_done_nothing_else():
    write_settings('name = "Lily"')
    pairing = CupSitting(quick_cup()).read(stored_people()).cup.upcoming
    make_pick(pairing, "Lily", pairing.players[0])
    rename(alone(), "Lily", "Lil")
    assert [picker.name for picker in pickers_of(all_cups(), stored_people())] == ["Lil"]


def test_an_entrant_who_is_renamed_before_her_match_plays_under_her_new_name():
    sitting = CupSitting(quick_cup(people="Lilly"))
    assert "Lilly" not in [each.name for each in sitting.draw.entrants[:2]]
    rename(alone(), "Lilly", "Lily")
    cup = sitting.read(stored_people()).cup
    assert [each.name for each in cup.entrants if not each.bot] == names(alone()) == ["Lily"]
    assert Player(name="Lily") in [side for each in cup.pairings for side in each.sides]


def test_a_cups_table_has_present_names_and_nobody_meets_herself():
    shown = begin_cup(seats("A B C D E F G H"), seed=1)
    first, second = (each.name for each in shown.draw.entrants[:2])

    def seated():
        sitting = CupSitting(shown)
        resumption = sitting.open_match(sitting.read(stored_people()).cup.upcoming).resumption
        try:
            resumption.seat_people(stored_people())
        finally:
            resumption.close()
        return [seat.name for seat in resumption.seats]

    rename(alone(), first, "Lily")
    assert seated() == ["Lily", second]
    rename(alone(), second, "Lily")
    with pytest.raises(UserError, match="counts for Lily"):
        seated()


def test_a_match_that_is_played_while_the_list_is_open_follows_a_renaming():
    picker = alone()
    add(picker, "Ann", "Bob")
    saved("Bob Bibi:easy")
    rename(picker, "Bob", "Rob")
    assert match_count("Rob") == 1


# One person twice.


@pytest.mark.parametrize("command", ["play", "host", "cup"])
@pytest.mark.parametrize(
    ("players", "said"), [("Ann,Anna", "Ann counts for Anna. Part"), ("Bo,Bo\u200b", "look like")]
)
def test_no_command_seats_one_person_twice(capsys, command, players, said):
    write_settings('aliases.ann = "Anna"')
    assert run([command, "--players", players]) == 2
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(("name", "twin"), LOOK_ALIKES)
def test_a_name_that_looks_like_someones_is_theirs(name, twin):
    with pytest.raises(click.UsageError, match="look like"):
        seats_in(f"{name},{twin}", stored_people())
    picker = alone()
    add(picker, name, "Bob", twin)
    assert names(picker) == [name, "Bob"]
    assert _played_by(twin, load_settings()).playing_as == name
    table = seats_in(f"Bob,{twin}", stored_people())
    assert table[1].name == name
    header = header_for(table, 1, {"head_starts": [f"{twin}=6"]}, stored_people())
    assert header.rules.head_start == (0, 6)


def test_names_that_differ_to_the_eye_are_two_people():
    assert len(seats_in("Zoe,Zoë,Ann Lee,AnnLee,Анна,Anna,山田,田山", stored_people())) == 8


def test_a_bot_gives_way_to_a_name_that_looks_like_its_own():
    assert seats_in("Bibi\u200b,bot:easy", stored_people())[1].name != "Bibi"


def test_a_head_start_may_be_given_by_any_of_a_persons_names_but_once():
    write_settings('aliases.ann = "Anna"')
    table, people = seats("Bob Anna"), stored_people()
    assert header_for(table, 1, {"head_starts": ["Ann=3"]}, people).rules.head_start == (0, 3)
    with pytest.raises(click.UsageError, match="two head starts"):
        header_for(table, 1, {"head_starts": ["Ann=3", "Anna=4"]}, people)


def test_look_alikes_of_a_release_keep_their_pasts_and_codes_but_share_no_table(home):
    twin = "Ann\u200b"
    write_settings(
        f'[people.Ann]\n[people."{twin}"]\n[lineups.hot_seat]\n'
        f'seats = [{{name = "Ann"}}, {{name = "{twin}"}}, {{name = "Bob"}}]'
    )
    codes = {"ann": "aaaa-aaaa-aaaa", twin.lower(): "bbbb-bbbb-bbbb"}
    (home / "hosting").mkdir()
    (home / "hosting/invitations.json").write_text(json.dumps({"guests": codes}))
    saved(f"Ann {twin}")
    saved(f"Bob {twin}", seed=8)
    assert (match_count("Ann"), match_count(twin)) == (1, 2)
    assert [Hosted(f"{name} Bob").code(0) for name in ("Ann", twin)] == list(codes.values())
    assert lineup_for("hot_seat", stored_people()).seats == seats("Ann Bob")
    with pytest.raises(UserError, match="look like"):
        seating().toggle(Player(name=twin))


@pytest.mark.parametrize("kind", ["bots", "hot_seat"])
def test_a_line_up_seats_two_who_were_joined_once(kind):
    write_settings(
        f'name = "Ann"\n[lineups.{kind}]\n'
        'seats = [{name = "Ann"}, {name = "Bob"}, {name = "Cy"}]'
    )
    picker = alone()
    add(picker, "Bob", "Cy")
    rename(picker, "Cy", "Bob")
    assert lineup_for(kind, stored_people()).seats == seats("Ann Bob")


def test_a_new_seat_is_not_someone_who_once_had_its_number():
    write_settings('name = "Ann"\naliases."player 2" = "Ann"')
    editor = TableEditor(front_end(), "bots")
    editor.save(lineups.with_seat_added(editor.lineup, None))
    assert editor.lineup.seats[2].name == "Player 3"


# Codes.


@pytest.mark.parametrize("has_played", [True, False])
def test_a_code_stays_with_its_person_when_the_old_name_goes_to_another(has_played):
    picker, table = alone(), Hosted("Ann Sam")
    code = table.code(1)
    if has_played:
        saved("Ann Sam")
    add(picker, "Ann", "Sam")
    rename(picker, "Sam", "Samuel")
    part(front_end(), "sam")
    later = Hosted("Samuel Sam")
    assert (later.code(0), later.opened_by(code)) == (code, [0])
    assert (table.opened_by(code), table.opened_by(later.code(1))) == ([1], [])


def test_a_released_code_stays_with_someone_whom_a_release_renamed(home):
    shutil.copytree(RELEASED.with_name("release3") / "hosting", home / "hosting")
    write_settings('aliases.lily = "Lil"\n[people.Lil]')
    assert Hosted("Lil Dad").code(0) == "ywd9-ev55-54h9"
    part(front_end(), "lily")
    assert Hosted("Lily Lil").opened_by("ywd9-ev55-54h9") == [1]


def test_two_who_are_joined_have_their_own_codes_again_when_parted():
    saved("Ann Bob Cy")
    code = Hosted("Ann Cy").code(0)
    rename(alone(), "Ann", "Bob")
    table = Hosted("Bob Cy")
    assert table.opened_by(code) == [0]
    part(front_end(), "ann")
    assert table.opened_by(code) == []
    assert list(map(Hosted("Ann Bob").opened_by, (code, table.code(0)))) == [[0], [1]]


@pytest.mark.parametrize("seat", [1, Role.WATCH])
def test_a_new_line_at_one_table_revokes_the_old_one_at_every_table(seat):
    first, second = Hosted("Ann Bob"), Hosted("Cy Bob")
    old = first.code(seat)
    first.codes.renew(seat)
    assert (first.opened_by(old), second.opened_by(old)) == ([], [])
    assert second.code(seat) == first.code(seat)
    assert second.opened_by(first.code(seat)) == [seat]


# Two copies of the game.


def test_a_copy_that_only_looks_writes_nothing_and_a_change_writes_only_itself():
    write_settings(HOT_SEAT)
    stale, other = front_end(), alone()
    choose(other, "Lily", "Hints", "always shown")
    other.front.change_settings(pace="fast")
    text, lily = settings_path().read_text(), stored().people["Lily"]
    table = opened(Seating(stale, SeatTable("Hot seat", "deal", then=None)))
    assert settings_path().read_text() == text
    table.finish()
    assert (stored().people["Lily"], stored().pace) == (lily, "fast")
    stale.change_settings(pace="normal")  # as this copy has it already
    assert stored().pace == "normal"


def test_a_renaming_holds_when_another_copy_switches_away_and_back():
    write_settings(HOT_SEAT)
    saved("Ann Bob")
    stale = front_end()
    ann, bob = map(stale.people.called, ("Ann", "Bob"))
    rename(alone(), "Ann", "Anna")
    switch_to(stale, bob)
    switch_to(stale, ann)
    assert (stored().name, stored().aliases, match_count("Anna")) == ("Anna", {"ann": "Anna"}, 1)


def test_each_copy_keeps_its_own_player_through_renamings():
    write_settings(HOT_SEAT)
    first, second = front_end(), front_end()
    switch_to(second, second.people.called("Bob"))
    rename(opened(SoloPicker(first)), "Bob", "Rob")
    rename(opened(SoloPicker(second)), "Ann", "Anna")
    first.change_settings(bell=True)
    playing = [front.people.playing.name for front in (first, second)]
    assert (playing, stored().name) == (["Anna", "Rob"], "Rob")


def test_two_copies_that_edit_one_line_up_keep_each_others_changes():
    write_settings('name = "Ann"')
    first, second = (TableEditor(front_end(), "bots") for _ in range(2))
    second.save(lineups.with_seat_added(lineups.with_rules(second.lineup, target=15), "easy"))
    play_under(front_end(), "Anna")
    first.save(lineups.with_rules(first.lineup, hand_size=4, head_start=(3, 0)))
    lineup = stored().lineups.bots
    assert [seat.bot or seat.name for seat in lineup.seats][1:] == ["normal", "easy"]
    assert lineup.rules == Rules(target=15, hand_size=4, head_start=(3, 0, 0))
    assert stored().name == "Anna"


def test_two_copies_that_seat_people_keep_each_others_changes():
    write_settings(HOT_SEAT)
    first, second = seating(), seating()
    add(second, "Cy")
    choose(first, "Lily", "Head start", "3 points")
    second.toggle(Player(name="Bob"))
    add(first, "Di")
    assert first.seats == list(stored().lineups.hot_seat.seats) == list(seats("Ann Lily Cy Di"))
    assert stored().lineups.hot_seat.rules.head_start == (0, 3, 0, 0)


def test_two_copies_give_no_face_to_two_people():
    write_settings('name = "Ann"')
    saved("Ann Bob")
    first, second = alone(), alone()
    rename(second, "Bob", "Rob")
    part(second.front, "bob")
    add(first, "Bob", "Cy")
    assert len({own.face for own in stored().people.values()}) == 4


# Hidden people.


def test_hosting_without_a_list_deals_the_last_table_as_hot_seat_would():
    write_settings(HOT_SEAT)
    choose(alone(), "Bob", "Hide them", "yes")
    header, lineup = hosted_header(), seating().editor.lineup
    assert (header.seats, header.rules) == (lineup.seats, lineup.rules)
    assert (header.seats, header.rules) == (seats("Ann Lily"), Rules(target=15, head_start=(0, 6)))
    flags = {"target": 40, "head_starts": ["Ann=1"]}
    assert hosted_header(**flags).rules == Rules(target=40, head_start=(1, 6))
    choose(alone(), "Lily", "Hide them", "yes")
    with pytest.raises(click.UsageError, match="--players"):
        hosted_header()


def test_someone_seated_who_is_joined_to_a_hidden_person_is_shown():
    write_settings(HOT_SEAT + "[people.Lil]\nhidden = true")
    table = seating()
    rename(table, "Lily", "Lil")
    assert "Lil" in names(table)
    assert seating().seats == list(seats("Bob Ann Lil"))


@pytest.mark.parametrize("name", ["True", "FALSE", "True Blue", "a = True", "1.5", "inf", "seats"])
def test_a_name_that_looks_like_a_value_stays_as_it_is(name):
    add(alone(), "Ann", name)
    front_end().change_settings(bell=True)
    assert (names(alone()), list(stored().people)) == (["Ann", name], ["Ann", name])
