// A view on the map.

import { line, on, tiles } from "/static/map.js";
import { nameOf, placeOf } from "/static/squares.js";
import * as signs from "./signs.js";

/** `lit`: the board's lights already show sight and the sensor. `pieces`: no magnets stand in for them. */
export function draw(map, view, { seats, lit, pieces }) {
  const colourOf = (name) => seats.find((seat) => seat.name === name).colour;
  const hunters = Object.entries(view.hunters);
  map.draw("shade", !lit && !view.ending && [sensed(map, view), sightlines(hunters, colourOf)]);
  map.draw(
    "marks",
    view.agent && trail(view),
    view.map.exits.map((square) => on(square, {}, signs.exit())),
    view.objectives.map(({ square, done }) => on(square, {}, signs.objective(done))),
    view.last_seen && !view.ending && on(view.last_seen.square, {}, signs.lastSeen()),
  );
  const onFoot = ([name, { square, inside }]) =>
    !inside && on(square, {}, signs.hunter(name, colourOf(name)));
  const agent = view.agent?.square ?? view.shown;
  map.draw(
    "pieces",
    agent && on(agent, { "data-agent": true }, signs.agent()),
    pieces && [
      on(view.vehicle.square, {}, signs.figure("vehicle", null, { view, seats })),
      hunters.map(onFoot),
    ],
  );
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

function sensed(map, { sensor, map: { rows } }) {
  if (!sensor?.bearing) return null;
  const from = placeOf(sensor.square);
  const sign = (less, more) => sensor.bearing.includes(more) - sensor.bearing.includes(less);
  const along = (count, origin, direction) =>
    [...Array(count).keys()].filter((index) => Math.sign(index - origin) === direction);
  const squares = along(map.height, from.row, sign("north", "south")).flatMap((row) =>
    along(map.width, from.column, sign("west", "east"))
      .filter((column) => ".=".includes(rows[row][column]))
      .map((column) => nameOf(column, row)),
  );
  return tiles(squares, { class: "sensed" }, 0);
}
