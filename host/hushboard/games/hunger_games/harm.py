"""What a report of a wound or a loss would mean, as far as the reader can tell."""

from hushboard.games.hunger_games.actions import Harm, Report
from hushboard.games.hunger_games.seats import CORNUCOPIA, owner
from hushboard.games.hunger_games.state import State


def damage_of(state: State, piece: str) -> tuple[int, int]:
    """What it has taken, and how much puts it out. An unknown marker might fall to one wound."""
    if piece == CORNUCOPIA:
        return state.cornucopia_damage, state.scenario.cornucopia_structure
    unit = state.units[piece]
    return unit.damage, unit.wounds if unit.profile else 1


def puts_out(state: State, piece: str, harm: Harm) -> bool:
    damage, most = damage_of(state, piece)
    return harm == "loss" or (harm == "wound" and damage + 1 >= most)


def may_end_the_game(state: State, piece: str, harm: Harm) -> bool:
    """Only its owner knows whether he has a unit in reserve."""
    if piece == CORNUCOPIA or len(state.remaining) > 2 or not puts_out(state, piece, harm):
        return False
    return len(state.troops(owner(piece))) == 1 and not state.has_reserves(owner(piece))


def reports(state: State, piece: str) -> list[Report]:
    """A loss, and a wound where that is less."""
    harms: list[Harm] = ["loss"] if puts_out(state, piece, "wound") else ["loss", "wound"]
    return [Report(piece, harm, may_end_the_game(state, piece, harm)) for harm in harms]
