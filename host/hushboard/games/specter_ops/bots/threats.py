"""What the hunters can do to an agent, in wounds, by where its move ends and what they learn of it."""

from collections.abc import Iterable, Sequence
from math import fsum

from hushboard.games.specter_ops.bots import odds, prospects
from hushboard.games.specter_ops.bots.atlas import OUT_OF_REACH, atlas_of
from hushboard.games.specter_ops.moves import ground
from hushboard.games.specter_ops.state import State
from hushboard.grid.square import Square

# Each costs so many wounds.
BEING_FOUND = 1.0
A_PURSUER = 0.4

BY_CHANCE = 0.002
"""The appeal to a hunter of a square from which he expects to see nothing."""
REACH = 2.0
"""In rounds. A hunter who is so far off is half as much of a threat."""

Shares = Sequence[tuple[Square, float]]


def nearness(state: State, hunter: str, squares: Iterable[Square]) -> list[float]:
    """1 for his own square, and less the longer he takes to get there."""
    atlas, half = atlas_of(state.arena), REACH * state.arena.numbers.hunter_steps
    if at := state.hunters[hunter]:
        from_him = atlas.steps_to(at)
        steps = [from_him[square.index] for square in squares]
    else:
        steps = [atlas.ride_to(square)[state.vehicle.index] for square in squares]
    return [1 / (1 + each * each / (half * half)) for each in steps]


class Threat:
    """One hunter's, on his next turn."""

    def __init__(self, state: State, hunter: str, seat: str) -> None:
        self.state, self.hunter = state, hunter
        if state.hunters[hunter]:
            stands = ground.walking_range(state, hunter)
        else:
            stands = ground.driving_range(state).grown() & state.arena.terrain.open
        self._stands = dict.fromkeys(stands)
        self._wounds = odds.wounds(state, hunter, seat)
        cloak = state.agents[seat].cloak
        self._sees = OUT_OF_REACH if cloak is None else cloak
        self._view, self._smoke = atlas_of(state.arena).view, state.smoked

    def when_shown(self, end: Square) -> float:
        """He takes his best shot."""
        return max(
            (
                self._wounds[apart]
                for at, apart in self._view(end, self._smoke)
                if at in self._stands and apart <= self._sees
            ),
            default=0,
        )

    def when_hidden(self, ends: Iterable[Square], shares: Shares) -> list[float]:
        """He goes where he expects to see most, if he believes in those shares."""
        worths = prospects.shots(self.state, self._stands, shares, self._wounds, prospects.A_SIGHTING)
        appeal = {at: worth * worth + BY_CHANCE for at, worth in worths.items()}
        total, wounds, sees = fsum(appeal.values()), self._wounds, self._sees
        return [
            fsum(
                [
                    appeal[at] * (wounds[apart] + BEING_FOUND)
                    for at, apart in self._view(end, self._smoke)
                    if at in appeal and apart <= sees
                ]
            )
            / total
            for end in ends
        ]
