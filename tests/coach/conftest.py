import pytest


@pytest.fixture
def names():
    return ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
