from functools import partial

import pytest

from hushboard.engine.dice import Dice
from tests.games.hunger_games.fight import Fight
from tests.games.hunger_games.pit import GAME, SEED, set_up


@pytest.fixture
def dice(monkeypatch):
    """Rolls that are put here, by label, come before the real ones."""
    loaded, roll = {}, Dice.roll

    def load(self, label, sides=6):
        real = roll(self, label, sides)
        return loaded[label].pop(0) if loaded.get(label) else real

    monkeypatch.setattr(Dice, "roll", load)
    return loaded


@pytest.fixture
def new(dice):
    return partial(Fight, dice)


@pytest.fixture
def bare_table(sit_down):
    return sit_down(GAME, 2, "pit", board="starter", seed=SEED)


@pytest.fixture
def pit(bare_table):
    """Blue's first turn. He has A1, B1 and A2, and Green has H7 and H8."""
    return set_up(bare_table)
