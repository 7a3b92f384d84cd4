"""The four hunters."""

from msgspec.structs import replace

from hushboard.games.specter_ops import events
from hushboard.games.specter_ops.arena import Arena
from hushboard.games.specter_ops.characters.character import Crossing, HunterCharacter, Move
from hushboard.games.specter_ops.referee import Referee
from hushboard.games.specter_ops.state import State

QUICK_DRAW, SNIPER_SHOT, FORESIGHT = "quick-draw", "sniper-shot", "foresight"
ABILITY_TITLES = {QUICK_DRAW: "Quick Draw", SNIPER_SHOT: "Sniper Shot", FORESIGHT: "foresight"}


class Beast(HunterCharacter):
    name, title = "beast", "the Beast"
    extra_steps = 1
    MAULS_ON = 5

    def help(self, arena: Arena) -> str:
        return (
            f"After moving at most {arena.scent_steps}, he scents whether the agent is within "
            f"{arena.far}, through walls too. On its own square he deals 2 on a roll of "
            f"{self.MAULS_ON} or more. He may run {arena.numbers.hunter_steps + self.extra_steps} steps, but "
            "then attacks only on his own square."
        )

    def aim(self, arena: Arena, move: Move, throw: events.Throw) -> events.Throw | None:
        if throw.distance == 0:
            return replace(throw, dice=1, wild=False, double_on=self.MAULS_ON)
        return None if move.on_foot and move.steps > arena.numbers.hunter_steps else throw

    def after_move(self, referee: Referee, move: Move) -> None:
        state, hunter = referee.state, move.hunter
        if move.steps > state.arena.scent_steps:
            return
        square, lie = state.square_of(hunter), state.lies.scent if hunter == state.undercover else None
        for seat, agent in state.agents.items():
            if not agent.shown:
                near = square.distance_to(agent.square) <= state.arena.far
                answer = near if lie is None else lie
                referee.announce(events.Scented(hunter, seat, square, state.arena.far, answer))
                if near and not answer:
                    referee.overlook(hunter)


class Gun(HunterCharacter):
    name, title = "gun", "the Gun"
    can_face = True

    def help(self, _arena: Arena) -> str:
        return (
            "She attacks with two dice. Quick Draw: an agent that steps into her sight is shot at with one. "
            "Sniper Shot: if it is still hidden after her move, she may face one way. Until her next turn "
            "she sees only that way, and draws with two dice."
        )

    def aim(self, _arena: Arena, _move: Move, throw: events.Throw) -> events.Throw:
        return replace(throw, dice=2) if throw.distance else throw

    def after_move(self, referee: Referee, move: Move) -> None:
        if move.action.face and not all(agent.shown for agent in referee.state.agents.values()):
            referee.announce(events.Faced(move.hunter, move.action.face))

    def react(self, state: State, crossing: Crossing) -> events.Throw | None:
        hunter, agent, marked = crossing
        if not (square := state.hunters[hunter]):
            return None
        source, dice = (SNIPER_SHOT, 2) if hunter in state.facing else (QUICK_DRAW, 1)
        distance = square.distance_to(marked)
        return events.Throw(hunter, agent, distance, source, dice if distance else 0, state.arena.wild_faces)


class Prophet(HunterCharacter):
    name, title = "prophet", "the Prophet"
    foresees_objectives = True
    ATTACK_BONUS = 2
    ROUNDS_BACK = 2

    def help(self, _arena: Arena) -> str:
        return (
            f"He adds {self.ATTACK_BONUS} to his attacks. The agent must announce a round ahead that it will "
            "complete an objective. Instead of moving, he may see where it ended its turn "
            f"{self.ROUNDS_BACK} rounds ago."
        )

    def aim(self, _arena: Arena, _move: Move, throw: events.Throw) -> events.Throw:
        bonus = events.Bonus(FORESIGHT, self.ATTACK_BONUS)
        return replace(throw, bonuses=(bonus,)) if throw.distance else throw

    def why_no_vision(self, state: State) -> str | None:
        if state.round <= self.ROUNDS_BACK:
            return f"A vision looks {self.ROUNDS_BACK} rounds back. Wait for round {self.ROUNDS_BACK + 1}."
        return None

    def divine(self, referee: Referee, hunter: str) -> None:
        state = referee.state
        then, lie = state.round - self.ROUNDS_BACK, state.lies.vision if hunter == state.undercover else None
        for seat, agent in state.agents.items():
            if agent.joined <= then:
                square = lie or agent.square_after(len(agent.routes) - self.ROUNDS_BACK)
                referee.announce(events.Divined(hunter, seat, square, then))


class Puppet(HunterCharacter):
    name, title = "puppet", "the Puppet"
    remote_control = True

    def help(self, _arena: Arena) -> str:
        return (
            "Instead of moving, he may drive the vehicle or use its sensor from anywhere, even if it is "
            "empty."
        )
