// The frame of every prompt: where in the turn it is, what is asked, and the answers.

import { button, h } from "/static/dom.js";

const STEPS = [
  ["Move", "perk", "move", "answer"],
  ["Act", "act", "trigger", "sift"],
  ["Draw"],
  ["Buy", "buy"],
];

export const trail = (step) =>
  h(
    "ol",
    { class: "xf-trail", "aria-label": "Steps of your turn" },
    STEPS.map(([title, ...steps]) => h("li", { "aria-current": steps.includes(step) && "step" }, title)),
  );

export const question = (text, help) =>
  h("p", { class: "ask xf-opening" }, text, help && h("small", {}, help));

export const answer = (label, help, onclick, attributes = {}) =>
  button([label, help && h("small", {}, help)], onclick, { "aria-label": label, ...attributes });

export const answers = (...buttons) => h("div", { class: "xf-answers" }, buttons);

/** It stays in view at the foot of a long hand. */
export const foot = (...children) => h("div", { class: "xf-foot stack" }, children);
