// The pieces and the ground, as shapes. A piece bears its player's initial, so none depends on its colour.

import { svg } from "/static/dom.js";
import { on, tiles } from "/static/map.js";
import { centreOf } from "/static/squares.js";

export const troops = (view, seat) => Object.entries(view.units).filter(([, unit]) => unit.seat === seat);

export const pieceOn = (view, square) =>
  Object.keys(view.units).find((piece) => view.units[piece].square === square);

const SHAPES = {
  model: () => svg("circle", { r: 0.46 }),
  marker: () => svg("path", { d: "M0-.56.56 0 0 .56-.56 0z" }),
  flag: () => svg("rect", { x: -0.4, y: -0.4, width: 0.8, height: 0.8, rx: 0.08 }),
};

// Browsers round the metrics of a font that is less than a pixel high, so the text is scaled down instead.
export const token = (shape, colour, label, look = "") =>
  svg(
    "g",
    { class: `hg-piece hg-${shape} ${look}`, "--colour": colour },
    SHAPES[shape](),
    svg("text", { transform: "scale(.01)" }, label),
  );

export function sign({ guise, label, damage }, colour, look) {
  const wound = (_, at) => svg("circle", { class: "hg-wound", cx: at * 0.22 - 0.32, cy: 0.4, r: 0.11 });
  const shape = guise === "model" ? "model" : "marker";
  return svg("g", {}, token(shape, colour, label, look), Array.from({ length: Math.min(damage, 4) }, wound));
}

export function figure(piece, colour, { view, label }) {
  if (view.units[piece]) return sign(view.units[piece], colour);
  return token(piece?.endsWith("-marker") ? "flag" : "model", colour ?? "#8b97ad", label ?? "");
}

export const horn = () =>
  svg("path", { class: "hg-horn", d: "M.34-.3C.1-.02-.2.08-.42-.12-.4.26 0 .42.36.26.48.1.46-.14.34-.3z" });

function cornucopia({ squares, structure }) {
  const [x, y] = centreOf(squares[0]).map((value) => value + 0.5);
  const look = structure ? "" : "hg-ruin";
  return svg(
    "g",
    { class: look },
    tiles(squares, { class: "hg-plinth" }),
    svg("g", { transform: `translate(${x} ${y}) scale(1.4)` }, horn()),
  );
}

export function draw(map, view, { seats, lit, pieces }) {
  const colour = (name) => seats.find((seat) => seat.name === name).colour;
  const room = (squares) => tiles(squares, { class: "hg-room", "--colour": colour(view.waiting_for[0]) });
  map.draw(
    "shade",
    !lit && [
      tiles(view.fire, { class: "hg-fire" }, 0),
      tiles(view.burns_next, { class: "hg-warning" }, 0.3),
      view.room.map(room),
    ],
  );
  map.draw("marks", cornucopia(view.cornucopia));
  const marker = ([seat, square]) => on(square, {}, token("flag", colour(seat), seat[0].toUpperCase()));
  const unit = (each) => on(each.square, {}, sign(each, colour(each.seat)));
  map.draw(
    "pieces",
    pieces && [Object.entries(view.markers).map(marker), Object.values(view.units).map(unit)],
  );
  const hidden = (view.army ?? []).filter((line) => line.hidden_on);
  map.draw(
    "top",
    hidden.map((line) =>
      on(line.hidden_on, { "data-hidden": line.line }, token("marker", "#e4eaf5", "?", "planned")),
    ),
  );
}
