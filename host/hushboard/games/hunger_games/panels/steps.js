// The line of words and the row of buttons that every step of a turn is made of.

import { button, fill, h, refill } from "/static/dom.js";
import { Verdict } from "/static/widgets.js";

export class Step {
  #verdict = new Verdict();
  #buttons = h("div", { class: "row hg-buttons" });
  /** A row of small buttons between the two. */
  extras = h("div", { class: "row extras hg-extras" });

  constructor(turn) {
    this.turn = turn;
    fill(turn.box, this.#verdict.element, this.extras, this.#buttons);
  }

  /** The host weighs `action`. Until it finds that legal, the buttons that commit to it are off. */
  show({ prompt, action, others = [], commits = [["Confirm", action]], after = "" }) {
    const committing = commits.map(([label, its]) =>
      button(label, () => this.turn.act(its), { class: "primary", disabled: true }),
    );
    refill(this.#buttons, others, committing);
    if (!action) this.#verdict.say(prompt);
    this.turn.weigh(action, ({ legal, preview }) => {
      this.#verdict.say(preview.text + (legal ? after : ""), legal ? "" : "danger");
      for (const each of committing) each.disabled = !legal;
    });
  }
}

/** For a step that is one tap on a square. Returns what a tap does. */
export function oneSquare(turn, type, prompt, drawn) {
  const step = new Step(turn);
  function show(square) {
    turn.draft.square = square;
    turn.map.draw("plan", square && drawn(square));
    step.show({ prompt, action: square && { type, square } });
  }
  show(turn.draft.square);
  return show;
}
