// Both rosters, and what the players' own fights have done to them.

import { ask, button, h, leaflet, refill } from "/static/dom.js";
import { profileLine } from "./signs.js";

const STATUSES = { hidden: "Hidden", out: "Out", through: "Through" };

export function openLosses(hand) {
  const list = h("div", { class: "stack" });
  const dialog = leaflet(document.body, "Losses", [
    h("p", { class: "quiet" }, "Fight by your own rules, and enter what came of it. Undo takes it back."),
    list,
  ]);

  function report(figure, { profile, last_hope: isLast }, harm) {
    const action = { type: "report", figure, harm };
    dialog.close();
    if (!(harm === "loss" && isLast)) return hand.act(action);
    ask(
      `Is ${profile.name} out?`,
      h("p", {}, "Too few figures would be left, so the defender wins. That cannot be undone."),
      ["No"],
      ["Yes, end the game", () => hand.act({ ...action, final: true }), { class: "primary" }],
    );
  }

  function row([name, figure]) {
    const { profile, damage, status } = figure;
    const deed = (label, harm) =>
      button(label, () => report(name, figure, harm), {
        class: "small",
        "aria-label": `${label}: ${profile.name}`,
      });
    const state = STATUSES[status] ?? `On ${figure.square}`;
    return h(
      "div",
      { class: "entry raid-entry" },
      h(
        "span",
        {},
        h("b", {}, profile.name),
        h("small", {}, `${state}${damage ? ` · Wounded ${damage}/${profile.wounds}` : ""}`),
        h("small", {}, profileLine(profile)),
      ),
      status === "standing" && [damage + 1 < profile.wounds && deed("Wound", "wound"), deed("Out", "loss")],
    );
  }

  function show({ view }) {
    const part = (title, belongs) => {
      const rows = Object.entries(view.figures).filter(([, figure]) => belongs(figure));
      return rows.length > 0 && [h("h3", {}, title), rows.map(row)];
    };
    const standing = (side) => (figure) => figure.status === "standing" && figure.side === side;
    refill(
      list,
      part("Attackers on the table", standing("attacker")),
      part("Defenders", standing("defender")),
      part("Not on the table", ({ status }) => status !== "standing"),
    );
  }
  show(hand);
  hand.follow(dialog, show);
}
