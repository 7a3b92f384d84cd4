"""What a report of a wound or a loss would mean."""

from hushboard.games.night_raid.actions import Harm, Report
from hushboard.games.night_raid.seats import ATTACKER, side_of
from hushboard.games.night_raid.state import State


def puts_out(state: State, figure: str, harm: Harm) -> bool:
    return harm == "loss" or state.damage.get(figure, 0) + 1 >= state.figures[figure].wounds


def ends_the_game(state: State, figure: str, harm: Harm) -> bool:
    if side_of(figure) != ATTACKER or not puts_out(state, figure, harm):
        return False
    return len(state.in_play(ATTACKER)) + len(state.arrived) <= state.scenario.figures_needed


def reports(state: State, figure: str) -> list[Report]:
    """A loss, and a wound where that is less."""
    harms: list[Harm] = ["loss"] if puts_out(state, figure, "wound") else ["loss", "wound"]
    return [Report(figure, harm, ends_the_game(state, figure, harm)) for harm in harms]
