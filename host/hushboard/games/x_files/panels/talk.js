// What an agent may say at any time, and what a seat has on show out of turn.

import { ask } from "/static/dialogs.js";
import { button, h } from "/static/dom.js";
import { hand } from "./cards.js";
import { caseNamed, ofType, playerAt } from "./words.js";

export function idle(turn) {
  const own = playerAt(turn.view, turn.seat.name);
  return !turn.view.winner && own.cards > 0 && [hand(own.hand), telling(turn), showing(turn)];
}

export function telling({ view, choices, act }) {
  const tell = (choice) => {
    const { card } = caseNamed(view, choice.case).face_down.find(({ slot }) => slot === choice.slot);
    const help = h("small", {}, `Card ${choice.slot} on ${choice.case}. ${card.text}`);
    return button([`Tell everyone of ${card.name}`, help], () => act(choice), { class: "small" });
  };
  return ofType(choices, "tell").map(tell);
}

export function showing({ choices, act }) {
  const warn = (choice) => () =>
    ask(
      "Show your hand?",
      h("p", {}, "Everyone will see these cards, and that includes the Syndicate."),
      ["Keep it hidden"],
      ["Show it", () => act(choice), { class: "primary" }],
    );
  return ofType(choices, "show").map((choice) => button("Show my hand", warn(choice), { class: "small" }));
}
