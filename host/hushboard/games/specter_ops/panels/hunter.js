// A hunter's move on a screen: walk; or drive, get out, or use the sensor.

import { button, fill, h } from "/static/dom.js";
import { on, tiles } from "/static/map.js";
import * as signs from "./signs.js";

export function hunterControls({ box, map, seat, view, choices, draft, act, weigh }) {
  const { square: here, inside } = view.hunters[seat.name];
  let action = null;
  let gettingOut = draft.gettingOut || (inside && !view.vehicle.steps_left);
  const attack = h("input", { type: "checkbox", checked: true, onchange: () => plan(action) });
  const complete = () => (action.type === "sense" ? action : { ...action, attack: attack.checked });
  const verdict = h("p", { class: "verdict", "aria-live": "polite" });
  const confirm = button("Confirm", () => act(complete()), { class: "primary" });
  const modes = h("div", { class: "row modes" });

  const stop = () => action?.to ?? here;
  const stops = new Set(choices.map(({ to }) => to).filter(Boolean));
  const doorsteps = () =>
    choices.filter(({ to, get_out }) => get_out && to === stop()).map(({ get_out }) => get_out);

  function plan(chosen) {
    action = chosen;
    Object.assign(draft, { action, gettingOut });
    confirm.disabled = true;
    const targets = action?.type === "sense" ? [] : gettingOut ? doorsteps() : [...stops];
    map.draw(
      "targets",
      targets.map((square) => on(square, {}, signs.target())),
    );
    map.draw("plan");
    if (inside) fill(modes, modeButtons());
    if (action) weigh(complete(), showVerdict);
    else verdict.textContent = instruction();
  }

  function instruction() {
    if (!inside) return "Tap a ringed square to walk there, or the vehicle to get in.";
    if (gettingOut) return "Tap a square beside the vehicle to get out.";
    return `Tap a road square to drive there: ${view.vehicle.steps_left} steps are left this round.`;
  }

  function modeButtons() {
    const sensing = action?.type === "sense";
    const mode = (label, pressed, disabled, choose) =>
      button(label, choose, { class: "small", "aria-pressed": String(pressed), disabled });
    const switchTo = (out) => () => {
      gettingOut = out;
      plan(out && !sensing ? action : null);
    };
    return [
      mode("Drive", !sensing && !gettingOut, stops.size < 2, switchTo(false)),
      mode("Get out", !sensing && gettingOut, false, switchTo(true)),
      mode("Sensor", sensing, !choices.some(({ type }) => type === "sense"), () => plan({ type: "sense" })),
    ];
  }

  function showVerdict({ legal, preview }) {
    if (!action) return;
    confirm.disabled = !legal;
    verdict.textContent = preview.text;
    verdict.dataset.mood = legal ? "" : "seen";
    if (!legal || action.type === "sense") return;
    const standsOn = inside ? action.get_out : action.to;
    map.draw(
      "plan",
      tiles(preview.squares, { class: "would-see", stroke: seat.colour, fill: seat.colour }, 0.08),
      inside && on(action.to, { class: "planned" }, signs.vehicle()),
      standsOn && on(standsOn, { class: "planned" }, signs.hunter(seat.name, seat.colour)),
    );
  }

  const stay = button("Stay put", () => plan({ type: inside ? "drive" : "walk", to: here }));
  fill(
    box,
    verdict,
    inside && modes,
    h("div", { class: "row" }, h("label", { class: "attack" }, attack, "Attack"), stay, confirm),
  );
  plan(draft.action ?? null);

  return (square) => {
    if (!inside) return plan({ type: "walk", to: square });
    // A square that makes sense only the other way is taken that way.
    const getsOut = doorsteps().includes(square) && (gettingOut || !stops.has(square));
    gettingOut = getsOut || stops.has(square) || gettingOut;
    plan(getsOut ? { type: "drive", to: stop(), get_out: square } : { type: "drive", to: square });
  };
}
