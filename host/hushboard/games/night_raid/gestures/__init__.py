"""Reading the pieces and buttons as actions. All of it works from public state."""

from hushboard.engine.accounts import Accounts, Allowed, accounts
from hushboard.engine.hands import Gesture, Hands, Piece, Position
from hushboard.games.night_raid import moves, scene
from hushboard.games.night_raid.actions import Action
from hushboard.games.night_raid.gestures import hints, meanings
from hushboard.games.night_raid.gestures.readings import reading
from hushboard.games.night_raid.moves import ground
from hushboard.games.night_raid.seats import ATTACKER, DEFENDER
from hushboard.games.night_raid.state import State
from hushboard.grid.scene import stacked
from hushboard.grid.square_set import NOWHERE, SquareSet


def pieces(state: State) -> tuple[Piece, ...]:
    return tuple(
        Piece(name, state.title(name), scene.colour_of(name), state.places.get(name), state.label(name))
        for name in (*state.places, *state.to_deploy(state.active))
    )


def read(state: State, position: Position) -> Gesture[State, Action]:
    if state.ending:
        return Gesture("")
    found = accounts(pieces(state), position, _allowed(state))
    readings, refusals = [], []
    for account in found.possible:
        for meant in meanings.of(state, account, position):
            if refusal := moves.refusal(state, meant.seat, meant.action):
                refusals.append(refusal)
            else:
                is_obvious = meant.obvious and (found.certain or not account)
                readings.append(reading(state, meant, account, is_obvious, found.next_to_join))
    in_reach = [piece for piece in found.in_the_air if piece in _movable(state)]
    why_not = None if readings else next(iter(refusals), None)
    return Gesture(
        hint=hints.objection(state, position, found)
        or why_not
        or found.hint
        or hints.hint(state, position, found),
        readings=tuple(readings),
        under=stacked(*(scene.reach(state, piece) for piece in in_reach)),
        wrong=found.wrong | (_senseless(found) if not readings and not position.armed else NOWHERE),
    )


def _movable(state: State) -> list[str]:
    return state.to_go(state.active) if state.phase == "activate" else []


def _allowed(state: State) -> Allowed:
    joining, movable = state.to_deploy(state.active), _movable(state)

    def ends(piece: str) -> SquareSet:
        if piece in joining:
            return state.arena.zone(state.active)
        return ground.reach(state, piece) if piece in movable else NOWHERE

    fighting = state.standing(ATTACKER) + state.standing(DEFENDER) if state.phase == "activate" else []
    return Allowed(ends, leaving=fighting, joining=joining)


def _senseless(found: Accounts) -> SquareSet:
    """Each piece could go where it is, but not all in one activation. The last one moved is to blame."""
    return SquareSet(list(found.possible[0].moved.values())[-1:]) if found.possible else NOWHERE


HANDS: Hands[State, Action] = Hands(pieces, read, scene.lights)
