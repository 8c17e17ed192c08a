"""The screen and line mode play the same match."""

from holecards.game.actions import Play
from holecards.match.tables import Resumption
from holecards.words.cards import card_code
from tests.matches import new_match
from tests.plain.typist import told
from tests.ui.driving import running

TABLE = {"players": "Ann Mira:normal", "seed": 7, "target": 12}


async def play_on_screen(opening, steps):
    """Gives the lines that would do the same."""
    lines = []
    async with running(opening) as game:
        for _step in range(steps):
            await game.until(lambda: game.is_at("RevealScreen") or getattr(game.screen, "turn", 0))
            flow = game.screen.flow
            if flow.timeline.state.winner is not None:
                break
            place = flow.timeline.action_count
            await (game.press("n") if game.is_at("RevealScreen") else game.take_turn())
            await game.until(lambda flow=flow, place=place: flow.timeline.action_count > place)
            lines.append(line_for(flow.timeline.steps[place + 1].action))
    return lines


def line_for(action):
    if isinstance(action, Play):
        return " ".join(map(card_code, action.cards))
    return {"draw": "d", "deal": ""}[action.type]


def moves_in(flow):
    return flow.session.recorder.path.read_text().splitlines()[1:]


async def test_the_same_moves_give_the_same_record_wherever_they_are_made():
    on_screen = new_match(**TABLE)
    lines = await play_on_screen(on_screen, steps=100)
    assert on_screen.timeline.state.winner is not None
    assert "" in lines

    in_lines = new_match(**TABLE)
    told(in_lines, *lines)
    assert moves_in(in_lines) == moves_in(on_screen)

    mixed = new_match(**TABLE)
    path = mixed.session.recorder.path
    assert await play_on_screen(mixed, steps=2) == lines[:2]
    told(Resumption(path), *lines[2:4])
    assert await play_on_screen(Resumption(path), steps=100) == lines[4:]
    assert moves_in(mixed) == moves_in(on_screen)
