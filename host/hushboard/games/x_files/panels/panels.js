// The X-Files on a screen. The shared pages call what this exports.

import { capitalised } from "/static/dom.js";
import { styles } from "/static/widgets.js";
import { agentControls } from "./agent.js";
import { syndicateControls } from "./syndicate.js";
import { playerAt } from "./words.js";

export { draw, figure } from "./draw.js";
export { coach, handbook, legend } from "./help.js";
export { stage } from "./stage.js";
export { status } from "./status.js";
export { idle } from "./talk.js";

styles(import.meta.url, "cards.css", "board.css");

export function controls(turn) {
  // Out of turn there is only table talk, which is among the asides.
  if (!turn.view.waiting_for.includes(turn.seat.name)) return null;
  const tap = (turn.seat.name === "syndicate" ? syndicateControls : agentControls)(turn);
  // On a phone the cases come first, and a new question would be missed below them.
  if (!turn.draft.scrolled)
    requestAnimationFrame(() => turn.box.firstChild?.scrollIntoView({ block: "start" }));
  turn.draft.scrolled = true;
  return tap ?? (() => {});
}

// All else is cards, or a choice that reads better on a screen.
export const task = (view) => (view.step === "move" ? "move" : view.step === "choose" ? "choose" : "play");

export function headline(view) {
  if (view.winner) return view.winner === "agents" ? "The truth is out" : "The files are closed";
  return `${capitalised(playerAt(view, view.waiting_for[0]).name)} to ${view.task}`;
}

export const sensor = () => null;

export const seatNote = (view, seat) => view.agents[seat]?.character && view.agents[seat].name;
