// The page of a game that has no panels of its own. A game's panels.js may replace any of these.

import { svg } from "./dom.js";
import { on } from "./map.js";
import { facts, namedSquares } from "./plain/words.js";
import { placeOf } from "./squares.js";
import { styles } from "./widgets.js";

/** Lets a seat make its move, in `box`. Returns what to do when a square is tapped, or null if it has none. */
export { controls } from "./plain/controls.js";

const LONGEST_LABEL = 8;

styles(import.meta.url, "plain/plain.css");

/** The counts that matter, from a view. */
export const status = (view) => facts(view);

/** Draws a view into the map's layers `shade`, `marks`, `pieces` and `top`. */
export function draw(map, view) {
  const isOnMap = ([square]) => placeOf(square).column < map.width && placeOf(square).row < map.height;
  const mark = ([square, words]) => {
    const label = words.slice(0, LONGEST_LABEL);
    const text = svg("text", { "font-size": Math.min(0.45, 1.15 / (label.length || 1)) }, label);
    return on(square, { class: "plain-mark" }, svg("circle", { r: 0.4 }), text);
  };
  map.draw("marks", [...new Map(namedSquares(view).filter(isOnMap))].map(mark));
}

/** A piece, around the centre of a square. Its name is null when the board cannot tell. */
export const figure = (_name, colour, { label } = {}) =>
  svg(
    "g",
    { class: "plain-figure" },
    svg("circle", { r: 0.34, fill: colour ?? "#8b97ad" }),
    label && svg("text", {}, label),
  );

/** Whether another piece that is dropped on this one goes into it. */
export const holds = () => false;

/** Tips for someone's first game. */
export const coach = () => [];

/** What the signs on the map mean. */
export const legend = () => null;

/** A button that opens the game's help. */
export const handbook = () => null;

/** What the game waits for: "move", or another verb for something that only a screen can do well. */
export const task = () => "move";

/** Buttons for what a seat may see or do besides its move. It gets what `controls` does, less box and map. */
export const asides = () => null;

/** The square that a seat's phone should look at. */
export const focus = () => null;
