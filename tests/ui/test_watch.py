from holecards.game.events import Played
from tests.matches import new_table, public_cards, records
from tests.ui.driving import BOTS_WAIT, film, running

BOTS = "Mira:normal Otto:easy Lena:random"


async def step(game, table):
    position = table.timeline.action_count
    await game.press("right")
    await game.until(lambda: table.timeline.action_count > position or game.is_at("RevealScreen"))


async def test_a_whole_match_by_keys(home):
    table = new_table(BOTS, target=10)
    async with running(table, timing=BOTS_WAIT) as game:
        await game.reaches("WatchScreen")
        while "wins the match" not in game.words:
            await step(game, table)
        assert "Paused" in game.lines[0]
    assert records(home)[0].timeline.state.winner is not None


async def test_it_runs_unattended_from_match_to_match_and_keeps_the_standings(home):
    async with running(new_table("Mira:normal Otto:easy", target=1)) as game:
        await game.reaches("WatchScreen")
        controls = game.screen.controls
        await game.until(lambda: controls.standings.matches >= 3)
        controls.paused = True
        await game.until(lambda: all(worker.group != "next" for worker in game.app.workers))
        if not game.is_at("RevealScreen"):
            await game.sees("Standings")
    winners = [record.timeline.state.winner for record in records(home)]
    for seat in (0, 1):
        assert controls.standings.line(seat).wins in (winners.count(seat), winners.count(seat) - 1)
    assert controls.standings.line(0).wins + controls.standings.line(1).wins >= 3


async def test_pause_speed_and_stepping_back():
    table = new_table(BOTS)
    async with running(table, timing=BOTS_WAIT) as game:
        await game.reaches("WatchScreen")
        await game.press("plus plus minus")
        assert "Speed ×2" in game.lines[0]
        await game.press("space")
        await game.until(lambda: not game.app.workers)
        at_the_deal = game.text
        await step(game, table)
        await step(game, table)
        await game.press("left left left")
        await game.until(lambda: not game.app.workers)
        assert (game.text, table.timeline.action_count) == (at_the_deal, 2)
        await game.press("right")
        assert (game.screen.playback.position, table.timeline.action_count) == (1, 2)


async def test_hands_show_under_the_x_ray_and_only_then():
    table = new_table(BOTS)
    timeline = table.timeline
    async with running(table, timing=BOTS_WAIT) as game:
        await game.reaches("WatchScreen")
        frames = film(game, lambda: game.cards - public_cards(timeline))
        for _ in range(3):
            await step(game, table)
            await game.until(lambda: not game.app.workers)
        assert "Chance to win the round" in game.words
        assert any(isinstance(event, Played) for event in timeline.history())
        assert frames
        assert not any(frames)
        await game.press("x")
        await game.sees("Worth to")
        assert set(sum(timeline.state.hands, ())) <= game.cards


async def test_with_hidden_counts_a_spectator_sees_no_counts_or_chances_until_the_x_ray():
    async with running(new_table(BOTS, hidden_counts=True), timing=BOTS_WAIT) as game:
        await game.reaches("WatchScreen")
        assert not any(sign in game.text for sign in ("5 cards", "%", "stock 36"))
        await game.press("x")
        await game.sees("%")
        assert "stock 36" in game.words


async def test_a_change_of_speed_retimes_the_move_that_is_pending(monkeypatch):
    monkeypatch.setattr("holecards.ui.controls.SPEEDS", (1, 10**9))
    table = new_table(BOTS)
    async with running(table, timing=BOTS_WAIT) as game:
        await game.reaches("WatchScreen")
        assert table.timeline.action_count == 0
        await game.press("plus")
        await game.until(lambda: table.timeline.action_count > 0)
