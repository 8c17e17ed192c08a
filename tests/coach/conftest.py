import pytest

from holecards.coach import analysis, spectator


@pytest.fixture
def names():
    return ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


@pytest.fixture
def hasty(monkeypatch):
    """The fewest playouts, for what must hold however good the figures are."""
    monkeypatch.setattr(analysis, "USUAL_WORK", 0)
    spectator._estimate.cache_clear()
    yield
    spectator._estimate.cache_clear()
