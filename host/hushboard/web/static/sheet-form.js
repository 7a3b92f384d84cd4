// A phone's form of rows, for a roster or an army list: typed, started from a sample, or loaded from CSV.

import { button, fill, h } from "./dom.js";
import { download, inBase64 } from "./files.js";
import { refill } from "./focus.js";
import { asCsv, cell, read, startingValue } from "./sheet-cells.js";
import { recall, remember } from "./storage.js";
import { styles } from "./styles.js";
import { capitalised } from "./words.js";

/** As base64, a file of this size still fits in one message to the host. */
const LARGEST_FILE = 40 * 1024;
const WEIGH_AFTER_MS = 250;
const forms = new Map();

styles(import.meta.url, "sheet-form.css");

export const wholeColumn = (key, label, initial) => ({ key, label, initial, kind: "number", whole: true });

/**
 * key       what is typed is kept under it, so name the game and the seat
 * noun      what a row is: "unit"
 * columns   { key, label, kind, initial }, and by kind:
 *           "text": optional, longest · "number": optional, whole · "tick"
 *           "choice": options, each a value or [value, label] · "tags": options, others
 * samples   [{ name, rows }]
 * most      how many rows there may be
 * total     (rows) => a line under them. Cells that cannot be read yet are left out
 * fromRows  (rows) => the action
 * fromFile  ({ name, data }) => the action, with the file's bytes in base64
 * initial   the rows that it opens with, the first time
 * submit    the button's label
 * weigh, act   as `controls` gets them. Each line of a refusal is shown as one fault
 */
export function sheetForm(settings) {
  if (!forms.has(settings.key)) forms.set(settings.key, new SheetForm(settings));
  return forms.get(settings.key).shown(settings);
}

function kept(key) {
  try {
    return JSON.parse(recall(`sheet.${key}`)) ?? {};
  } catch {
    return {};
  }
}

class SheetForm {
  #rows;
  #file;
  /** The rows that a sample or a removal replaced. */
  #before = null;
  /** Until then, blank cells are what is left to do and no faults. */
  #isTouched = false;
  #focused = null;
  #timer;
  #body = h("div", { class: "stack" });
  #total = h("p", { class: "sheet-total" });
  #verdict = h("div", { role: "status" });
  #submit = h("button", { type: "button", class: "primary", onclick: () => this.#send() });
  #element = h("div", { class: "sheet-form stack" }, this.#body, this.#total, this.#verdict, this.#submit);

