"""A seat's orders and command tokens, and where its impetuous units must head."""

from hushboard.games.hunger_games.actions import Counter
from hushboard.games.hunger_games.lists.skills import Skill
from hushboard.games.hunger_games.seats import CORNUCOPIA
from hushboard.games.hunger_games.state import State


def allowance(state: State, seat: str) -> dict[Counter, int]:
    """All that it may count down from. It has orders in its own turn only."""
    tokens: dict[Counter, int] = {"tokens": state.scenario.command_tokens}
    if seat != state.active:
        return tokens
    givers = [profile for piece in state.order_givers if (profile := state.units[piece].profile)]
    orders: dict[Counter, int] = {
        "regular": sum(profile.order == "regular" for profile in givers) + state.scenario.extra_orders,
        "irregular": sum(profile.order == "irregular" for profile in givers),
        "impetuous": sum(profile.has(Skill.IMPETUOUS) for profile in givers),
    }
    return orders | tokens


def left(state: State, seat: str) -> dict[Counter, int]:
    spent = state.own(seat).spent
    return {counter: most - spent.get(counter, 0) for counter, most in allowance(state, seat).items()}


def quarries(state: State, seat: str) -> dict[str, str]:
    """For each impetuous unit, the nearest enemy model or else the Cornucopia. A marker is no quarry."""
    models = {piece: unit.square for piece, unit in state.enemies(seat).items() if unit.guise == "model"}
    distance = state.arena.ruler.distance
    return {
        piece: min(models, key=lambda enemy: distance(unit.square, models[enemy]), default=CORNUCOPIA)
        for piece, unit in state.troops(seat).items()
        if unit.profile and unit.profile.has(Skill.IMPETUOUS)
    }
