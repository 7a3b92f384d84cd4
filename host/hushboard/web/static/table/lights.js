// The board's lights on the map: the virtual board's LED bytes, or else the scene that a board is sent.

import { svg } from "../dom.js";
import { nameOf, placeOf } from "../squares.js";

// An LED's bytes are linear in light and a screen's are not, so the firmware's gamma is undone here.
const SCREEN_GAMMA = 2.2;
const ON_SCREEN = Array.from({ length: 256 }, (_, level) => (level / 255) ** (1 / SCREEN_GAMMA));

const lamp = (column, row, attributes) =>
  svg("rect", { x: column, y: row, width: 1, height: 1, ...attributes });

/** Shapes every lamp at once: a bright core that spills over its square. */
function diffuser(width, height) {
  const stop = ([offset, opacity]) => svg("stop", { offset, "stop-color": "#fff", "stop-opacity": opacity });
  const falloff = [
    [0.16, 1],
    [0.26, 0.72],
    [0.55, 0.5],
    [1, 0.36],
  ];
  const square = { x: 0.04, y: 0.04, width: 0.92, height: 0.92, rx: 0.12, fill: "url(#core)" };
  return svg(
    "defs",
    {},
    svg("radialGradient", { id: "core", r: 0.62 }, falloff.map(stop)),
    svg("pattern", { id: "cores", width: 1, height: 1, patternUnits: "userSpaceOnUse" }, svg("rect", square)),
    svg("mask", { id: "diffuser" }, svg("rect", { width, height, fill: "url(#cores)" })),
  );
}

/** Light adds to the terrain under it: the hue at full strength, as opaque as the light is bright. */
function shine(element, levels) {
  const strongest = Math.max(...levels);
  element.setAttribute("fill", `rgb(${levels.map((level) => Math.round((255 * level) / (strongest || 1)))})`);
  element.setAttribute("fill-opacity", (strongest ** 0.65).toFixed(3));
}

/** East of the map, on a board that has room there. */
export const gaugeColumns = (board) => (board.gauge_column === null ? 0 : 1);

export class Lights {
  #lamps = null;

  constructor(host, map) {
    const { board } = host.topics;
    Object.assign(this, { host, map });
    host.onLeds = () => this.#showLeds();
    this.stride = board.width;
    this.columns = map.width + gaugeColumns(board);
    map.surface.append(diffuser(this.columns, map.height));
    map.layers.lights.setAttribute("mask", "url(#diffuser)");
  }

  /** After a change of the board's topic. */
  show() {
    const { lights } = this.host.topics.board;
    if (lights) this.#showScene(lights);
    else this.#showLeds();
  }

  #showScene(lights) {
    this.#lamps = null;
    const lit = ([square, colour, effect]) => {
      const { column, row } = placeOf(square);
      const element = lamp(column, row, { class: effect });
      shine(
        element,
        colour.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16) / 255),
      );
      return element;
    };
    this.map.draw("lights", lights.map(lit));
  }

  #showLeds() {
    const { leds: bytes, topics } = this.host;
    if (!bytes || topics.board.lights) return;
    this.#lamps ??= this.#layLamps();
    for (const { element, offset } of this.#lamps) {
      const levels = [...bytes.subarray(offset, offset + 3)];
      if (element.dataset.led === levels.join()) continue;
      element.dataset.led = levels.join();
      shine(
        element,
        levels.map((level) => ON_SCREEN[level]),
      );
    }
  }

  #layLamps() {
    const lamps = Array.from({ length: this.columns * this.map.height }, (_, index) => {
      const [column, row] = [index % this.columns, Math.floor(index / this.columns)];
      const element = lamp(column, row, { "data-square": nameOf(column, row) });
      return { element, offset: 3 * (row * this.stride + column) };
    });
    this.map.draw(
      "lights",
      lamps.map(({ element }) => element),
    );
    return lamps;
  }
}
