"""Every kind of record, opened in every way: what it allows and what it hides stay the same."""

import io
import shutil
import socket
from functools import partial
from typing import NamedTuple

import pytest

from holecards.app import lines as line_router
from holecards.app.lobby import LobbyNews, lobby_entries
from holecards.app.screens.router import HoleCardsApp
from holecards.base.errors import UserError
from holecards.cli.entry import run
from holecards.features.cup.draw import begin_cup, drawn, match_header
from holecards.features.cup.sitting import CupSitting
from holecards.features.daily.matches import way_to_day
from holecards.features.history.past_matches import PastMatches
from holecards.features.hosting.host import Host
from holecards.features.hosting.lines import room as hosting_lines
from holecards.features.hosting.opening import open_party, options_of
from holecards.features.hosting.roster import HostOptions
from holecards.features.ladder.matches import ladder_match
from holecards.features.play.screens.play import PlayScreen
from holecards.frontend.destinations import Destination, ShowCup, replay_of, report_on, resuming
from holecards.match.modes import UNAIDED, Aid
from holecards.match.people import People
from holecards.match.playback import Playback
from holecards.match.players import parse_seats
from holecards.match.setting_up import Resumption
from holecards.plain.console import Console
from holecards.storage.index.archive import list_matches
from holecards.storage.records.lines import CupMatch
from holecards.storage.records.record import read_record
from holecards.storage.settings.store import load_settings
from tests.cups import QUICK, read
from tests.matches import saved, write_settings
from tests.plain.typist import cards_in, typed
from tests.ui.driving import running

pytestmark = pytest.mark.usefixtures("hasty_grades")

EVERY_AID = frozenset(Aid)
AT_A_PARTY = EVERY_AID - {Aid.UNDO}


class Opened(NamedTuple):
    aids: frozenset[Aid]
    hands: tuple[str, ...]  # whose this terminal may be shown
    is_hosted: bool = False


WATCHING = Opened(frozenset(), (), is_hosted=True)  # as a host without a seat does


@pytest.fixture(autouse=True)
def _on_loopback(monkeypatch):
    create_server = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: create_server(("127.0.0.1", 0)))
    write_settings('name = "Ann"')


def people():
    return People(load_settings().settings)


def opened_at(seat, is_hosted=False):
    names = tuple(seat.mode.names[number] for number in seat.numbers)
    return Opened(seat.mode.aids, names, is_hosted)


class Arrivals:
    """Stands in for the tables and the pages of both routers, and keeps what they were given."""

    def __init__(self):
        self.found = []

    def table(self, table):
        self.found.append(opened_at(table.seat))
        table.seat.leave()

    def room(self, host):
        host.party.deal()
        self.found.append(opened_at(host.new_seat(), is_hosted=True))
        host.leave()


def line_mode(arrivals, monkeypatch):
    monkeypatch.setattr(line_router, "play", lambda _lines, table, _end: arrivals.table(table))
    monkeypatch.setattr(hosting_lines, "attend", lambda _lines, host: arrivals.room(host))

    class Replay:
        def __init__(self, _lines, record):
            self.run = partial(arrivals.found.append, record)

    monkeypatch.setattr(line_router, "Replay", Replay)
    return line_router.HoleCardsLines(Console(io.StringIO(), io.StringIO()), load_settings()).front


def screens(arrivals, monkeypatch):
    class Router(HoleCardsApp):
        def go(self, destination):
            self.visit(destination)

        def work_out(self, work, then):
            then(work())

        def _arrive(self, place):
            return arrivals.room(place) if isinstance(place, Host) else self.visit(place)

        def _open_table(self, table):
            arrivals.table(table)

        def push_screen(self, screen):
            pass

    replay = "holecards.features.watch.screens.replay.ReplayScreen"
    monkeypatch.setattr(replay, arrivals.found.append)
    return Router(load_settings()).front


# The kinds of record. Each is in its first round.


def of_feature(find):
    table = find()
    table.seat.leave()
    return list_matches().matches[0].path


def in_a_cup(*names):
    """The first match of a cup, which Ann opens."""
    entered = parse_seats([*names, *QUICK.split(",")][:8])
    for seed in range(1000):
        entrants = drawn(entered, seed)
        draw = CupMatch(id="a", seed=seed, match=1, entrants=entrants)
        header = match_header(draw, 1, entrants[:2])
        is_theirs = {seat.name for seat in header.seats} >= set(names)
        if is_theirs and header.seats[0].name == "Ann" and header.opener == 0:
            return read(begin_cup(entered, seed)).records[0].path
    raise AssertionError


def hosted(path=None, **options):
    first = Resumption(path or saved("Ann Bob"))
    host = open_party(first, people(), HostOptions(**options))
    host.party.deal()
    host.leave()
    return first.record.path


def forgotten(**options):
    """As after copying the record to another home."""
    path = hosted(**options)
    shutil.rmtree(path.parent.parent / "hosting")
    return path


def by_the_last_release(*arguments, **options):
    """Its record has no note, so only `hosting/` knows."""
    path = hosted(*arguments, **options)
    path.write_bytes(path.read_bytes().splitlines(keepends=True)[0])
    return path


