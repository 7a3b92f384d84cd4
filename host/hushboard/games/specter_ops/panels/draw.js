// A view on the map.

import { line, on, tiles } from "/static/map.js";
import { nameOf, placeOf } from "/static/squares.js";
import * as signs from "./signs.js";

/** `lit`: the board's lights already show sight and the sensor. `pieces`: no magnets stand in for them. */
export function draw(map, view, { seats, lit, pieces }) {
  const colourOf = (name) => seats.find((seat) => seat.name === name).colour;
  const hunters = Object.entries(view.hunters);
  const sightline = ([name, { sight }]) => tiles(sight, { class: "sightline", fill: colourOf(name) });
  map.draw("shade", !lit && !view.ending && [sensed(map, view.sensor), hunters.map(sightline)]);
  map.draw(
    "marks",
    view.agent && trail(view),
    view.map.exits.map((square) => on(square, {}, signs.exit())),
    view.objectives.map(({ square, done }) => on(square, {}, signs.objective(done))),
    view.last_seen && !view.ending && on(view.last_seen.square, {}, signs.lastSeen()),
  );
  const inside = hunters.filter(([, hunter]) => hunter.inside).map(([name]) => colourOf(name));
  const onFoot = ([name, { square, inside }]) =>
    !inside && on(square, {}, signs.hunter(name, colourOf(name)));
  const agent = view.agent?.square ?? view.shown;
  map.draw(
    "pieces",
    agent && on(agent, { "data-agent": true }, signs.agent()),
    pieces && [on(view.vehicle.square, {}, signs.vehicle(inside)), hunters.map(onFoot)],
  );
}

/** While the game is on, only the last moves, so that a long route does not bury the map. */
function trail({ map, agent, ending }) {
  const squares = [map.start, ...agent.routes.flat()];
  const recent = agent.routes.slice(-3).flat().length + 1;
  return line(ending ? squares : squares.slice(-recent), { class: ending ? "trail whole" : "trail" });
}

function sensed(map, sensor) {
  if (!sensor?.bearing) return null;
  const from = placeOf(sensor.square);
  const sign = (less, more) => sensor.bearing.includes(more) - sensor.bearing.includes(less);
  const along = (count, origin, direction) =>
    [...Array(count).keys()].filter((index) => Math.sign(index - origin) === direction);
  const squares = along(map.height, from.row, sign("north", "south")).flatMap((row) =>
    along(map.width, from.column, sign("west", "east")).map((column) => nameOf(column, row)),
  );
  return tiles(squares, { class: "sensed" }, 0);
}
