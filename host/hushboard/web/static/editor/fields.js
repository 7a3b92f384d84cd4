// A game's numbers and other settings, as inputs. What they are comes from the host.

import { h } from "../dom.js";

/** Gives { element, show(value) }. `set` is called with undefined for the game's default. */
export function settingInput(field, set) {
  const { input, read, write } = (KINDS[field.kind] ?? KINDS.text)(field);
  input.addEventListener("change", () => input.reportValidity() && set(read()));
  const range = field.least !== null && field.most !== null ? ` ${field.least} to ${field.most}.` : "";
  const label = h("span", {}, field.title, h("small", {}, field.description + range));
  return { element: h("label", { class: "setting" }, label, input), show: write };
}

function typedInput(field, attributes, convert) {
  const input = h("input", { placeholder: field.default, ...attributes });
  return {
    input,
    read: () => (input.value === "" ? undefined : convert(input.value)),
    write: (value) => {
      input.value = value ?? "";
    },
  };
}

function pickedInput(field, choices, wordFor) {
  const unset = field.default === null ? "Not set" : `Default: ${wordFor(field.default)}`;
  const input = h(
    "select",
    {},
    [unset, ...choices.map(wordFor)].map((word) => h("option", {}, word)),
  );
  return {
    input,
    read: () => choices[input.selectedIndex - 1],
    write: (value) => {
      input.selectedIndex = choices.indexOf(value) + 1;
    },
  };
}

const KINDS = {
  number: (field) => typedInput(field, { type: "number", min: field.least, max: field.most }, Number),
  decimal: (field) =>
    typedInput(field, { type: "number", step: "any", min: field.least, max: field.most }, Number),
  text: (field) => typedInput(field, { type: "text" }, String),
  choice: (field) => pickedInput(field, field.choices, String),
  switch: (field) => pickedInput(field, [true, false], (isOn) => (isOn ? "Yes" : "No")),
};
