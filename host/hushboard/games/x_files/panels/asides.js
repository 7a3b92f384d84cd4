// What a seat has on show out of turn, and what an agent may say at any time.

import { ask, button, h } from "/static/dom.js";
import { hand } from "./cards.js";
import { caseNamed, ofType, playerAt } from "./words.js";

export function idle({ view, seat }) {
  const own = playerAt(view, seat.name);
  return !view.winner && own.cards > 0 && hand(own.hand);
}

export function asides({ view, choices, act }) {
  const overheard = h("p", {}, "Everyone is told, and that includes the Syndicate.");
  const show = (choice) =>
    button(
      "Show hand",
      () =>
        ask(
          "Show your hand?",
          overheard,
          ["Keep it hidden"],
          ["Show it", () => act(choice), { class: "primary" }],
        ),
      { class: "small" },
    );
  const tells = ofType(choices, "tell").map((choice) => {
    const { card } = caseNamed(view, choice.case).face_down.find(({ slot }) => slot === choice.slot);
    return [`${card.name}, on ${choice.case}`, () => act(choice)];
  });
  return [
    ofType(choices, "show").map(show),
    tells.length > 0 &&
      button("Tell", () => ask("Tell what you saw?", overheard, ...tells, ["Say nothing"]), {
        class: "small",
      }),
  ];
}
