// The cells of sheet-form.js: a control for each kind of column, and its value as an action or a CSV holds it.

import { h } from "./dom.js";

const pair = (option) => (Array.isArray(option) ? option : [option, option]);
const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/;

function typed({ label, longest = 200 }, value, set, attributes = {}) {
  const oninput = (event) => set(event.target.value);
  const input = h("input", { value, oninput, maxlength: longest, autocomplete: "off", ...attributes });
  return h("label", {}, h("small", {}, label), input);
}

function tickBox(label, checked, set) {
  const onchange = (event) => set(event.target.checked);
  return h("label", { class: "sheet-tick" }, h("input", { type: "checkbox", checked, onchange }), label);
}

function picked({ label, options }, value, set) {
  const answers = options
    .map(pair)
    .map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  const onchange = (event) => set(event.target.value);
  return h("label", {}, h("small", {}, label), h("select", { "aria-label": label, onchange }, answers));
}

/** Ticks for the tags that the game knows, and a line for any others unless `others` is false. */
function tagged({ label, options = [], others = true }, value, set) {
  const known = options.map(pair);
  const isKnown = (tag) => known.some(([each]) => each === tag);
  const ticked = new Set(value.filter(isKnown));
  let rest = value.filter((tag) => !isKnown(tag));
  const summary = h("summary");
  const show = () => {
    const names = known.filter(([tag]) => ticked.has(tag)).map(([, text]) => text);
    summary.textContent = `${label}: ${[...names, ...rest].join(", ") || "none"}`;
  };
  const changed = () => {
    show();
    set([...known.map(([tag]) => tag).filter((tag) => ticked.has(tag)), ...rest]);
  };
  const tick = (tag) => (on) => changed(on ? ticked.add(tag) : ticked.delete(tag));
  const type = (text) => {
    const parts = text.split(/[,;](?![^()]*\))/);
    rest = parts.map((tag) => tag.trim()).filter(Boolean);
    changed();
  };
  if (!known.length) return typed({ label }, rest.join(", "), type);
  show();
  return h(
    "details",
    {},
    summary,
    h(
      "div",
      { class: "sheet-ticks" },
      known.map(([tag, text]) => tickBox(text, ticked.has(tag), tick(tag))),
    ),
    others && typed({ label: "Others, with commas between" }, rest.join(", "), type),
  );
}

// A number's input is text, since type="number" drops 1,5 or 1.5 in silence, by the phone's language.
const KINDS = {
  text: { blank: () => "", control: typed },
  number: {
    blank: () => "",
    control: (column, value, set) => typed(column, value, set, { inputmode: "decimal" }),
  },
  choice: { blank: ({ options }) => pair(options[0])[0], control: picked },
  tick: { blank: () => false, control: ({ label }, value, set) => tickBox(label, value, set) },
  tags: { blank: () => [], control: tagged },
};

export const startingValue = (column) => column.initial ?? KINDS[column.kind].blank(column);

export function cell(column, value, set) {
  const control = KINDS[column.kind].control(column, value, set);
  control.classList.add(`sheet-${column.kind}`);
  return control;
}

/** { value } as an action holds it, or { fault }. */
export function read({ kind, label, whole, optional }, value) {
  if (kind !== "text" && kind !== "number") return { value };
  const text = String(value).trim();
  if (!text) return optional ? { value: kind === "text" ? "" : undefined } : { fault: `${label} is blank.` };
  if (kind === "text") return { value: text };
  const number = Number(text.replace(",", "."));
  if (!NUMBER.test(text)) return { fault: `${label} must be a number, in digits.` };
  return whole && !Number.isInteger(number)
    ? { fault: `${label} must be a whole number.` }
    : { value: number };
}

function inCsv(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  const text = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  return /[",;\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** With the mark by which Excel knows UTF-8. */
export function asCsv(columns, rows) {
  const lines = [columns.map(({ key }) => key), ...rows.map((row) => columns.map(({ key }) => row[key]))];
  return `\ufeff${lines.map((line) => `${line.map(inCsv).join(",")}\r\n`).join("")}`;
}
