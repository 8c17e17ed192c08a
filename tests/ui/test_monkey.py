import pytest

from tests.ui.monkey import rampage
from tests.ui.tour import MAIN_STOPS, TOUR

SEEDS = {name: 2 * number for number, name in enumerate(TOUR)}
RUNS = [
    # A watched match, a hot seat, and a table of eight.
    *(pytest.param(seed, 120, id=f"match-{seed}") for seed in (1, 3, 9)),
    *(
        pytest.param(seed, 120, id=f"match-{seed}", marks=pytest.mark.exhaustive)
        for seed in (5, 7, 11)
    ),
    *(pytest.param(SEEDS[name], 12, id=name) for name in TOUR if name in MAIN_STOPS),
    *(
        pytest.param(SEEDS[name], 40, id=f"{name}-longer", marks=pytest.mark.exhaustive)
        for name in TOUR
    ),
]


@pytest.mark.parametrize(("seed", "inputs"), RUNS)
async def test_random_input_crashes_nothing_leaks_no_hand_and_leaves_sound_records(
    seed, inputs, home
):
    """The monkey makes those checks itself, after each input. It must not have been locked out."""
    monkey = await rampage(seed, inputs, home)
    assert len(monkey.sights) > 1
