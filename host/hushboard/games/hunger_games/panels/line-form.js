// A line to type, which is emptied as it is sent.

import { h } from "/static/dom.js";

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
