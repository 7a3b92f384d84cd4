// What opens over a page: questions, leaflets and passing notes.

import { button, fill, h } from "./dom.js";
import { focusSuccessorOf, keepingText, refill } from "./focus.js";

const TOAST_MS = 5000;

export function toast(text) {
  const note = h("p", { class: "toast", popover: "manual" }, text);
  fill(document.getElementById("toasts"), note);
  // Only so does it show above an open dialog.
  note.showPopover?.();
  setTimeout(() => note.remove(), TOAST_MS);
}

/** Opens a dialog, which goes when it is closed or when `parent` is emptied. */
export function modal(title, content, { look, parent = document.body } = {}) {
  const opener = document.activeElement;
  const onclose = () => {
    dialog.remove();
    focusSuccessorOf(opener);
  };
  const dialog = h("dialog", { class: look, "aria-label": title, onclose }, content);
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Each answer is [label, what it does, attributes]. */
export function ask(title, body, ...answers) {
  const choose = (action) => () => {
    dialog.close();
    action?.();
  };
  const buttons = answers.map(([label, action, attributes]) => button(label, choose(action), attributes));
  const dialog = modal(title, [h("h2", {}, title), body, h("div", { class: "row" }, buttons)]);
}

/** Something to read or set. */
export function leaflet(title, body, parent) {
  const close = button("Close", () => dialog.close(), { class: "small" });
  const content = [
    h("div", { class: "leaflet-top" }, h("h2", {}, title), close),
    h("div", { class: "stack", tabindex: 0 }, body),
  ];
  const dialog = modal(title, content, { look: "leaflet", parent });
  return dialog;
}

/** A leaflet that follows the game. `draw` gets what `asides` does, and a way to close it. */
export function liveLeaflet(hand, title, draw) {
  const body = h("div", { class: "stack" });
  const dialog = leaflet(title, body);
  const close = () => dialog.close();
  const show = (latest) => keepingText(body, () => refill(body, draw(latest, close)));
  show(hand);
  hand.follow(dialog, show);
}

export function closeLeaflets() {
  for (const dialog of document.querySelectorAll(".leaflet")) dialog.close();
}

/** For a game's `handbook`. `pages` makes what the leaflet holds. */
export const helpButton = (title, pages) =>
  button("?", () => leaflet(title, pages()), { "aria-label": title, title });

export const chapter = (title, ...texts) => [h("h3", {}, title), texts.map((text) => h("p", {}, text))];
