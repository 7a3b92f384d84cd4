"""Parts of sentences that both the log and the previews need."""

from hushboard.games.specter_ops import characters, events
from hushboard.games.specter_ops.characters.hunters import ABILITY_TITLES
from hushboard.games.specter_ops.equipment import CARDS
from hushboard.games.specter_ops.seats import AGENT, SEATS
from hushboard.games.specter_ops.state import State


def agent_name(seat: str) -> str:
    return "the agent" if seat == AGENT else f"Agent {SEATS[seat].title}"


def hunter_name(state: State, hunter: str) -> str:
    """With his character, for a line that it explains."""
    character = characters.of_hunter(state, hunter).title
    return f"{SEATS[hunter].title} ({character})" if character else SEATS[hunter].title


def source_title(source: str) -> str:
    """Of the ability, card or character that a throw, a bonus or a stun comes from."""
    return ABILITY_TITLES.get(source) or (CARDS.get(source) or characters.AGENTS[source]).title


def movement(event: events.Walked | events.Drove) -> str:
    title = SEATS[event.hunter].title
    if isinstance(event, events.Walked):
        if event.got_in:
            return f"{title} gets into the vehicle"
        return f"{title} {'stays on' if event.to is event.origin else 'moves to'} {event.to}"
    if event.from_afar:
        return f"{title} sends the vehicle to {event.to}"
    doings = [f"drives to {event.to}"] if event.steps else []
    if event.got_out:
        doings.append(f"gets out on {event.got_out}")
    return f"{title} {' and '.join(doings) or 'stays in the vehicle'}"


def dice(count: int) -> str:
    return "a die" if count == 1 else "two dice"
