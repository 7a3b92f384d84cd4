// The attacker's own page: who is under which marker, standing orders, and Fate.

import { ask, button, h, leaflet, refill } from "/static/dom.js";
import { stepper } from "/static/widgets.js";
import { squareOf, titleOf } from "./signs.js";

export function openHidden(hand) {
  const list = h("div", { class: "stack" });
  const dialog = leaflet(document.body, "Secrets", [
    h(
      "p",
      { class: "quiet" },
      "Asking would give a figure away, so say now what Fate it spends when sought.",
    ),
    list,
  ]);

  function reveal(view, figure) {
    const name = titleOf(view, figure);
    dialog.close();
    ask(
      `Reveal ${name}?`,
      h("p", {}, `It takes the place of ${titleOf(view, view.under[figure])}, for all to see.`),
      ["No"],
      ["Reveal", () => hand.act({ type: "reveal", figure }), { class: "primary" }],
    );
  }

  function row(view, [figure, { left, order }]) {
    const { name, fate: most } = view.figures[figure].profile;
    const marker = view.under[figure];
    const number = (title, value, action) =>
      h(
        "div",
        { class: "raid-number" },
        title,
        stepper(`${title}: ${name}`, value, (to) => hand.act(action(to)), { most }),
      );
    const where = marker ? `Under ${titleOf(view, marker)}, on ${squareOf(view, marker)}` : "On the table";
    return h(
      "div",
      { class: "entry raid-entry raid-secret" },
      h("span", {}, h("b", {}, name), h("small", {}, where)),
      marker &&
        button("Reveal", () => reveal(view, figure), { class: "small", "aria-label": `Reveal ${name}` }),
      most > 0 && [
        number("Fate per attempt", order, (fate) => ({ type: "order", figure, fate })),
        number("Fate left", left, (to) => ({ type: "note-fate", figure, left: to })),
      ],
    );
  }

  const show = ({ view }) =>
    refill(
      list,
      Object.entries(view.fate).map((each) => row(view, each)),
    );
  show(hand);
  hand.follow(dialog, show);
}
