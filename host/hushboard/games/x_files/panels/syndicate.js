// The Syndicate's phone: laying cards, and being asked to trigger them.

import { button, refill } from "/static/dom.js";
import { cardButton, fan, pickFrom } from "./cards.js";
import { answer, answers, foot, question } from "./steps.js";
import { caseNamed, the } from "./words.js";

export function syndicateControls(turn) {
  const change = (changes) => {
    Object.assign(turn.draft, changes);
    show();
  };
  const show = () => refill(turn.box, (turn.view.step === "trigger" ? trigger : scheme)({ ...turn, change }));
  show();
}

function scheme(turn) {
  const { view, choices, draft, act, change } = turn;
  const { hand, influence } = view.syndicate;
  const usesOf = (card) => choices.filter((choice) => choice.card === card.name);
  const refusalOf = (card) => {
    if (usesOf(card).length) return null;
    if (!card.ally) return "No case has a free slot.";
    return view.step === "opening"
      ? "An ally waits for your first turn."
      : `You have only ${influence} influence.`;
  };
  const picked = hand[draft.card];
  return [
    question(
      "Lay cards face down on cases.",
      "Laying is free. You pay a card's cost only if you trigger it.",
    ),
    pickFrom(hand, draft.card, (place) => change({ card: place }), refusalOf),
    foot(
      picked
        ? [
            answers(usesOf(picked).map((use) => useButton(turn, picked, use))),
            button("Back", () => change({ card: null })),
          ]
        : button(view.step === "opening" ? "Done" : "End my turn", () => act({ type: "done" }), {
            class: "primary",
          }),
    ),
  ];
}

function useButton({ view, act }, card, use) {
  const go = () => act(use);
  if (use.type === "play")
    return answer(`Play openly for ${card.cost}`, view.ally && `${view.ally.name} is discarded`, go, {
      class: "primary",
    });
  const target = caseNamed(view, use.case);
  if (use.type === "lay")
    return answer(`Lay on ${target.name}`, `in ${the(target.region)}`, go, { class: "primary" });
  const old = target.face_down.find(({ slot }) => slot === use.slot).card;
  return answer(`Replace ${old.name}`, `on ${target.name}, for 1`, go);
}

function trigger({ view, draft, act, change }) {
  const target = caseNamed(view, view.investigating.case);
  const { influence } = view.syndicate;
  const slots = draft.slots ?? [];
  const price = target.face_down.reduce(
    (sum, { slot, card }) => sum + (slots.includes(slot) ? card.cost : 0),
    0,
  );
  const option = ({ slot, card }) => {
    const picked = slots.includes(slot);
    const flip = () => change({ slots: picked ? slots.filter((each) => each !== slot) : [...slots, slot] });
    const tooDear = !picked && price + card.cost > influence;
    return cardButton(card, picked, flip, tooDear && `You have only ${influence - price} influence for it.`);
  };
  const standing = `It stands at ${target.progress} of ${target.difficulty}`;
  return [
    question(
      `${view.agents[view.turn].name} put ${view.investigating.progress} progress on ${target.name}. Trigger a card?`,
      `${standing}${target.progress >= target.difficulty ? ", and will be solved" : ""}. You have ${influence} influence.`,
    ),
    fan(target.face_down.map(option)),
    foot(
      button(
        slots.length ? `Trigger for ${price}` : "Trigger nothing",
        () => act({ type: "trigger", slots }),
        {
          class: slots.length > 0 && "primary",
        },
      ),
    ),
  ];
}
