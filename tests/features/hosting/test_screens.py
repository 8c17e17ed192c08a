"""The host's screens."""

import io

import pytest

from holecards.app.screens.lobby import LobbyScreen
from holecards.features.evening.screens import EveningScreen
from holecards.features.hosting import opening, shared_table
from holecards.features.hosting.attendee import Attendee
from holecards.features.hosting.codes import Role
from holecards.features.hosting.lines.guest import GuestLines
from holecards.features.hosting.screens.guest_app import GuestApp
from holecards.features.hosting.screens.room import RoomScreen
from holecards.features.people.screens import WhoScreen
from holecards.features.play.screens.play import PlayScreen
from holecards.features.play.screens.reveal import RevealScreen
from holecards.features.play.screens.review import ReviewScreen
from holecards.frontend.destinations import InviteFriends, Load, Lobby, Quit, ShowPastMatches
from holecards.game.actions import Knock
from holecards.game.rules import Rules
from holecards.match.people import People
from holecards.plain.console import Console
from holecards.storage.settings.preferences import Lineup
from holecards.storage.settings.store import load_settings
from holecards.ui.terminal.remote import RemoteTerminal
from tests.matches import records, seats
from tests.ui import parties
from tests.ui.cut_off import cut_off, missing, note_what_is_written
from tests.ui.driving import BOTS_WAIT, INSTANT, NEVER, running
from tests.ui.test_cut_off import NAMES, SIZES, players


async def test_the_lobby_opens_a_table_for_those_who_are_chosen_and_closes_it(home, monkeypatch):
    monkeypatch.setattr(opening, "open_party", parties.open_party)
    async with running(name="Ann") as game:
        game.app.front.change(lambda people: people.listing([people.called("Bob")]))
        await game.choose("Invite friends")
        await game.choose("Name them first")
        await game.reaches(WhoScreen)
        await game.sees("Bob")
        await game.click("Bob")
        await game.press("space enter")
        await game.sees("Send everyone this line")
        server = game.screen.attendee.server
        await game.press("escape")
        await game.reaches(LobbyScreen)
        assert (server.is_closed, records(home)) == (True, [])


async def test_the_host_copies_a_line_with_the_address_of_their_choice():
    async with running(host := parties.host()) as game:
        await game.sees("Dad here, from 192.168.1.31")
        await game.point_at("Lily")
        await game.press("a")
        await game.sees("Friends may not be able to reach this address.")
        await game.press("c")
        await game.sees("select it with the mouse")
        assert game.app.clipboard == host.line(2)
        assert f"{host.codes.of(2)}@10.8.0.2 " in host.line(2)
        await game.press("down")
        assert "mouse" not in game.text
        await game.press("down c")
        assert game.app.clipboard == host.line(Role.WATCH)
    assert parties.host().shown_address.ip == "10.8.0.2"


async def test_the_host_lends_renews_and_removes_from_the_table(home):
    async with running(host := parties.host(dealt=True), timing=BOTS_WAIT) as game:
        await game.my_turn()
        assert game.text.count("away") == 2
        await game.press("g down down down b")
        old_line = host.line(1)
        await game.sees("Lily bot plays")
        await game.press("up o enter y")
        await game.until(lambda: "Dad away" in game.words and not game.app.is_loading)
        assert host.line(1) != old_line
        await game.press("o")
        await game.choose("Dad")  # its first action lends the seat
        await game.press("o down down enter y")
        await game.sees("Dad normal bot")
        await game.press("escape")
        assert game.text.count("away") == 1
    assert [player.bot for player in records(home)[0].seats] == [None, "normal", None, None]


async def test_the_clock_and_the_aids_are_set_before_the_deal():
    async with running(parties.host()) as game:
        await game.press("o")
        await game.choose("Hints and tracker")
        await game.press("up left escape")
        await game.sees("120 s a move")
        await game.press("enter")
        await game.my_turn()
        assert "Your turn, Ann · 1" in game.lines[0]
        assert "hint" not in game.lines[-1]


async def test_closing_is_confirmed_only_if_it_sends_someone_away():
    async with running(host := parties.host()) as game:
        await game.press("escape")
        await game.sees("Close the table for everyone?")
        await game.press("n")
        assert not host.server.is_closed
        await game.press("escape y")
        await game.reaches(LobbyScreen)
        assert host.server.is_closed


async def test_a_reader_is_called_to_their_turn_from_any_screen(monkeypatch):
    monkeypatch.setattr(shared_table, "LONGEST_READ", 0)
    dad = parties.guest(1, here=(), dealt=True)
    table, rung = dad._party._table, []
    async with running(dad, bell=True) as game:
        game.app.bell = lambda: rung.append(True)
        await game.reaches(PlayScreen)
        table.apply(Knock(seat=0))
        await game.reaches(RevealScreen)
        await game.press("r")
        table.set_person_ready(0, table._version)
        await game.sees("Your turn, Dad")
        assert (game.is_at(ReviewScreen), rung) == (True, [True])
        await game.press("escape")
        await game.my_turn()
    table.close()


async def test_a_rematch_waits_for_the_host_but_only_a_minute_for_a_guest(monkeypatch):
    monkeypatch.setattr(shared_table, "LONGEST_READ", 0)
    host = parties.host("Ann Dad Lily", here=(1,), dealt=True, target=1)
    party, first = host.party, host.party._table
    lily = Attendee(party, 2)
    async with running(host, timing=INSTANT._replace(news=NEVER)) as game:
        await game.my_turn()
        await game.press("k y")
        await game.reaches(RevealScreen)
        lily.new_seat()
        lily.ask_for_rematch()
        await game.sees("Lily is ready for a rematch.")
        await game.press("n")
        await game.reaches(EveningScreen)
        assert party._table is first
        await game.press("n")
        await game.reaches(PlayScreen)
        assert (first.is_closed, party.roster.is_playing) == (True, True)


@pytest.mark.parametrize("count", [2, 5, 8])
async def test_every_line_shows_whole_at_every_size(count, monkeypatch):
    note_what_is_written(monkeypatch)
    async with running(host := parties.host(players(count, count))) as game:
        await game.reaches(RoomScreen)
        for address in ("2001:db8:85a3:1234:5678:8a2e:370:7334", "192.168.100.200"):
            host.shown_address = host.shown_address._replace(ip=address)
            for size in SIZES:
                await game.resize(*size)
                text = "".join(game.text.split())
                assert host.line(Role.JOIN).replace(" ", "") in text, game.text
                assert host.server.fingerprint in text
                assert not cut_off(game, NAMES), game.text
        assert not missing(game, NAMES[:count])


async def test_the_host_saves_the_faces_that_the_guests_are_shown():
    lineup = Lineup(seats=seats("Ann Bob"), rules=Rules())
    host = opening.invite(InviteFriends(lineup), People())
    async with running(host) as game:
        await game.reaches(RoomScreen)
    assert len(host.roster.faces) == 2
    assert People(load_settings().settings).faces == host.roster.faces


@pytest.mark.parametrize("destination", [Lobby(), ShowPastMatches(), Load(lambda _people: Quit())])
def test_a_guest_may_go_nowhere_else(destination):
    attendee = parties.guest(2)
    lines = GuestLines(Console(io.StringIO(), io.StringIO()), attendee, {})
    terminal = RemoteTerminal(print, (80, 24), lambda: True)
    for front_end in (lines, GuestApp(attendee, {}, terminal, INSTANT)):
        with pytest.raises(PermissionError):
            front_end.visit(destination)
