// Each piece and marker, drawn around the centre of a square. Shapes differ, so colour is never the only clue.

import { svg } from "/static/dom.js";

const UNNAMED = "#aeb9cd";

export const hunter = (name, colour) =>
  svg(
    "g",
    { class: "hunter" },
    svg("circle", { r: 0.37, fill: colour ?? UNNAMED }),
    name
      ? svg("text", {}, name[0].toUpperCase())
      : svg("path", { d: "M0-.22a.1.1 0 1 0 .001 0zM-.17.2q0-.2.17-.2t.17.2z" }),
  );

export function vehicle(passengers = []) {
  const seat = (colour, index) =>
    svg("circle", { cx: (index - (passengers.length - 1) / 2) * 0.21, r: 0.095, fill: colour });
  return svg(
    "g",
    { class: "vehicle" },
    svg("path", { class: "wheels", d: "M-.33-.35h.2v.7h-.2zM.13-.35h.2v.7h-.2z" }),
    svg("rect", { class: "body", x: -0.44, y: -0.27, width: 0.88, height: 0.54, rx: 0.16 }),
    svg("rect", { x: -0.33, y: -0.15, width: 0.66, height: 0.3, rx: 0.12 }),
    passengers.map(seat),
  );
}

export const figure = (name, colour) => (name === "vehicle" ? vehicle() : hunter(name, colour));

const DIAMOND = "M0-.45.45 0 0 .45-.45 0z";

export const agent = () =>
  svg(
    "g",
    { class: "agent" },
    svg("path", { class: "body", d: DIAMOND }),
    svg("path", { d: "M-.21-.06-.03 0-.06.07-.19.04zM.21-.06.03 0 .06.07.19.04z" }),
  );

export const lastSeen = () =>
  svg("g", { class: "last-seen" }, svg("path", { d: DIAMOND, transform: "scale(.9)" }), svg("text", {}, "?"));

export const objective = (done) =>
  svg(
    "g",
    { class: done ? "objective done" : "objective" },
    svg("path", { class: "body", d: "M0-.42.36-.21v.42L0 .42l-.36-.21v-.42z" }),
    svg("path", { class: "sign", d: done ? "M-.16 0l.11.12.21-.24" : "M0-.19v.2m0 .16v.01" }),
  );

export const exit = () =>
  svg(
    "g",
    { class: "exit" },
    svg("rect", { x: -0.36, y: -0.36, width: 0.72, height: 0.72, rx: 0.14 }),
    svg("path", { d: "M-.04-.19h-.14v.38h.14M-.04 0h.25m-.1-.11L.22 0 .11.11" }),
  );

export const eye = () =>
  svg("g", { class: "eye" }, svg("path", { d: "M-.3 0Q0-.34.3 0 0 .34-.3 0z" }), svg("circle", { r: 0.09 }));