KINDS = {
    "against a bot": (saved, Opened(EVERY_AID, ("Ann",))),
    "hot seat": (lambda: saved("Ann Bob"), Opened(EVERY_AID, ("Ann", "Bob"))),
    "ladder": (
        lambda: of_feature(lambda: ladder_match(people().playing)),
        Opened(UNAIDED, ("Ann",)),
    ),
    "daily": (
        lambda: of_feature(lambda: way_to_day(None).find(people())),
        Opened(UNAIDED, ("Ann",)),
    ),
    "cup": (lambda: in_a_cup("Ann"), Opened(UNAIDED, ("Ann",))),
    "hosted": (lambda: hosted(keyboard=1), Opened(AT_A_PARTY, ("Bob",), True)),
    "served": (lambda: hosted(saved()), WATCHING),
    "hosted cup": (
        lambda: hosted(in_a_cup("Ann", "Bob"), keyboard=0),
        Opened(UNAIDED, ("Ann",), True),
    ),
    "forgotten, without aids": (
        lambda: forgotten(keyboard=0, aids=False),
        Opened(frozenset({Aid.REVIEW}), ("Ann",), True),
    ),
    "served by 3.0": (lambda: by_the_last_release(saved()), WATCHING),
}


# The ways to go on with one.


def by_continue(front, _path, _command):
    entries = lobby_entries(front, LobbyNews.of(list_matches(), front.people))
    next(entry for entry in entries if entry.id == "continue").act()


def from_past_matches(front, _path, _command):
    PastMatches(front, on_deleted=print).menu(list_matches()).entries[0].act()


def by_its_feature(front, path, command):
    header = read_record(path).header
    if header.cup:
        sitting = CupSitting(ShowCup(header.cup))
        front.go(sitting.open_match(sitting.read(front.people).cup.upcoming))
    else:
        command("ladder" if header.ladder else "daily" if header.daily else "resume")


WAYS = {
    "Continue": by_continue,
    "Past matches": from_past_matches,
    "its feature, or resume": by_its_feature,
    "resume FILE": lambda _front, path, command: command("resume", str(path)),
    "host FILE": lambda _front, path, command: command("host", str(path)),
}


@pytest.mark.parametrize("front_end", [line_mode, screens])
@pytest.mark.parametrize("kind", KINDS)
def test_a_record_has_the_same_aids_and_secrets_however_it_is_opened(
    kind, front_end, home, tmp_path, monkeypatch
):
    make, usual = KINDS[kind]
    path, arrivals = make(), Arrivals()
    shutil.copytree(home, tmp_path / "as it was")
    front = front_end(arrivals, monkeypatch)

    def launch(_loaded, first):
        front.go(first) if isinstance(first, Destination) else arrivals.room(first)

    def command(*arguments):
        if run(["--plain", *arguments]):
            raise UserError("refused")

    def restore():
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "as it was", home)

    monkeypatch.setattr(line_router, "launch", launch)
    for name, way in WAYS.items():
        right = usual
        if name == "host FILE" and not usual.is_hosted:  # which is asking for guests
            right = Opened(usual.aids - {Aid.UNDO}, ("Ann",), True)
        is_alone = name == "host FILE" and kind in ("ladder", "daily")
        if is_alone or (front.is_line_mode and len(right.hands) > 1):
            with pytest.raises(UserError):
                way(front, path, command)
            assert not arrivals.found, name
        else:
            way(front, path, command)
            assert arrivals.found.pop() == right, name
        restore()

    # Looking back shows a live hand only to its one player, and a report has no live round.
    front.go(replay_of(path))
    command("replay", str(path))
    assert len(arrivals.found) == 2
    for record in arrivals.found:
        playback, seen = Playback.of_record(record), set()
        for _seat in range(3):
            for playback.xray in (False, True):
                scene, review = playback.scene(), playback.past_round()
                assert not scene.open_hands
                assert not (review and review.sight.hidden_cards)
                seen.update(
                    [scene.viewer] if scene.hand else [], review.sight.whose if review else []
                )
            playback.follow_next_seat()
        assert {record.seats[seat].name for seat in seen} <= set(usual.hands)
        assert len(seen) <= 1
    assert report_on(path).find(front.people).match.timeline.action_count == 0


@pytest.mark.parametrize("make", [forgotten, by_the_last_release])
async def test_hot_seat_comes_only_after_a_yes_and_keeps_the_aids(make):
    path = make(keyboard=0, aids=False)
    async with running(first=lambda: resuming(path, in_hot_seat=True)) as game:
        await game.sees("This match was hosted")
        Resumption(path).close()  # the question holds no lock
        assert not game.cards
        await game.press("y")
        await game.reaches(PlayScreen)
        assert opened_at(game.screen.seat) == Opened(frozenset({Aid.REVIEW}), ("Ann", "Bob"))


def test_line_mode_asks_before_it_shows_a_lone_guests_hand():
    path = hosted(saved())
    hand = set(read_record(path).timeline.state.hands[0])
    assert not hand & cards_in(typed(f"resume --hot-seat {path}", "n"))
    assert hand <= cards_in(typed(f"resume --hot-seat {path}", "y"))


def test_past_matches_offer_hot_seat_for_a_hosted_match_alone(monkeypatch):
    saved("Ann Bob", seed=1), forgotten(keyboard=0)
    menu = PastMatches(line_mode(Arrivals(), monkeypatch), on_deleted=print).menu(list_matches())
    keys = sorted([extra.key for extra in entry.extras] for entry in menu.entries)
    assert keys == [["replay"], ["replay", "hot_seat"]]


def test_a_forgotten_table_keeps_its_clock_and_stays_on_this_machine():
    options = options_of(read_record(forgotten(listen="127.0.0.1", clock=500)))
    assert (options.listen, options.clock) == ("127.0.0.1", 500)
