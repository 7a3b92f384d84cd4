"""Night raid: a referee for a miniatures scenario in which the attacker's figures hide among decoys."""

from pathlib import Path

from hushboard.engine.contract import Rules
from hushboard.games.night_raid import actions, choices, events, markings, rules, scenario, scene, state, view
from hushboard.games.night_raid.checks import check
from hushboard.games.night_raid.gestures import HANDS
from hushboard.games.night_raid.recording import apply
from hushboard.games.night_raid.scenario_check import check_map
from hushboard.games.night_raid.seats import SIDES
from hushboard.games.night_raid.words.narration import narrate
from hushboard.games.night_raid.words.previews import preview

_HERE = Path(__file__).parent

NIGHT_RAID: Rules[state.State, events.Event, actions.Action] = Rules(
    name=scenario.NAME,
    title="Night raid",
    blurb="Raiders creep in among decoys while sentries peer into the dark. For your own miniatures.",
    players=range(2, 3),
    sides=SIDES,
    version=1,
    events=events.Event,
    actions=actions.Action,
    maps=_HERE / "data",
    map_table=scenario.Scenario,
    start=state.start,
    seats=state.seats,
    apply=apply,
    check=check,
    resolve=rules.resolve,
    choices=choices.choices,
    view=view.view,
    waiting_for=state.waiting_for,
    scene=scene.scene,
    result=rules.result,
    narrate=narrate,
    preview=preview,
    check_map=check_map,
    markings=markings.markings,
    inches=markings.inches,
    hands=HANDS,
    panels=_HERE / "panels",
)
