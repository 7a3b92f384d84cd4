"""Each event as a line of the log."""

from functools import singledispatch

from hushboard.engine.contract import Line
from hushboard.engine.phrases import counted, inches, listed, sentence
from hushboard.games.hunger_games import events
from hushboard.games.hunger_games.arena import DIRECTIONS
from hushboard.games.hunger_games.seats import CORNUCOPIA, owner
from hushboard.games.hunger_games.state import State
from hushboard.games.hunger_games.tables import look_up
from hushboard.games.hunger_games.words.phrases import (
    GUISES,
    described,
    measurement,
    players,
    reactions,
    short,
    vitals,
)

_ENTRANCES = {
    "deployed": "deploys on",
    "hidden": "comes out of hiding on",
    "displaced": "finds its hiding place taken, and appears on",
    "landed": "lands on",
    "dispersed": "comes down on",
}


def narrate(state: State, event: events.Event) -> Line | None:
    return _line(event, state)


@singledispatch
def _line(_event: object, _state: State) -> Line | None:
    """The private book-keeping is shown where it is used."""
    return None


@_line.register
def _ready(event: events.Ready, _state: State) -> Line:
    return Line(f"{event.seat.title()} has a list.", event.seat)


@_line.register
def _ranked(event: events.Ranked, _state: State) -> Line:
    ranks = zip(event.order, event.rolls, strict=True)
    rolls = [f"{seat.title()} {' then '.join(map(str, faces))}" for seat, faces in ranks]
    return Line(f"Initiative: {', '.join(rolls)}.", reveals=True)


@_line.register
def _marker_placed(event: events.MarkerPlaced, _state: State) -> Line:
    return Line(f"{event.seat.title()}'s marker is on {event.square}.", event.seat)


@_line.register
def _placed(event: events.Placed, state: State) -> Line:
    guise = "" if event.profile else f", as {GUISES[event.guise]}"
    text = f"{state.title(event.piece)} {_ENTRANCES[event.entrance]} {event.square}{guise}."
    if event.entrance != "deployed":
        text += f" {reactions(event.watchers)}"
    return Line(text, owner(event.piece), reveals=True)


@_line.register
def _deployed(event: events.Deployed, _state: State) -> Line:
    return Line(f"{event.seat.title()} has deployed.", event.seat)


@_line.register
def _round_began(event: events.RoundBegan, state: State) -> Line:
    before, now, coming = (state.arena.fire(event.round + step) for step in (-1, 0, 1))
    note = ": the fire advances" if now != before else ": the edges burn next" if coming != now else ""
    return Line(f"Round {event.round}{note}", heading=True)


@_line.register
def _due(event: events.Due, _state: State) -> Line:
    text = f"{event.seat.title()} must land {counted(event.units, 'airborne unit')} now."
    return Line(text, event.seat, reveals=True)


@_line.register
def _turn_began(event: events.TurnBegan, _state: State) -> Line:
    return Line(f"{event.seat.title()}'s turn.", event.seat)


@_line.register
def _moved(event: events.Moved, _state: State) -> Line:
    moves = [f"{short(piece)} to {square}" for piece, square in event.to.items()]
    return Line(f"{listed(moves)}.", owner(next(iter(event.to))))


@_line.register
def _dispersed(event: events.Dispersed, _state: State) -> Line:
    text = f"{event.seat.title()}'s landing on {event.aim} fails. The lot picks the {event.section.title}."
    return Line(text, event.seat, reveals=True)


@_line.register
def _drifted_off(event: events.DriftedOff, state: State) -> Line:
    drift = f"{inches(state.scenario.dispersion)} on a bearing of {event.direction * 360 // DIRECTIONS}°"
    fate = f"The unit drifts {drift}, off the table, and is lost."
    text = f"{event.seat.title()}'s landing on {event.aim} fails. {fate}"
    return Line(text, event.seat, reveals=True)


@_line.register
def _unmasked(event: events.Unmasked, _state: State) -> Line:
    text = f"{short(event.piece)} is revealed as {event.profile.name}: {vitals(event.profile)}."
    return Line(text, owner(event.piece), reveals=True)


@_line.register
def _masked(event: events.Masked, state: State) -> Line:
    return Line(f"{state.title(event.piece)} becomes {GUISES[event.guise]}.", owner(event.piece))


@_line.register
def _reported(event: events.Reported, state: State) -> Line:
    if event.piece == CORNUCOPIA:
        seat, deeds = None, {"wound": "is damaged", "loss": "is destroyed", "heal": "is repaired"}
    else:
        seat, deeds = (
            owner(event.piece),
            {"wound": "takes a wound", "loss": "is out", "heal": "regains a wound"},
        )
    source = "" if event.reporter == seat else f", says {event.reporter.title()}"
    return Line(f"{sentence(state.title(event.piece))} {deeds[event.harm]}{source}.", seat, reported=True)


@_line.register
def _burned(event: events.Burned, state: State) -> Line:
    fate = (
        "is out" if event.out else f"loses {counted(event.wounds, 'wound')}" if event.wounds else "is unhurt"
    )
    rolls = (
        f"{listed([str(roll) for roll in event.rolls])}, needing {state.scenario.fire_damage + 1 - event.arm}"
    )
    return Line(
        f"Fire: {state.title(event.piece)} rolls {rolls}, and {fate}.", owner(event.piece), reveals=True
    )


@_line.register
def _equipped(event: events.Equipped, state: State) -> Line:
    item = described(look_up(state.scenario.equipment, event.roll))
    return Line(f"{state.title(event.piece)} draws {event.roll}: {item}", owner(event.piece), reveals=True)


@_line.register
def _gifted(event: events.Gifted, state: State) -> Line:
    gift = described(look_up(state.scenario.gifts, event.roll))
    text = f"A gift for {state.title(event.piece)}, on a roll of {event.roll}: {gift}"
    return Line(text, owner(event.piece), reveals=True)


@_line.register
def _reminded(event: events.Reminded, _state: State) -> Line:
    return Line(f"Until {event.seat.title()}'s next turn: {event.text}", event.seat, reported=True)


@_line.register
def _lapsed(event: events.Lapsed, _state: State) -> Line:
    return Line(f"Now over: {'; '.join(event.texts)}", event.seat)


@_line.register
def _measured(event: events.Measured, state: State) -> Line:
    return Line(measurement(state.arena, event.start, event.end), event.seat)


@_line.register
def _draw_offered(event: events.DrawOffered, _state: State) -> Line:
    deed = "no longer offers" if event.withdrawn else "offers"
    return Line(f"{event.seat.title()} {deed} a draw.", event.seat, reported=True)


@_line.register
def _left(event: events.Left, _state: State) -> Line:
    deed = "concedes" if event.conceded else "has no unit left, and is out"
    return Line(f"{event.seat.title()} {deed}.", event.seat, reveals=not event.conceded)


@_line.register
def _ended(event: events.Ended, _state: State) -> Line:
    return Line(
        f"{event.winner.title()} is the last one standing." if event.winner else "It is a draw.", event.winner
    )


@_line.register
def _held_back(event: events.HeldBack, state: State) -> Line:
    where = f"hides on {event.square}" if event.square else "is airborne"
    return Line(f"In secret, {state.own(event.seat).army[event.line - 1].name} {where}.", event.seat)


@_line.register
def _said(event: events.Said, _state: State) -> Line:
    return Line(f"{event.seat.title()} to {players(event.to)}, in private: {event.text}", event.seat)
