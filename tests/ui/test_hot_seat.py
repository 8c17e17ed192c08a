from tests.matches import new_table, public_cards, records, table_at
from tests.positions import timeline_at
from tests.ui.driving import BOTS_WAIT, film, running


async def test_a_whole_match_by_keys_shows_no_frame_with_anothers_cards(home):
    table = new_table("Ann Bob Mira:normal Cy", seed=4, target=12)
    timeline, at_the_keyboard = table.timeline, None

    def leaked():
        if timeline.state.turn is None:
            return set()
        own = () if at_the_keyboard is None else timeline.state.hands[at_the_keyboard]
        return game.cards - public_cards(timeline) - set(own)

    async with running(table) as game:
        frames = film(game, leaked)
        while True:
            await game.until(lambda: game.is_at("RevealScreen") or "Pass the keyboard" in game.text)
            if game.is_at("RevealScreen"):
                if timeline.state.winner is not None:
                    break
                await game.press("n")
                continue
            assert "can follow" not in game.text
            seat = at_the_keyboard = timeline.state.turn
            assert f"Pass the keyboard to {table.mode.seats[seat].name}" in game.words
            await game.press("space")
            assert set(timeline.state.hands[seat]) <= game.cards
            await game.press("t l escape")
            if timeline.action_count < 4:
                await game.press("h")
                await game.sees("wins worth")
            if game.screen.turn.selection.playable:
                at_the_keyboard = None  # from the very next frame
                await game.press("enter")
            else:
                await game.press("d")
                at_the_keyboard = None
                await game.press("enter")
        assert "wins the match" in game.words
    assert len(frames) > 50
    assert not any(frames)
    assert records(home)[0].timeline.state == timeline.state


async def test_a_drawn_card_stays_in_view_until_enter_and_the_bots_wait():
    table = table_at(
        timeline_at("9C", "3H 4H", "5H 6H", pile="7H", stock="JD ..."), "Ann M:easy Bob"
    )
    async with running(table) as game:
        await game.sees("Pass the keyboard to Ann")
        await game.press("space d space d")
        assert "You drew J♦" in game.words
        assert (table.timeline.action_count, len(game.app.workers)) == (1, 0)
        await game.press("enter")
        await game.sees("Pass the keyboard to Bob")
        assert "Ann drew." in game.words
        assert not {"9C", "JD", "5H", "6H"} & game.cards


async def test_no_hand_shows_while_a_bot_moves():
    table = table_at(timeline_at("9H 9C", "3H", "5H 6H", pile="7H"), "Ann M:easy Bob")
    async with running(table, timing=BOTS_WAIT) as game:
        await game.sees("Pass the")
        await game.press("space enter t h u")
        assert "M is thinking" in game.words
        assert game.cards == {"7H", "9H"}
