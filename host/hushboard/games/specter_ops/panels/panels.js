// Specter Ops on a screen. The shared pages call what this exports.

import { h } from "/static/dom.js";
import { agentControls } from "./agent.js";
import { hunterControls } from "./hunter.js";

export { draw } from "./draw.js";
export { coach, legend, status } from "./help.js";
export { figure } from "./signs.js";

document.head.append(h("link", { rel: "stylesheet", href: new URL("panels.css", import.meta.url) }));

export const controls = (turn) => (turn.seat.name === "agent" ? agentControls(turn) : hunterControls(turn));

export const holds = (piece) => piece === "vehicle";

export const focus = (view, seat) => (seat === "agent" ? view.agent : view.hunters[seat]).square;
