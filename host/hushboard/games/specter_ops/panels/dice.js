// Entering a real die. It waits for Confirm, since a roll can end the game.

import { button, fill, h, svg } from "/static/dom.js";
import { Verdict } from "/static/widgets.js";
import { listed } from "/static/words.js";

// On a die's face of three by three, counted in reading order.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const die = (face) =>
  svg(
    "svg",
    { viewBox: "-.8 -.8 3.6 3.6", "aria-hidden": "true" },
    PIPS[face - 1].map((pip) => svg("circle", { cx: pip % 3, cy: Math.floor(pip / 3), r: 0.36 })),
  );

export function diceControls({ box, view, choices, draft, act }) {
  const { text, faces, dice_to_go: toGo } = view.roll;
  let chosen = null;
  const confirm = button("Confirm", () => act(chosen, draft), { class: "primary", disabled: true });
  const option = (roll) => {
    const onchange = () => {
      chosen = roll;
      confirm.disabled = false;
      confirm.textContent = `Confirm the ${roll.face}`;
    };
    const input = h("input", { type: "radio", name: "face", "aria-label": String(roll.face), onchange });
    return h("label", { class: "die" }, input, die(roll.face));
  };
  const verdict = new Verdict();
  const more = toGo > 1 ? `${toGo} more dice` : "one more die";
  if (faces.length) verdict.say(`${text} After the ${listed(faces.map(String))}, enter ${more}.`);
  else verdict.say(toGo > 1 ? `${text} Enter one at a time.` : text);
  fill(
    box,
    verdict.element,
    h("div", { class: "dice", role: "radiogroup", "aria-label": "What the die shows" }, choices.map(option)),
    confirm,
  );
  return () => {};
}