  constructor(settings) {
    this.settings = settings;
    const { rows = settings.initial ?? [{}], file = null } = kept(settings.key);
    this.#rows = rows.map((row) => this.#complete(row));
    this.#file = file;
    this.#element.addEventListener("focusin", (event) => {
      this.#focused = event.target;
    });
    this.#element.addEventListener("focusout", () =>
      setTimeout(() => {
        if (!this.#element.contains(document.activeElement)) this.#focused = null;
      }),
    );
    this.#draw();
  }

  /** Another player's move redraws the page, which must not take the keyboard from someone who is typing. */
  shown(settings) {
    this.settings = settings;
    this.#submit.textContent = settings.submit ?? "Confirm";
    queueMicrotask(() => this.#focused?.focus());
    this.#judge();
    return this.#element;
  }

  #complete(row) {
    return Object.fromEntries(
      this.settings.columns.map((column) => [
        column.key,
        structuredClone(row[column.key] ?? startingValue(column)),
      ]),
    );
  }

  #change(rows, file = null, before = null) {
    [this.#rows, this.#file, this.#before] = [rows, file, before];
    this.#draw();
    this.#changed();
  }

  #changed() {
    this.#isTouched = true;
    remember(`sheet.${this.settings.key}`, JSON.stringify({ rows: this.#rows, file: this.#file }));
    this.#judge();
  }

  #draw() {
    const { noun, most = 40 } = this.settings;
    const add = () => {
      this.#change([...this.#rows, this.#complete({})]);
      this.#body.querySelector("fieldset:last-of-type input").focus();
    };
    const typing = () => [
      this.#rows.map((row, index) => this.#card(row, `${capitalised(noun)} ${index + 1}`)),
      h(
        "div",
        { class: "row" },
        button(`Add ${noun}`, add, { disabled: this.#rows.length >= most }),
        this.#before && button("Undo that", () => this.#change(this.#before)),
        this.settings.fromFile && button("Save as CSV", () => this.#download()),
      ),
    ];
    const loaded = () => [
      h("p", {}, `Loaded from ${this.#file.name}.`),
      button("Type it instead", () => this.#change(this.#rows)),
    ];
    refill(
      this.#body,
      h("div", { class: "row" }, this.#samples(), this.#loader()),
      (this.#file ? loaded : typing)(),
    );
  }

  #card(row, title) {
    const set = (key) => (value) => {
      row[key] = value;
      this.#changed();
    };
    const remove = () =>
      this.#change(
        this.#rows.filter((other) => other !== row),
        null,
        this.#rows,
      );
    return h(
      "fieldset",
      {},
      h("legend", {}, title),
      this.settings.columns.map((column) => cell(column, row[column.key], set(column.key))),
      button("Remove", remove, { class: "small", "aria-label": `Remove ${title.toLowerCase()}` }),
    );
  }

  #samples() {
    const { samples = [] } = this.settings;
    const onchange = ({ target }) => {
      const rows = samples[target.selectedIndex - 1].rows.map((row) => this.#complete(row));
      this.#change(rows, null, this.#rows);
    };
    const names = ["Samples…", ...samples.map(({ name }) => name)].map((name) => h("option", {}, name));
    return samples.length > 0 && h("select", { "aria-label": "Start from a sample", onchange }, names);
  }

  #loader() {
    const onchange = ({ target }) => {
      const [file] = target.files;
      if (file) this.#load(file).catch(() => this.#say([`${file.name} cannot be read. Pick it again.`]));
      target.value = "";
    };
    // No `accept`: phones grey out CSV files whose type they do not know.
    const input = h("input", { type: "file", hidden: true, onchange });
    return this.settings.fromFile && [button("Load a CSV file", () => input.click()), input];
  }

  async #load(file) {
    if (file.size > LARGEST_FILE) {
      return this.#say([
        `${file.name} is over 40 KB, far more than a list needs. Save just the list, as CSV.`,
      ]);
    }
    this.#change(this.#rows, { name: file.name, data: await inBase64(file) });
  }

  #download() {
    const { columns, noun } = this.settings;
    download(`${noun}s.csv`, asCsv(columns, this.#rows), "text/csv");
  }

  #read() {
    const { columns, noun } = this.settings;
    const faults = [];
    const rows = this.#rows.map((row, index) => {
      const cells = columns.map((column) => [column.key, read(column, row[column.key])]);
      const own = cells.map(([, { fault }]) => fault).filter(Boolean);
      if (own.length) faults.push(`${capitalised(noun)} ${index + 1}: ${own.join(" ")}`);
      return Object.fromEntries(
        cells.map(([key, { value }]) => [key, value]).filter(([, value]) => value !== undefined),
      );
    });
    return { rows, faults };
  }

  get #action() {
    return this.#file ? this.settings.fromFile(this.#file) : this.settings.fromRows(this.#read().rows);
  }

  /** The host's own check is the judge. The button waits for its word on the latest change. */
  #judge() {
    const { rows, faults } = this.#read();
    this.#total.textContent = this.#file ? "" : (this.settings.total?.(rows) ?? "");
    this.#submit.disabled = true;
    clearTimeout(this.#timer);
    if (!this.#file && faults.length) {
      const isFresh = !this.#isTouched && JSON.stringify(this.#rows) === JSON.stringify([this.#complete({})]);
      const invitation = `Fill in the first ${this.settings.noun}.`;
      return this.#say(isFresh ? [invitation] : faults, !this.#isTouched);
    }
    this.#timer = setTimeout(() => this.#element.isConnected && this.#weigh(), WEIGH_AFTER_MS);
  }

  #weigh() {
    const action = this.#action;
    this.settings.weigh(action, ({ legal, preview }) => {
      if (JSON.stringify(action) !== JSON.stringify(this.#action)) return;
      this.#submit.disabled = !legal;
      this.#say(preview?.text.split("\n") ?? [], legal);
    });
  }

  #say(lines, calmly = false) {
    const items = lines.map((line) => h("li", {}, line));
    fill(
      this.#verdict,
      items.length > 0 && h("ul", { class: `plain ${calmly ? "quiet" : "warning"}` }, items),
    );
  }

  #send() {
    this.settings.act(this.#action);
  }
}
