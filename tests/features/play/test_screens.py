"""One person against bots."""

import asyncio
import threading
from random import Random

import pytest
from hypothesis import given, settings

from holecards.base.jobs import give_way
from holecards.bots.levels import LEVELS
from holecards.features.play.screens.play import PlayScreen
from holecards.features.play.screens.reveal import RevealScreen
from holecards.game.cards import DECK
from holecards.ui.input.keys import SCOPE_TITLES
from tests.arena.plugin_tools import misbehaving
from tests.matches import new_table, records, table_at
from tests.positions import redealt, running_timelines, timeline_at
from tests.sampling import sampled
from tests.ui.driving import BOTS_WAIT, INSTANT, NEVER, cards_in, film, running
from tests.ui.tour import EIGHT, thirty_cards

pytestmark = pytest.mark.usefixtures("hasty_grades")


async def test_a_whole_match_by_keys_from_a_fresh_lobby(home, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", Random(3).randrange)
    async with running() as game:
        await game.press("enter")
        while "wins the match" not in game.words:
            await game.until(lambda: game.is_at(RevealScreen) or getattr(game.screen, "turn", 0))
            if not game.is_at(RevealScreen):
                await game.take_turn()
            elif "wins the match" not in game.words:
                await game.press("n")
        (record,) = records(home)
        winner = record.seats[record.timeline.state.winner].name
        assert f"{winner} wins the match" in game.words
        assert [seat.bot for seat in record.seats] == [None, "normal"]
        await game.press("n")
        await game.sees("Match over")
        await game.sees("Your best moment")
        await game.press("n")
        await game.sees("What is your name?")
        await game.press("escape")
        await game.reaches(PlayScreen)
        assert {other.header.opener for other in records(home)} == {0, 1}
        await game.press("escape")
        await game.choose("Leave")
        await game.sees(f"{winner} won the last match")


@pytest.mark.parametrize(
    ("hand", "pile", "keys", "answer"),
    [
        ("9C JD", "7D", "1 enter", "9♣ does not fit. Play diamonds, another 7 or a 2."),
        ("9C JD", "7D", "d", "You may draw only when nothing fits. You can play J♦."),
        ("9C JD", "7D", "space left enter", "J♦ 9♣ is not a set"),
        ("9C 9D", "7D", "s", "Two 9s fit only on a pair, or if one like them"),
        ("9C JD", "7D", "s", "J♦ is your only J."),
        ("9C JD", "7H", "enter", "Nothing fits. Press d to draw, or k to knock."),
        ("9C JD", "2H", "", "anything fits"),
        ("9C 9D", "6C 6H", "", "Enter plays both 9s."),
        ("3D 9C 9D", "9H 7D", "1", "You can play both 9s at once: press s."),
        ("3D 9C 9D", "9H 7D", "1 s", "Enter plays both 9s, with 9♣ on top. ← → changes that."),
        ("9C JD", "7D", "k", "You have the fewest cards, and win 2 points."),
        ("9C JD QD", "7D", "k", "The highest card wins, and yours is Q♦."),
        ("9C JD QD KD", "7D", "k", "You would miss: Mira has fewer cards."),
        ("9C JD", "7D", "k n y", "enter play J♦"),
        ("9C JD QD KD", "7D", "k escape y", "enter play J♦"),
    ],
)
async def test_the_table_explains_and_nothing_is_spent(hand, pile, keys, answer):
    table = table_at(timeline_at(hand, "3S 4S 5S", pile=pile))
    async with running(table) as game:
        await game.my_turn()
        await game.press(keys)
        assert answer in game.words
        assert table.timeline.action_count == 0


async def test_marked_cards_go_under_the_cursors_card():
    table = table_at(timeline_at("9C 9D 9S KD", "3S 4S", pile="9H"))
    async with running(table, timing=BOTS_WAIT) as game:
        await game.my_turn()
        await game.press("3 space home space right enter")
        assert table.timeline.state.pile == ("9H", "9C", "9S", "9D")


async def test_the_mouse_plays_a_turn_and_leaves_a_reveal():
    table = table_at(timeline_at("9C 9D KD", "3S 4C 5C", pile="9H", stock="JH QH KH ..."))
    async with running(table) as game:
        await game.my_turn()
        await game.click("9♣", button=3)
        await game.click("9♦")
        assert table.timeline.action_count == 0
        await game.click("9♦")
        await game.my_turn()
        assert table.timeline.state.pile == ("9H", "9C", "9D")
        await game.click("k knock")
        await game.click("y knock")
        await game.reaches(RevealScreen)
        await game.click("n next round")
        assert table.timeline.state.round == 2


async def test_with_stock_and_pile_run_out_the_table_says_that_the_turn_passes():
    pile = "2S 6C 6S 6D"
    others = [card for card in DECK if card not in f"KC {pile}".split()]
    timeline = timeline_at("KC", " ".join(others[::2]), " ".join(others[1::2]), pile=pile)
    async with running(table_at(timeline, "Ann Mira:easy Otto:easy"), timing=BOTS_WAIT) as game:
        await game.my_turn()
        assert "no card is left. Press d to pass." in game.words
        await game.press("d")
        assert "Ann passed: no card to draw." in game.words
        assert timeline.state.turn == 1


async def test_your_card_lands_at_once_and_keys_work_while_a_bot_thinks(monkeypatch):
    thinking, stopped = threading.Event(), threading.Event()

    class Ponders(LEVELS["normal"]):
        def choose(self, view):
            thinking.set()
            try:
                while True:
                    give_way()
            finally:
                stopped.set()

    monkeypatch.setitem(LEVELS, "normal", Ponders)
    async with running(table_at(timeline_at("9H JD", "3S 4S", pile="7H"))) as game:
        await game.my_turn()
        await game.press("enter")
        await game.until(thinking.is_set)
        assert "Ann played 9♥. Mira is thinking." in game.words
        await game.press("question_mark")
        assert "Get rid of your cards." in game.words
        await game.press("escape")
        assert not stopped.is_set()  # the bot did not have to begin again
        await game.press("ctrl+q")
        await game.until(lambda: game.app._exit)
    assert await asyncio.to_thread(stopped.wait, 60)


async def test_undo_takes_back_a_move_and_its_answers_and_is_recorded(home):
    async with running(new_table("Ann Mira:easy Otto:random", seed=11)) as game:
        await game.my_turn()
        before = game.text
        await game.take_turn()
        await game.my_turn()
        after = game.text
        await game.press("u")
        assert game.text == before != after
        await game.take_turn()
        await game.my_turn()
        assert game.text == after
    assert records(home)[0].undos == 1


async def test_every_card_of_thirty_can_be_read_and_reached_with_eight_seats():
    timeline = thirty_cards()
    hand = timeline.state.hands[0]
    async with running(table_at(timeline, EIGHT)) as game:
        await game.my_turn()
        assert set(hand) <= game.cards
        assert all(name.partition(":")[0] in game.text for name in EIGHT.split()[:4])
        assert "30 cards" in game.words
        await game.resize(40, 12)
        await game.press("home")
        for card in hand:
            assert game.screen.turn.selection.card == card
            assert card in cards_in("".join(game.lines[-3:]))
            await game.press("right")


async def test_hidden_counts_hide_whatever_would_do_the_counting():
    seen = []
    for other in ("3S", "3S 4S 5S 6S 8S TS"):
        timeline = timeline_at("9C JD", other, pile="3H 4H 5H 6H 7H", hidden_counts=True)
        async with running(table_at(timeline)) as game:
            await game.my_turn()
            screens = []
            for keys in ("", "k", "n l", "escape h t"):
                await game.press(keys)
                screens.append((game.strips, game.cards))
            assert "no help until the round ends" in game.words
            assert not any("3H" in cards for _, cards in screens)
            seen.append(screens[:3])
    assert seen[0] == seen[1]


@settings(max_examples=12)
@given(running_timelines(most=40))
async def test_redealing_what_a_seat_cannot_see_changes_nothing_on_its_screen(timeline):
    seat = timeline.state.turn
    players = " ".join(
        f"P{n}{'' if n == seat else ':easy'}" for n in range(len(timeline.state.hands))
    )
    seen = []
    for version in (timeline, redealt(timeline, seat, Random(0))):
        async with running(table_at(version, players)) as game:
            await game.my_turn()
            table = game.strips
            await game.press("k")
            question = game.strips
            await game.press("escape l" if game.screen.turn.knocking else "l")
            seen.append((table, question, game.strips))
    assert seen[0] == seen[1]


async def test_a_flood_of_choices_is_played_from_and_hinted_at():
    hand = [card for card in DECK if card[0] in "23456789T"]
    table = table_at(timeline_at(" ".join(hand), "AC AD", pile="KC KD KH KS", wild_sets=True))
    async with running(table, timing=BOTS_WAIT) as game:
        await game.my_turn()
        assert len(game.screen.turn.view.legal) > 2000
        await game.press("h")
        await game.until(lambda: game.screen.coaching.hint)
        await game.press("end s enter")
        assert len(table.timeline.state.pile) == 8


async def test_a_record_that_another_program_changes_is_left_alone_with_a_notice():
    table = new_table(seed=11)
    path = table.path
    async with running(table, timing=BOTS_WAIT) as game:
        await game.my_turn()
        path.write_text("mine now")
        await game.take_turn()
        assert f"changed {path}, so the match goes on in {table.path}" in game.notices


async def test_help_gives_the_house_rules_in_force():
    async with running(new_table(last_lap=True, target=40)) as game:
        await game.my_turn()
        await game.press("question_mark")
        assert "Last lap: After a knock" in game.words
        assert "first to 40 points" in game.words
        assert "Free draw" not in game.words


async def test_a_large_window_shows_every_key_without_scrolling():
    async with running(size=(200, 55)) as game:
        await game.press("question_mark tab")
        assert all(title in game.text for title in SCOPE_TITLES.values())
        assert not game.screen.page.overflows


@pytest.mark.parametrize(
    ("hands", "story"),
    [
        (
            ("KD 9C", "AS 4D", "3C 8H JS"),
            "Ann knocked, and missed. Mira wins the round. Ann has as many cards, but A♠ beats K♦.",
        ),
        (("KD 9C", "KS 8D", "3C 8H JS"), "Their highest cards tie. Then 9♣ beats 8♦."),
        (("KD", "KS", "3C 8H"), "the next player after the knocker wins."),
        (("KD", "AS 4D", "3C 8H JS"), "Ann holds the fewest: 1 card."),
        (("KD", "AS 4D", "3C 8H JS"), "1 for winning, 3 for holding fewer"),
        (
            ("KD 9C", "AS", "3C 8H JS"),
            "1 for winning, 3 for holding fewer, 5 for Ann's missed knock",
        ),
    ],
)
async def test_the_reveal_says_who_won_why_and_how_the_score_arose(hands, story):
    async with running(table_at(timeline_at(*hands, pile="7H"), "Ann Mira:easy Otto:easy")) as game:
        await game.my_turn()
        await game.press("k y")
        await game.reaches(RevealScreen)
        assert story in game.words
        assert game.cards == set(" ".join(hands).split())


async def test_any_key_skips_an_animation_and_does_nothing_more():
    slow = INSTANT._replace(deal=NEVER, reveal=NEVER)
    table = table_at(timeline_at("9H JD", "3S 4S 5S", pile="7H"))
    async with running(table, timing=slow) as game:
        await game.reaches(PlayScreen)
        assert "JD" not in game.cards
        await game.press("enter")
        assert ("JD" in game.cards, table.timeline.action_count) == (True, 0)
        await game.press("k y")
        await game.reaches(RevealScreen)
        assert "3S" not in game.cards
        await game.press("n")
        assert ("3S" in game.cards, table.timeline.state.round) == (True, 1)


@pytest.mark.parametrize("way", ["moving", "setting", "variable"])
async def test_a_played_card_slides_in_unless_animation_is_off(way):
    table = table_at(timeline_at("9H JD", "3S 4S", pile="7H"))
    timing = BOTS_WAIT._replace(slide=NEVER)
    async with running(table, timing=timing, animations=way != "setting") as game:
        game.app.animation_level = "none" if way == "variable" else "full"
        await game.my_turn()
        await game.press("enter")
        at_first = game.text
        await game.press("z")
        assert (game.text != at_first) == (way == "moving")


@pytest.mark.parametrize("bell", [True, False])
async def test_the_bell_marks_your_turn_if_it_is_on(bell):
    rings = []
    async with running(table_at(timeline_at("9H JD", "3H 4S", pile="7H")), bell=bell) as game:
        await game.my_turn()
        game.app.bell = lambda: rings.append(1)
        await game.press("enter")
        await game.my_turn()
    assert len(rings) == bell


async def test_resizing_loses_neither_the_position_nor_a_question_and_the_match_waits():
    table = table_at(timeline_at("9H JD", "3H 4S", pile="7H"))
    async with running(table) as game:
        await game.my_turn()
        await game.press("right k")
        before = game.text
        await game.resize(20, 5)
        assert "needs 40×12" in game.words
        await game.press("y")
        for size in ((1, 1), (480, 154), (40, 12), (80, 24)):
            await game.resize(*size)
        assert (game.text, table.timeline.action_count) == (before, 0)


async def test_bots_wait_while_the_terminal_is_too_small():
    table = table_at(timeline_at("9H JD", "3H 4S", pile="7H", turn=1))
    async with running(table, size=(39, 12)) as game:
        await game.sees("The game waits")
        assert (table.timeline.action_count, len(game.app.workers)) == (0, 0)
        await game.resize(40, 12)
        await game.my_turn()


@pytest.mark.parametrize(
    "kind",
    sampled(
        [
            "Raises",
            "Exits",
            "Dies",
            "ReadsInput",
            "PlaysIllegally",
            "ReturnsNothing",
            "Hangs",
            "Spins",
        ],
        ["Raises", "Dies", "Hangs"],
    ),
)
async def test_a_plug_ins_fault_is_shown_and_counted_and_the_match_goes_on(kind, monkeypatch, home):
    if kind in ("Hangs", "Spins"):
        monkeypatch.setattr("holecards.bots.plugins.player.MOVE_SECONDS", 0.2)
    table = new_table(f"Ann Mira:{misbehaving(kind)}", seed=11)
    async with running(table) as game:
        await game.my_turn()
        await game.take_turn()
        await game.until(lambda: game.notices)
        assert table.timeline.action_count == 2
        assert game.notices.startswith("Mira: ")
        assert game.notices.isprintable()
        game.app.clear_notifications()
        await game.sees(" !1 ")
    assert '"kind": "fault"' in table.path.read_text(encoding="utf-8")


async def test_a_plug_in_that_prints_spoils_nothing(capfd):
    table = new_table(f"Ann Mira:{misbehaving('Prints')}", seed=11)
    async with running(table) as game:
        await game.my_turn()
        frames = film(game)
        await game.take_turn()
        await game.until(lambda: table.timeline.action_count == 2)
        assert "NOISE" not in "".join([*frames, *capfd.readouterr(), game.notices])


async def test_a_record_that_cannot_be_written_is_flagged_and_the_game_goes_on(home):
    home.write_text("a file where the folder should be")
    table = new_table(seed=11)
    async with running(table) as game:
        await game.my_turn()
        assert "Not saved!" in game.lines[0]
        assert str(home) in game.notices
        await game.take_turn()
        await game.until(lambda: table.timeline.action_count >= 2)
        await game.press("escape")
        await game.choose("Leave")
        await game.sees("Leave, and lose them?")
        await game.press("n escape")
        home.unlink()
        await game.my_turn()
        await game.take_turn()
        assert "Not saved!" not in game.lines[0]
    assert records(home)[0].timeline.state == table.timeline.state
