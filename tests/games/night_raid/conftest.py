import pytest

from tests.games.night_raid.toll_house import set_up


@pytest.fixture
def bare_table(sit_down):
    return sit_down("night-raid", 2, "toll-house", board="starter")


@pytest.fixture
def night(bare_table):
    """Turn 1 at the toll house, with every piece on the board."""
    set_up(bare_table)
    bare_table.clock.advance(5)
    return bare_table
