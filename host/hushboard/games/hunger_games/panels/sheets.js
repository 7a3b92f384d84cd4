// What the pages that open over the map share.

import { h, keepingText, leaflet, refill } from "/static/dom.js";

/** `draw` gets the latest hand and a way to close the page, and is called again whenever the game moves on. */
export function livePage(hand, title, draw) {
  const body = h("div", { class: "stack" });
  const dialog = leaflet(document.body, title, body);
  const show = (latest) =>
    keepingText(body, () =>
      refill(
        body,
        draw(latest, () => dialog.close()),
      ),
    );
  show(hand);
  hand.follow(dialog, show);
  return dialog;
}

export const entry = (title, notes, ...controls) =>
  h(
    "div",
    { class: "entry hg-entry" },
    h(
      "span",
      {},
      h("b", {}, title),
      notes.map((note) => note && h("small", {}, note)),
    ),
    controls,
  );

/** A line to type, which is emptied as it is sent. */
export function lineForm(label, longest, verb, send, disabled = false) {
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    maxlength: longest,
    required: true,
    autocomplete: "off",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    send(input.value);
    input.value = "";
  };
  return h("form", { class: "hg-form", onsubmit }, input, h("button", { class: "primary", disabled }, verb));
}

const GUISES = { camouflage: "Camouflaged", "impersonation-2": "Impersonation 2" };

/** What is known of a unit on the table, a line each. */
export const unitNotes = ({ square, guise, profile, arm, wounds, damage, item, gift }) => [
  [square, GUISES[guise], profile && `ARM ${arm} · W\u00a0${wounds - damage}/${wounds}`]
    .filter(Boolean)
    .join(" · "),
  profile?.skills.join(", "),
  item && `Carries: ${item}`,
  gift && `Gift: ${gift}`,
];
