// The agent's move: tap a route, see where it would be spotted, confirm.

import { button, fill, h, svg, toast } from "/static/dom.js";
import { line, on, tiles } from "/static/map.js";
import { distance } from "/static/squares.js";
import { eye, target } from "./signs.js";

export function agentControls({ box, map, view, choices, act, weigh }) {
  const here = view.agent.square;
  const most = view.limits.agent_steps;
  const bestRouteTo = new Map(choices.map(({ route }) => [route.at(-1) ?? here, route]));
  const objectives = [...new Set(choices.map(({ complete }) => complete).filter(Boolean))];
  let complete = objectives[0];
  /** Null until something is chosen, so that a stray tap on Confirm cannot waste a turn. */
  let route = null;

  const action = () => ({ type: "sneak", route, ...(complete && { complete }) });
  const verdict = h("p", { class: "verdict", "aria-live": "polite" });
  const confirm = button("Confirm", () => act(action()), { class: "primary" });
  const back = button("Back", () => plan(route.length > 1 ? route.slice(0, -1) : null));
  const objectiveToggles = h("div", { class: "row" });

  function plan(squares) {
    route = squares;
    confirm.disabled = true;
    back.disabled = !route;
    fill(objectiveToggles, objectives.map(toggle));
    drawRoute([]);
    if (route) weigh(action(), showVerdict);
    else say(`Your move: up to ${most} steps. Tap a route square by square, or just where it ends.`, "");
  }

  function toggle(square) {
    const flip = () => {
      complete = complete === square ? undefined : square;
      plan(route);
    };
    const label = `${complete === square ? "✓ Completing" : "Complete"} objective ${square}`;
    return button(label, flip, { class: "small", "aria-pressed": String(complete === square) });
  }

  function say(text, mood) {
    verdict.textContent = text;
    verdict.dataset.mood = mood;
  }

  function showVerdict({ legal, preview }) {
    if (!route) return;
    confirm.disabled = !legal;
    say(preview.text, legal && !preview.squares.length ? "safe" : "seen");
    drawRoute(preview.squares);
  }

  function drawRoute(seen) {
    const step = (square, index) =>
      on(square, { class: "step" }, svg("circle", { r: 0.24 }), svg("text", {}, String(index + 1)));
    const spotted = (square) =>
      on(square, { "data-spotted": true }, svg("g", { transform: "translate(.24 -.3) scale(.85)" }, eye()));
    map.draw(
      "plan",
      route && [
        tiles(seen, { class: "spotted" }),
        line([here, ...route], { class: "route" }),
        route.map(step),
        seen.map(spotted),
      ],
    );
  }

  map.draw(
    "targets",
    [...bestRouteTo.keys()].map((square) => on(square, {}, target())),
  );
  fill(
    box,
    verdict,
    objectives.length > 0 && objectiveToggles,
    h(
      "div",
      { class: "row" },
      back,
      button("Stay put", () => plan([])),
      confirm,
    ),
  );
  plan(null);

  return (square) => {
    const soFar = route ?? [];
    if (!bestRouteTo.has(square)) toast(`You cannot reach ${square} this turn. Tap a ringed square.`);
    else if (square === here) plan([]);
    else if (soFar.includes(square)) plan(soFar.slice(0, soFar.indexOf(square) + 1));
    else if (soFar.length < most && distance(soFar.at(-1) ?? here, square) === 1) plan([...soFar, square]);
    else plan(bestRouteTo.get(square));
  };
}
