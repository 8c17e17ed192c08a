"""The order in which the guests' loop takes its steps."""

import asyncio
import gc

from holecards.features.hosting import loop as shared
from holecards.features.hosting.loop import Lane, SharedLoop
from tests.features.hosting.guests import until


def steps_taken(monkeypatch, allowance):
    """Three apps have three steps each. The last has a key during the first step."""
    monkeypatch.setattr(shared, "_FIRST_FOR", 1000)
    monkeypatch.setattr(shared, "_FIRST_A_SECOND", allowance)
    taken = []

    async def app(name, lanes):
        for _step in range(3):
            if not taken:
                lanes["c"].hurry()
            taken.append(name)
            await asyncio.sleep(0)

    async def all_apps():
        lanes = {name: Lane(asyncio.get_running_loop()) for name in "abc"}
        await asyncio.gather(
            *(asyncio.create_task(app(name, lanes), context=lanes[name].context) for name in lanes)
        )

    with asyncio.Runner(loop_factory=lambda: SharedLoop(wrap=None)) as runner:
        runner.run(all_apps())
    return "".join(taken)


def test_a_key_goes_before_all_other_drawing(monkeypatch):
    assert steps_taken(monkeypatch, allowance=1) == "acccbabab"


def test_beyond_its_allowance_a_key_waits_its_turn(monkeypatch):
    assert steps_taken(monkeypatch, allowance=0) == "abcabcabc"


def test_garbage_waits_while_screens_draw_and_is_collected_afterwards(monkeypatch):
    monkeypatch.setattr(shared, "monotonic", lambda: clock[0])
    clock, collecting = [0.0], []

    async def draw():
        for _frame in range(3):
            await asyncio.sleep(0)
            collecting.append(gc.isenabled())

    async def draw_and_rest():
        await asyncio.create_task(draw(), context=Lane(asyncio.get_running_loop()).context)
        clock[0] += 1
        await until(gc.isenabled)

    with asyncio.Runner(loop_factory=lambda: SharedLoop(wrap=None)) as runner:
        runner.run(draw_and_rest())
    assert collecting == [False] * 3
