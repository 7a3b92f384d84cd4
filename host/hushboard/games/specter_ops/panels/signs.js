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

/** From the side, with a head at the window for each passenger's colour. */
export function vehicle(passengers = []) {
  const head = (colour, index) =>
    svg("circle", { cx: -0.23 + index * 0.165, cy: -0.1, r: 0.078, fill: colour });
  return svg(
    "g",
    { class: "vehicle" },
    svg("path", { class: "body", d: "M-.43.22v-.46l.06-.06h.55l.14.26.11.04v.22z" }),
    svg("path", { d: "M-.33 0v-.2h.46l.1.2z" }),
    [-0.22, 0.23].map((cx) => svg("circle", { class: "wheel", cx, cy: 0.24, r: 0.085 })),
    passengers.map(head),
  );
}

export function figure(name, colour, { view, seats }) {
  if (name !== "vehicle") return hunter(name, colour);
  return vehicle(seats.filter((seat) => view.hunters[seat.name]?.inside).map((seat) => seat.colour));
}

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

export const noMotion = (r) => svg("circle", { class: "no-motion", r });

/** A square that can be moved to. */
export const target = () => svg("circle", { class: "target", r: 0.14 });
