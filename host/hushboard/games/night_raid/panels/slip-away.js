// Hiding again: where the decoys come back, and which marker is real.

import { button, fill, h } from "/static/dom.js";
import { refill } from "/static/focus.js";
import { on, tiles } from "/static/map.js";
import { toggle, Verdict } from "/static/widgets.js";
import { badge, squareOf, titleOf, token } from "./signs.js";

export function slipControls({ box, map, view, choices, act }) {
  const { figure, room, decoys } = view.hiding;
  const own = squareOf(view, figure);
  const verdict = new Verdict();
  const buttons = h("div", { class: "row" });
  let beside = choices[0].beside ?? [];

  function show(real) {
    const squares = [own, ...beside];
    const name = titleOf(view, figure);
    verdict.say(
      decoys
        ? `In secret, which marker is ${name}? To put the extra marker elsewhere, tap an outlined square.`
        : `${name} goes under the one marker that can come back.`,
    );
    const confirm = () => act({ type: "slip-away", real, beside });
    refill(
      buttons,
      decoys > 0 && squares.map((square) => toggle(`On ${square}`, square === real, () => show(square))),
      button("Confirm", confirm, { class: "primary", disabled: !real }),
    );
    map.draw("targets", decoys > 0 && tiles(room, { class: "raid-ready" }));
    map.draw(
      "plan",
      squares.map((square) =>
        on(square, {}, token("marker", "?"), square === real && badge(view.figures[figure].label)),
      ),
    );
  }

  fill(box, verdict.element, buttons);
  // Nothing is picked beforehand, or a player in a hurry would always be under the same one.
  show(decoys ? null : own);
  return (square) => {
    if (square === own || beside.includes(square)) return show(square);
    if (!decoys || !room.includes(square)) return;
    beside = [...beside.slice(1), square];
    show(null);
  };
}
