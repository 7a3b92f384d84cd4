// The race: the poster against the Syndicate's track, and what each player has.

import { h, svg } from "/static/dom.js";
import { dot, seatNamed } from "/static/parts.js";
import { capitalised } from "/static/words.js";

const PIECE = [30, 36];

/** A night sky over a field, with something in it. Pieces yet to be bought cover it. */
function poster({ pieces, of }) {
  const [width, height] = PIECE;
  const cover = (_, place) =>
    svg("rect", {
      class: place < pieces ? "bought" : "missing",
      x: (place % 3) * width,
      y: Math.floor(place / 3) * height,
      width,
      height,
    });
  const stars = [
    [9, 12],
    [24, 30],
    [70, 9],
    [82, 42],
    [12, 56],
    [58, 16],
    [76, 66],
  ];
  return svg(
    "svg",
    { class: "xf-poster", viewBox: `0 0 ${3 * width} ${3 * height}`, "aria-hidden": "true" },
    svg("rect", { width: 90, height: 108, fill: "#123a52" }),
    stars.map(([cx, cy]) => svg("circle", { cx, cy, r: 1.1, fill: "#dff" })),
    svg("path", { d: "M0 88q22-12 45-4t45-6v30H0z", fill: "#0b5c4d" }),
    svg("path", { d: "M39 36h12l17 62H22z", fill: "#b8fff0", opacity: 0.5 }),
    svg("path", { d: "M45 16 68 38H22z", fill: "#06121c", stroke: "#5fe3cf" }),
    [
      [45, 23],
      [31, 34],
      [59, 34],
    ].map(([cx, cy]) => svg("circle", { cx, cy, r: 2, fill: "#fff6b0" })),
    svg("path", { d: "M42 97v-13h6v13h-2v-6h-2v6zM45 77a3 3 0 1 0 .1 0z", fill: "#06121c" }),
    Array.from({ length: of }, cover),
  );
}

const track = ({ concealed, of }) =>
  h(
    "div",
    { class: "xf-track", "aria-hidden": "true" },
    Array.from({ length: of }, (_, place) => h("i", { class: place < concealed && "full" })),
  );

const score = (picture, title, value, of, note) =>
  h(
    "div",
    { class: "xf-score" },
    picture,
    h("p", {}, h("span", {}, title), h("b", {}, `${Math.min(value, of)} of ${of}`), h("small", {}, note)),
  );

function players(view, seats) {
  const row = ([seat, { name, influence, wounds, cards }]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, dot(seatNamed(seats, seat)), capitalised(name.replace(/^the /, ""))),
      h("td", {}, String(influence)),
      h("td", { class: wounds > 0 && "xf-hurt" }, String(wounds ?? "")),
      h("td", {}, String(cards)),
    );
  const heading = (text) => h("th", { scope: "col" }, text);
  return h(
    "table",
    { class: "xf-players" },
    h("tr", {}, [view.round ? `Round ${view.round}` : "Set-up", "Influence", "Wounds", "Cards"].map(heading)),
    [...Object.entries(view.agents), ["syndicate", view.syndicate]].map(row),
  );
}

export function status(view, seats) {
  const { evidence } = view;
  const open = view.cases.filter(({ solved }) => !solved).length;
  return h(
    "div",
    { class: "xf-status" },
    h(
      "div",
      { class: "xf-race" },
      score(
        poster(view.poster),
        "Poster",
        view.poster.pieces,
        view.poster.of,
        `${evidence.pool} evidence held, ${view.poster.price} a piece`,
      ),
      score(
        track(evidence),
        "Concealed",
        evidence.concealed,
        evidence.of,
        !view.winner && `${open} more to come, unless solved`,
      ),
    ),
    players(view, seats),
  );
}
