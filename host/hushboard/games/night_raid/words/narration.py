"""The log. Each reader gets lines only for the events that he was told."""

from collections.abc import Sequence
from functools import singledispatch

from hushboard.engine.contract import Line
from hushboard.engine.phrases import counted, listed, sentence
from hushboard.games.night_raid import events
from hushboard.games.night_raid.seats import ATTACKER, DEFENDER, is_marker, number_of, side_of
from hushboard.games.night_raid.spotting import goals
from hushboard.games.night_raid.state import State
from hushboard.games.night_raid.words.phrases import REASONS, markers

_CAUSES: dict[events.Cause, str] = {
    "spotted": "is spotted",
    "light": "is caught in the light",
    "goal": "reaches the goal",
    "choice": "is turned over",
}


def narrate(state: State, event: events.Event) -> Line | None:
    return _line(event, state)


@singledispatch
def _line(_event: object, _state: State) -> Line | None:
    return None


@_line.register
def _mustered(event: events.Mustered, _state: State) -> Line:
    names = listed([figure.name for figure in event.roster])
    return Line(f"The {event.side} brings his own roster: {names}.", event.side)


@_line.register
def _deployed(event: events.Deployed, state: State) -> Line:
    pieces = list(event.places)
    what = markers(pieces) if is_marker(pieces[0]) else listed([state.title(piece) for piece in pieces])
    return Line(f"The {event.side} sets up {what}.", event.side)


@_line.register
def _all_hidden(_event: events.AllHidden, _state: State) -> Line:
    return Line("The attacker puts his figures under markers.", ATTACKER)


@_line.register
def _turn_began(event: events.TurnBegan, _state: State) -> Line:
    return Line(f"Turn {event.turn}", heading=True)


@_line.register
def _passed(event: events.Passed, _state: State) -> Line:
    return Line(f"The {event.side} passes.", event.side)


@_line.register
def _markers_moved(event: events.MarkersMoved, _state: State) -> Line:
    moves = [f"{number_of(marker)} to {route[-1]}" for marker, route in event.routes.items()]
    return Line(f"The attacker moves marker {listed(moves)}.", ATTACKER)


@_line.register
def _activated(event: events.Activated, state: State) -> Line:
    deed = f"moves to {event.route[-1]}" if event.route else "acts where it stands"
    return Line(f"{state.title(event.figure)} {deed}.", side_of(event.figure))


@_line.register
def _searched(event: events.Searched, state: State) -> Line:
    outcomes = (("spots", event.found), ("fails to spot", event.missed))
    deeds = [f"{verb} {markers(names)}" for verb, names in outcomes if names]
    return Line(f"{state.title(event.figure)} {', but '.join(deeds)}.", DEFENDER, reveals=True)


@_line.register
def _removed(event: events.Removed, state: State) -> Line:
    what = f"it is {state.title(event.figure)}!" if event.figure else "it was a decoy."
    text = f"{sentence(state.title(event.marker))} {_CAUSES[event.cause]} on {event.square}: {what}"
    return Line(text, ATTACKER, reveals=True)


@_line.register
def _arrived(event: events.Arrived, state: State) -> Line:
    return Line(f"{state.title(event.figure)} is through, and leaves the table.", ATTACKER)


@_line.register
def _tried_hiding(event: events.TriedHiding, state: State) -> Line | None:
    if not event.dice:
        return None
    outcome = "enough" if event.success else f"short of {state.scenario.hide_target}"
    text = f"{state.title(event.figure)} tries to hide, and rolls {_roll(state, event.dice)}: {outcome}."
    return Line(text, ATTACKER, reveals=True)


@_line.register
def _hid_again(event: events.HidAgain, state: State) -> Line:
    where = " or ".join(f"{state.title(marker)} on {square}" for marker, square in event.places.items())
    return Line(f"{state.title(event.figure)} hides again, under {where}.", ATTACKER)


@_line.register
def _reported(event: events.Reported, state: State) -> Line:
    most = state.figures[event.figure].wounds
    what = "is out" if event.harm == "loss" else f"is wounded ({event.damage} of {most})"
    return Line(
        f"{state.title(event.figure)} {what}, says the {event.reporter}.", event.reporter, reported=True
    )


@_line.register
def _ended(event: events.Ended, _state: State) -> Line:
    return Line(REASONS[event.ending])


@_line.register
def _concealed(event: events.Concealed, state: State) -> Line:
    pairs = [f"{state.title(figure)} under {number_of(marker)}" for figure, marker in event.under.items()]
    return Line(f"Hidden: {listed(pairs)}.", ATTACKER)


@_line.register
def _contested(event: events.Contested, state: State) -> Line:
    fate = f", for {event.fate} Fate" if event.fate else ""
    rolls = f"{_roll(state, event.marker_dice)}{fate}, against {_roll(state, event.spotter_dice)}"
    return Line(f"In secret, {state.title(event.marker)} rolls {rolls}.", ATTACKER)


def _roll(state: State, faces: Sequence[int]) -> str:
    return f"{' '.join(map(str, faces))} ({counted(goals(state.scenario, faces), 'goal')})"
