"""Evenings under the full rules that several files of tests begin from."""

from .evening import FullEvening

CARDS = ["adrenal-surge", "smoke-grenade"]
OWNERS = {
    "holo-decoy": "blue-jay",
    "velocity-blade": "cobra",
    "power-fists": "orangutan",
    "tangle-line": "spider",
}


def holding(card, *others, **more):
    return FullEvening(agent=OWNERS.get(card, "blue-jay"), cards=[card, *others], **more)


def after(card, square=None, hunter=None):
    return {"card": card, "square": square, "hunter": hunter}


def blue_is(character, square=None, **more):
    """The agent has stayed on its start, and it is the hunters' turn."""
    game = FullEvening(hunters=[character], blue=square, **more)
    game.sneak()
    return game


def five(**more):
    return FullEvening(**{"players": 5, "traitor": "blue"} | more)


def second(game):
    return game.table["second_agent"]
