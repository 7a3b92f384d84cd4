// A hunter's choice of character.

import { button, fill, h } from "/static/dom.js";
import { entry } from "/static/widgets.js";
import { capitalised } from "/static/words.js";

export function pickControls({ box, view, choices, draft, act }) {
  const pickOf = (name) => choices.find(({ character }) => character === name);
  const confirm = button("Confirm", () => act(pickOf(draft.character)), {
    class: "primary",
    disabled: !pickOf(draft.character),
  });
  const option = ([name, { title, help }]) => {
    const holder = Object.keys(view.hunters).find((hunter) => view.hunters[hunter].character === name);
    const onchange = () => {
      draft.character = name;
      confirm.disabled = false;
    };
    const checked = !holder && draft.character === name;
    const input = { type: "radio", name: "character", checked, disabled: Boolean(holder), onchange };
    return entry(input, capitalised(title), holder ? `Taken by ${capitalised(holder)}.` : help);
  };
  fill(
    box,
    h("p", { class: "ask" }, "Choose your hunter, openly."),
    h("div", { class: "entries" }, Object.entries(view.handbook.hunters).map(option)),
    confirm,
  );
  return () => {};
}
