// A view on the map.

import { svg } from "/static/dom.js";
import { line, on, tiles } from "/static/map.js";
import * as signs from "./signs.js";

/** `lit`: the board's lights already show sight and the sensor. `pieces`: no magnets stand in for them. */
export function draw(map, view, { seats, lit, pieces }) {
  const colourOf = (name) => seats.find((seat) => seat.name === name).colour;
  const hunters = Object.entries(view.hunters);
  map.draw(
    "shade",
    !lit && !view.ending && [tiles(view.sensed, { class: "sensed" }, 0), sightlines(hunters, colourOf)],
  );
  map.draw(
    "marks",
    view.agent && trail(view),
    view.sensor && !view.sensor.bearing && on(view.sensor.square, {}, signs.noMotion(0.72)),
    view.map.exits.map((square) => on(square, {}, signs.exit())),
    view.objectives.map(({ square, done }) => on(square, {}, signs.objective(done))),
    view.last_seen && !view.ending && on(view.last_seen.square, {}, signs.lastSeen()),
  );
  const onFoot = ([name, { square, inside }]) =>
    !inside && on(square, {}, signs.hunter(name, colourOf(name)));
  const agent = view.agent?.square ?? view.shown;
  map.draw(
    "pieces",
    pieces && [
      on(view.vehicle.square, {}, signs.figure("vehicle", null, { view, seats })),
      hunters.map(onFoot),
    ],
  );
  // Sharing a square, the agent peeps out from the corner, or the other piece would hide it.
  const crowded = [view.vehicle, ...Object.values(view.hunters)].some(({ square }) => square === agent);
  const sign = svg("g", { transform: crowded && "translate(.27 -.27) scale(.72)" }, signs.agent());
  map.draw("top", agent && on(agent, { "data-agent": true }, sign));
  map.setBeacons([
    ...goals(view),
    ...hunters.map(([name, { square }]) => [square, signs.hunter(name, colourOf(name))]),
    ...(agent ? [[agent, signs.agent()]] : []),
  ]);
}

/** Where the agent has to go next. */
function goals({ objectives, limits, map }) {
  const open = objectives.filter(({ done }) => !done);
  if (objectives.length - open.length >= limits.objectives_needed) {
    return map.exits.map((square) => [square, signs.exit()]);
  }
  return open.map(({ square }) => [square, signs.objective(false)]);
}

/** In each hunter's colour, and white where they overlap, as on the board. */
function sightlines(hunters, colourOf) {
  const colours = new Map();
  for (const [name, { sight }] of hunters) {
    for (const square of sight) colours.set(square, colours.has(square) ? "#dfe8ff" : colourOf(name));
  }
  const squaresIn = (colour) => [...colours.keys()].filter((square) => colours.get(square) === colour);
  return [...new Set(colours.values())].map((fill) => tiles(squaresIn(fill), { class: "sightline", fill }));
}

/** While the game is on, only the last moves, so that a long route does not bury the map. */
function trail({ map, agent, ending }) {
  const squares = [map.start, ...agent.routes.flat()];
  const recent = agent.routes.slice(-3).flat().length + 1;
  return line(ending ? squares : squares.slice(-recent), { class: ending ? "trail whole" : "trail" });
}
