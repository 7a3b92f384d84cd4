"""The sums that the rules, the pages and the bots all do. Each needs only public state."""

from hushboard.games.x_files.actions import Play
from hushboard.games.x_files.deck.cards import AgentCard, Effect
from hushboard.games.x_files.seats import SYNDICATE
from hushboard.games.x_files.state import HAND, POSTER_PIECES, State

INCOME = 3
PEEK_COST = 1
REPLACE_COST = 1
KRYCEKS_PROGRESS = 2


def cost(state: State, seat: str, card: str) -> int:
    if seat == SYNDICATE:
        return max(0, state.deck.syndicate_cards[card].cost - state.bonus("syndicate", "discount"))
    skill = state.deck.agent_cards[card].skill
    skills = state.deck.skills[state.agents[seat].character or ""]
    printed = 0 if skill in skills.strong else 2 if skill == skills.weak else 1
    return max(0, printed - state.bonus("agents", "discount"))


def income(state: State, seat: str) -> int:
    if seat == SYNDICATE:
        return state.deck.syndicate_influence[len(state.agents) - 1] + state.bonus("syndicate", "influence")
    return INCOME + state.bonus("agents", "influence")


def syndicates_hand(state: State) -> int:
    return HAND + state.bonus("syndicate", "cards")


def progress(state: State, seat: str, card: AgentCard, wounding: bool = False) -> int:
    """What an investigate card puts on a case. Wounds count as they stand before it is played."""
    effect = card.effect("investigate")
    if effect is None:
        return 0
    allies = state.bonus("agents", "progress") - state.bonus("syndicate", "progress")
    return max(0, effect.amount + allies - state.agents[seat].wounds) + KRYCEKS_PROGRESS * wounding


def destination(state: State, seat: str, play: Play) -> str:
    """Where the agent is once the card has moved him, which it does first."""
    move = state.deck.agent_cards[play.card].effect("move")
    return (move and (move.what or play.region)) or state.agents[seat].region


def aimed_at(state: State, effect: Effect) -> list[str]:
    return {"agent": [state.turn.seat], "team": list(state.agents), "syndicate": [SYNDICATE]}[effect.who]


def affordable_pieces(state: State) -> int:
    return min(state.pool // state.piece_price, POSTER_PIECES - state.poster)
