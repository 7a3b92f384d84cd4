// A map that can be zoomed, tapped, and worked with the arrow keys. Others draw into its layers.

import { Camera } from "./camera.js";
import { button, fill, h, svg } from "./dom.js";
import { centreOf, columnName, nameOf, placeOf } from "./squares.js";
import { drawTerrain } from "./terrain.js";

const LAYERS = ["lights", "shade", "targets", "marks", "pieces", "plan", "magnets"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LABEL_PX = 11;

/** Shapes drawn around the centre of a square. */
export const on = (square, attributes, ...shapes) =>
  svg("g", { transform: `translate(${centreOf(square)})`, "data-square": square, ...attributes }, shapes);

/** One path that covers these squares, each a little short of its edges. */
export function tiles(squares, attributes, inset = 0.04) {
  const side = 1 - 2 * inset;
  const tile = ({ column, row }) => `M${column + inset} ${row + inset}h${side}v${side}h${-side}z`;
  return svg("path", { d: squares.map(placeOf).map(tile).join(""), ...attributes });
}

export const line = (squares, attributes) =>
  svg("polyline", { points: squares.map(centreOf).join(" "), ...attributes });

export class MapView {
  onTap = () => {};
  #cursor = "A1";
  #cursorLayer = svg("g", { class: "cursor" });
  #labels = svg("g", { class: "labels", "aria-hidden": "true" });
  #spoken = h("span", { class: "unseen", "aria-live": "polite" });

  /** `spareColumns` leaves room east of the map for the board's gauges. */
  constructor(rows, spareColumns = 0) {
    this.width = rows[0].length;
    this.height = rows.length;
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
    this.surface = svg(
      "svg",
      {
        tabindex: 0,
        role: "application",
        "aria-label": "The map. Arrow keys pick a square, and Enter taps it.",
        onkeydown: (event) => this.#key(event),
      },
      drawTerrain(rows),
      Object.values(this.layers),
      this.#cursorLayer,
      this.#labels,
    );
    this.camera = new Camera(this.surface, this.width + spareColumns, this.height);
    this.camera.onMove = (frame) => this.#frame(frame);
    this.camera.onTap = (event) => {
      const square = this.squareAt(event);
      if (square) this.onTap(square);
    };
    this.zoomButtons = h(
      "div",
      { class: "zoom" },
      button("+", () => this.camera.zoomBy(1.4), { "aria-label": "Zoom in" }),
      button("−", () => this.camera.zoomBy(1 / 1.4), { "aria-label": "Zoom out" }),
      button("All", () => this.camera.showAll(), { "aria-label": "Show the whole map" }),
    );
    this.element = h("div", { class: "map" }, this.surface, this.#spoken);
  }

  draw(layer, ...shapes) {
    fill(this.layers[layer], shapes);
  }

  lookAt(square, pixels) {
    this.#cursor = square;
    this.camera.lookAt(centreOf(square), pixels);
    this.#drawCursor();
  }

  squareAt({ clientX, clientY }) {
    const box = this.surface.getBoundingClientRect();
    if (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom) return null;
    return this.#named(...this.camera.pointAt(clientX, clientY).map(Math.floor));
  }

  #named(column, row) {
    return column >= 0 && column < this.width && row >= 0 && row < this.height ? nameOf(column, row) : null;
  }

  #key(event) {
    const step = ARROWS[event.key];
    if (step) {
      const { column, row } = placeOf(this.#cursor);
      this.lookAt(this.#named(column + step[0], row + step[1]) ?? this.#cursor);
      this.#spoken.textContent = this.#cursor;
    } else if (event.key === "Enter" || event.key === " ") this.onTap(this.#cursor);
    else return;
    event.preventDefault();
  }

  #drawCursor() {
    fill(this.#cursorLayer, tiles([this.#cursor], {}));
  }

  /** The labels cling to the edge of the view once the map's own edge has left it. */
  #frame({ x, y, width, height, gutter, scale }) {
    this.surface.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    const [west, north] = [Math.max(x, -gutter), Math.max(y, -gutter)];
    const every = Math.ceil((LABEL_PX + 2) / scale);
    const counted = (count) => [...Array(count).keys()].filter((index) => index % every === 0);
    const label = (text, atX, atY) => svg("text", { x: atX, y: atY, "font-size": LABEL_PX / scale }, text);
    fill(
      this.#labels,
      svg("rect", { x, y: north, width, height: gutter }),
      counted(this.width).map((column) => label(columnName(column), column + 0.5, north + gutter / 2)),
      svg("rect", { x: west, y, width: gutter, height }),
      counted(this.height).map((row) => label(String(row + 1), west + gutter / 2, row + 0.5)),
      svg("rect", { x: west, y: north, width: gutter, height: gutter }),
    );
  }
}
