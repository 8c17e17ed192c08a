"""Keyboards other than the US one, and what the environment says of colour."""

import pytest

from holecards.ui.input.keymap import Keymap
from holecards.ui.textual_internals import key_for_character
from tests.matches import table_at
from tests.positions import timeline_at
from tests.ui.driving import BOTS_WAIT, make_app, running


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *zip("лЛκלنკकาㅏのｋＫ", "k" * 12, strict=True),
        *zip("вδגيیდ्กㅇし", "d" * 10, strict=True),
        *zip("&é\"'(-è_ç", "123456789", strict=True),
        *zip("š３٣۳३", "33333", strict=True),
        *zip("؟？\u3000", "?? ", strict=True),
    ],
)
def test_a_character_also_stands_for_the_key_that_it_sits_on(typed, meant):
    assert Keymap({}).readings(key_for_character(typed))[1:] == [key_for_character(meant)]


@pytest.mark.parametrize("key", ["d", "ü", "ð", "²", "森", "ctrl+в", "left", "full_stop"])
def test_other_keys_stand_only_for_themselves(key):
    assert Keymap({}).readings(key) == [key]


def test_a_letter_that_the_player_has_given_a_command_means_nothing_else():
    assert Keymap({"hint": "в"}).readings("В") == ["в"]


async def test_a_french_keyboard_points_at_cards_and_a_russian_one_knocks():
    table = table_at(timeline_at("3H 4H 5H 6H 8H 9H", "3C 4C", pile="7H"))
    async with running(table, timing=BOTS_WAIT) as game:
        await game.my_turn()
        await game.press("minus")
        assert game.screen.turn.selection.cursor == 5
        await game.press("л н")
        assert table.timeline.steps[-1].action.type == "knock"


@pytest.mark.parametrize(("value", "no_colour"), [("", False), ("0", True)])
def test_only_a_no_color_that_is_not_empty_counts(monkeypatch, value, no_colour):
    monkeypatch.setenv("NO_COLOR", value)
    assert make_app().no_color is no_colour
