// Building elements. Strings always become text nodes, so nothing from the host can be markup.

const SVG = "http://www.w3.org/2000/svg";

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces an element's children, skipping the false ones that `condition && child` leaves. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Like `fill`, but the keyboard's focus moves to the control of the same name, or else in the same place. */
export function refill(element, ...children) {
  keepingFocus(element, () => fill(element, children));
  return element;
}

const controlsIn = (element) => [...element.querySelectorAll("button, input, select, textarea")];
const nameOf = (control) =>
  control.getAttribute("aria-label") ??
  control.labels[0]?.textContent ??
  (control.name || control.textContent);
const isTyped = (control) =>
  control.matches("textarea, input:not([type=radio], [type=checkbox], [type=file])");

/** Whatever `rebuild` does within `element`, the focus, the caret and how far its lists were scrolled stay. */
export function keepingFocus(element, rebuild) {
  const lists = () => [...element.querySelectorAll(".entries, .log")];
  const scrolled = lists().map(({ scrollTop }) => scrollTop);
  const focused = document.activeElement;
  const place = controlsIn(element).indexOf(focused);
  const { selectionStart: start, selectionEnd: end } = focused ?? {};
  const name = place >= 0 && nameOf(focused);
  rebuild();
  for (const [index, list] of lists().entries()) if (scrolled[index]) list.scrollTop = scrolled[index];
  if (place < 0 || focused === document.activeElement) return;
  const controls = controlsIn(element);
  const usable = controls.filter(({ disabled }) => !disabled);
  const twin = [controls[place], ...usable].find((each) => usable.includes(each) && nameOf(each) === name);
  // Keys that were meant for a field that has gone must not press a button.
  const next = isTyped(focused)
    ? null
    : (usable.find((each) => controls.indexOf(each) >= place) ?? usable.at(-1));
  (twin ?? next)?.focus({ preventScroll: true });
  if (Number.isInteger(start) && Number.isInteger(twin?.selectionStart)) twin.setSelectionRange(start, end);
}

/** Whatever `rebuild` does within `element`, what was typed into a field is in the new one of its name. */
export function keepingText(element, rebuild) {
  const fields = () => controlsIn(element).filter(isTyped);
  const typed = fields()
    .filter(({ value, defaultValue }) => value !== defaultValue)
    .map((each) => [
      nameOf(each),
      fields()
        .filter((other) => nameOf(other) === nameOf(each))
        .indexOf(each),
      each.value,
    ]);
  rebuild();
  for (const [name, index, value] of typed) {
    const twin = fields().filter((each) => nameOf(each) === name)[index];
    if (!twin || twin.value === value) continue;
    twin.value = value;
    twin.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

export const h = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export const wordmark = () =>
  h("h1", { class: "wordmark" }, h("img", { src: "/static/icon.svg", alt: "" }), "Hushboard");

export function toast(text) {
  const note = h("p", { class: "toast" }, text);
  fill(document.getElementById("toasts"), note);
  setTimeout(() => note.remove(), 5000);
}

/** A modal question. Each answer is [label, what it does, attributes]. */
export function ask(title, body, ...answers) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const choose = (action) => () => {
    dialog.close();
    action?.();
  };
  const buttons = answers.map(([label, action, attributes]) => button(label, choose(action), attributes));
  fill(dialog, h("h2", {}, title), body, h("div", { class: "row" }, buttons));
  document.body.append(dialog);
  dialog.showModal();
}

/** Something to read or set, over the page. It goes when it is closed, or when `parent` is emptied. */
export function leaflet(parent, title, body) {
  const dialog = h("dialog", { class: "leaflet", "aria-label": title, onclose: () => dialog.remove() });
  const close = button("Close", () => dialog.close(), { class: "small" });
  fill(dialog, h("header", {}, h("h2", {}, title), close), h("div", { class: "stack", tabindex: 0 }, body));
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeLeaflets() {
  for (const dialog of document.querySelectorAll(".leaflet")) dialog.close();
}

/** A form that asks for one code. */
export function codeForm(label, submit) {
  const input = h("input", {
    name: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    submit(input.value);
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    h("label", { class: "stack" }, label, input),
    h("button", { type: "submit", class: "primary" }, "Go on"),
  );
}
