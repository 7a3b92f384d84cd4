"""Short games that go out of their way to save every kind of entry and event."""

from functools import partial
from random import Random
from typing import get_args

from hushboard import IllegalAction
from hushboard.engine.codec import to_json
from hushboard.engine.dice import new_key
from hushboard.engine.match import Match, Undo

MOST_STEPS = 110
TRIED = 14
UNDO_KINDS = {"undo", "undo, with steps made again"}


def all_kinds(rules):
    return {event.__struct_config__.tag for event in get_args(rules.events)} | UNDO_KINDS


def kinds_in(entries):
    kinds = set()
    for entry in entries:
        if isinstance(entry, Undo):
            kinds |= UNDO_KINDS if entry.again else {"undo"}
        else:
            kinds |= {told.event.__struct_config__.tag for told in entry.told}
    return kinds


def tour(rules, setup, seed, wanted, to_the_end):
    """The entries. Unless it goes `to_the_end`, it stops after the last that brought a wanted kind."""
    rng, match = Random(seed), Match.dealt(rules, setup, new_key(seed))
    entries, useful = list(match.steps), 1
    match.save = entries.append
    wanted = wanted - kinds_in(entries)
    while not match.result and len(entries) < MOST_STEPS * (1 + to_the_end):
        moves = _moves(match, rng)
        novel = (move for move in moves[1:] if _brings(match, move, wanted, to_the_end))
        before = len(entries)
        next(novel, moves[0])(match)
        if wanted & (kinds := kinds_in(entries[before:])) and not match.result:
            wanted, useful = wanted - kinds, len(entries)
    return (entries if match.result else []) if to_the_end else entries[:useful]


def _brings(match, move, wanted, may_end):
    trial, made = match.trial(), []
    trial.save = made.append
    try:
        move(trial)
    except IllegalAction:
        return False
    # The ending is wanted last of all.
    return kinds_in(made) & wanted and (not trial.result or (may_end and len(match.steps) > 40))


def _moves(match, rng):
    """The first is legal, and is played if no other brings anything new."""
    seat = rng.choice(match.waiting_for)
    by_type = {}
    for action in to_json(match.choices(seat)):
        by_type.setdefault(action["type"], []).append(action)
    first = rng.choice(rng.choice(list(by_type.values())))
    offered = [(seat, action) for seat in match.seats for action in to_json(match.choices(seat))]
    unoffered = [(seat, each) for each in _not_offered(match, seat, first)]
    singles = [(seat, first), *rng.sample(offered, min(TRIED, len(offered))), *unoffered]
    moves = [partial(_play, [each], None) for each in singles]
    *voters, suspect = list(match.seats)[1:]
    moves.append(partial(_play, [(voter, {"type": "vote", "bar": suspect}) for voter in voters], None))
    public = [keep for keep, step in enumerate(match.steps) if keep > 5 and match.bears_on(step, None)]
    for keep in public[-1:]:
        moves += [partial(_play, actions, keep) for actions in ([], *([each] for each in unoffered))]
    return moves


def _play(actions, undo_to, match):
    for seat, action in actions:
        match.play(seat, match.parse(action))
    if undo_to:
        match.undo(undo_to)


def _not_offered(match, seat, offered):
    """What `choices` leaves to people. Most are illegal at most times, and in other games."""
    others = [other for other in match.seats if other != seat]
    return [
        offered | {"orders": {"ambush": False}},
        offered | {"lies": {"still": True, "scent": False}},
        {"type": "report", "figure": "d1", "harm": "wound"},
        {"type": "declare"},
        {"type": "muster", "figures": [{"name": "Zoë", "fate": 2, "wounds": 2}, {"name": "Boy"}]},
        {"type": "order", "figure": "a1", "fate": 1},
        {"type": "note-fate", "figure": "a1", "left": 1},
        {"type": "say", "to": others[:1], "text": "Trêve? <b>"},
        {"type": "measure", "start": "A1", "end": "D4"},
        {"type": "remind", "text": "Smoke by the wall"},
        {"type": "count", "counter": "tokens", "left": 1},
        {"type": "offer-draw"},
        *[{"type": "concede"}] * (len(match.steps) > 40),
    ]
