"""The table goes on while someone is at a question, and their answer may come too late."""

import pytest

from holecards.features.hosting import shared_seat
from holecards.features.hosting.lines import table as table_lines
from tests.features.hosting.guests import ON_LOOPBACK, hosting, until
from tests.features.hosting.test_playing import PROMPT

AGAINST_A_BOT = {"players": "Ann Bibi:easy", "seed": 12, "hand_size": 10, "free_draw": True}


@pytest.fixture(autouse=True)
def _however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(shared_seat, "LATE_SECONDS", 1000)


async def run_out_of_time(hosted):
    """For this turn alone."""
    table = hosted.table
    before = table._version
    table.set_clock(1000)
    with table._changed:
        table._turn_began -= 1000
        table._update_waiting()
    await until(lambda: table._version > before)


async def test_a_knocks_question_is_warned_at_and_then_withdrawn(monkeypatch):
    monkeypatch.setattr(table_lines, "_HURRY", 500)
    async with hosting(**AGAINST_A_BOT) as hosted:
        [ann] = await hosted.in_lines("Ann")
        await ann.hears(PROMPT)
        await ann.answers("k", "y or n")
        hosted.table.set_clock(500)
        await ann.hears("500 seconds are left")
        await run_out_of_time(hosted)
        await ann.hears("(?s)Time ran out.*so is the question.*Bibi.*Your turn.*" + PROMPT)
        await ann.answers("y", "Type a move's number")


@pytest.mark.parametrize("word", ["settings", "say"])
async def test_a_menu_stays_open_while_turns_and_results_are_told(word):
    async with hosting() as hosted:
        ann, bob = await hosted.in_lines("Ann", "Bob")
        await bob.hears("Ann's turn")
        await bob.answers(word, PROMPT)
        await ann.hears(PROMPT)
        ann.send(hosted.plain_move() + "\n")
        assert "1:" not in await bob.hears("Your turn. Finish here first, or type back." + PROMPT)
        await run_out_of_time(hosted)
        await bob.hears("Time ran out, and a move was made for Bob")
        await ann.hears("Your turn")
        ann.send("k\ny\n")
        await bob.hears("(?s)wins? the round.*Finish here first, or type back." + PROMPT)
        assert await bob.answers("back", PROMPT) == "Press enter for the next round.\n> "


async def test_a_deal_closes_a_menu_of_the_room_whose_answer_plays_no_card():
    async with hosting() as hosted:
        [ann] = await hosted.in_lines("Ann")
        await ann.answers("say", PROMPT)
        await hosted.in_lines("Bob")
        await ann.hears("(?s)Bob is here.*question is closed.*Your turn.*" + PROMPT)
        await ann.answers("1", "Too late")
        assert hosted.table.timeline.action_count == 0


@pytest.mark.parametrize(
    ("size", "keys"), [(None, "1\n"), (None, "d\n"), (None, "k\ny\n"), ((80, 24), "d")]
)
async def test_a_move_just_after_time_ran_out_is_refused_once(size, keys):
    async with hosting(**AGAINST_A_BOT, options=ON_LOOPBACK._replace(clock=1000)) as hosted:
        ann = await hosted.join("Ann", size)
        await ann.sees("Your turn")
        await run_out_of_time(hosted)
        [seat] = [each.seat for each in hosted.party.attendees if each.id == 0]
        await until(lambda: seat._timeline.action_count == 2 and seat.phase.wait.name == "CHOICE")
        await ann.press(keys, "Too late for that turn")
        assert hosted.table.timeline.action_count == 2
        ann.send(keys)
        await until(lambda: hosted.table.timeline.action_count > 2)


async def test_a_move_well_after_time_ran_out_is_made(monkeypatch):
    monkeypatch.setattr(shared_seat, "LATE_SECONDS", 0)
    async with hosting(**AGAINST_A_BOT) as hosted:
        [ann] = await hosted.in_lines("Ann")
        await ann.hears(PROMPT)
        await run_out_of_time(hosted)
        await ann.hears("Your turn")
        await ann.answers("d", "You drew")
