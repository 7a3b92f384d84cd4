// The board's lights on the map: the virtual board's LED bytes, or else the scene that a board is sent.

import { svg } from "../dom.js";
import { nameOf, placeOf } from "../squares.js";

// An LED's bytes are linear in light and a screen's are not, so the firmware's gamma is undone here.
const SCREEN_GAMMA = 2.2;
const ON_SCREEN = Array.from({ length: 256 }, (_, level) => (level / 255) ** (1 / SCREEN_GAMMA));

const lamp = (column, row, attributes) =>
  svg("rect", { x: column + 0.05, y: row + 0.05, width: 0.9, height: 0.9, rx: 0.14, ...attributes });

/** Light adds to the terrain under it: the hue at full strength, as opaque as the light is bright. */
function shine(element, levels) {
  const strongest = Math.max(...levels);
  element.setAttribute("fill", `rgb(${levels.map((level) => Math.round((255 * level) / (strongest || 1)))})`);
  element.setAttribute("fill-opacity", (0.9 * strongest ** 1.3).toFixed(3));
}

export class Lights {
  #lamps = null;

  constructor(map, board) {
    this.map = map;
    this.stride = board.width;
    this.columns = map.width + (board.gauge_column === null ? 0 : 1);
  }

  showScene(lights) {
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

  showLeds(bytes) {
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
