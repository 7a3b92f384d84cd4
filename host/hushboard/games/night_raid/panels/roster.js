// A side's own figures, in place of the scenario's.

import { h, leaflet } from "/static/dom.js";
import { sheetForm } from "/static/sheet-form.js";
import { profileLine } from "./signs.js";

const number = (key, label, initial) => ({ key, label, initial, kind: "number", whole: true });
const COLUMNS = [
  { key: "name", label: "Name", kind: "text", longest: 24 },
  number("move", "Move", 6),
  number("mind", "Mind", 3),
  number("prowess", "Prowess", 3),
  number("stealth", "Stealth", 0),
  number("fate", "Fate", 0),
  number("wounds", "Wounds", 1),
  { key: "perceptive", label: "Perceptive", kind: "tick" },
];

const profiles = (view, belongs) =>
  Object.values(view.figures)
    .filter(({ side }) => belongs(side))
    .map(({ profile }) => profile);

function opponents(view, seat) {
  const line = (profile) => h("p", { class: "quiet" }, h("b", {}, `${profile.name}: `), profileLine(profile));
  const theirs = profiles(view, (side) => side !== seat.name);
  return h("details", { class: "stack" }, h("summary", {}, "The other side's figures"), theirs.map(line));
}

export function openRoster({ view, seat, weigh, act }) {
  const rows = profiles(view, (side) => side === seat.name);
  const form = sheetForm({
    key: `night-raid.${seat.name}`,
    noun: "figure",
    columns: COLUMNS,
    initial: rows,
    samples: [{ name: "The present roster", rows }],
    most: 32,
    fromRows: (figures) => ({ type: "muster", figures }),
    fromFile: ({ name, data }) => ({ type: "muster", csv: data, file_name: name }),
    submit: "Use this roster",
    weigh,
    act: (action) => {
      dialog.close();
      act(action);
    },
  });
  const names = rows.map(({ name }) => name).join(", ");
  const dialog = leaflet(document.body, "Your roster", [
    h("p", { class: "quiet" }, `You have ${names}. To bring others, enter them here.`),
    opponents(view, seat),
    form,
  ]);
}
