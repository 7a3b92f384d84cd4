// An airborne unit comes down: where it aims, how the player's roll went, and where it ends if that failed.

import { button } from "/static/dom.js";
import { refill } from "/static/focus.js";
import { on } from "/static/map.js";
import { Step } from "/static/step.js";
import { select, toggle } from "/static/widgets.js";
import { oneSquare } from "./one-square.js";
import { token } from "./signs.js";

export const airborne = (view) => view.army.filter(({ status }) => status === "airborne");

const target = (seat, square) => on(square, {}, token("model", seat.colour, "↓", "planned"));

/** `leave` calls the landing off, where that is allowed. Returns what a tap does. */
export function landingControls(turn, leave) {
  const { view, map, draft, seat } = turn;
  const step = new Step(turn);
  const waiting = airborne(view);

  function show(plan) {
    draft.landing = plan;
    const { profile, has_disguise: hasDisguise } = view.army[plan.line - 1];
    const landing = (passed) => plan.square && { type: "land", ...plan, passed };
    const names = waiting.map((each) => [each.line, each.profile.name]);
    refill(
      step.extras,
      waiting.length > 1 && select("Unit", names, plan.line, (line) => show({ line, square: plan.square })),
      hasDisguise &&
        toggle("As a marker", Boolean(plan.as_marker), () => show({ ...plan, as_marker: !plan.as_marker })),
    );
    step.show({
      prompt: `${leave ? "" : "Every airborne unit must land now. "}Tap where ${profile.name} aims to land.`,
      action: landing(true),
      after: " Make its landing roll, if it needs one.",
      others: [leave && button("Cancel", leave)],
      commits: [
        ["Dispersed", landing(false)],
        ["Landed", landing(true)],
      ],
    });
    map.draw("targets");
    map.draw("plan", plan.square && target(seat, plan.square));
  }

  show(waiting.some(({ line }) => line === draft.landing?.line) ? draft.landing : { line: waiting[0].line });
  return (square) => show({ ...draft.landing, square });
}

export const settleControls = (turn) =>
  oneSquare(turn, "settle", `Tap a shaded square on the ${turn.view.section}.`, (square) =>
    target(turn.seat, square),
  );
