// The Syndicate's phone: laying cards, and being asked to trigger them.

import { button, h } from "/static/dom.js";
import { capitalised } from "/static/words.js";
import { card, cardButton, fan, pickFrom } from "./cards.js";
import { answer, answers, foot, question } from "./steps.js";
import { caseNamed, forPrice, ofType } from "./words.js";

export function syndicatePrompt(turn) {
  if (turn.view.step === "trigger") return trigger(turn);
  const picked = turn.view.syndicate.hand[turn.picks.card];
  return picked ? place(turn, picked) : scheme(turn);
}

const usesOf = (choices, { name }) => choices.filter((choice) => choice.card === name);

function scheme({ view, choices, act, change }) {
  const { hand, influence } = view.syndicate;
  const opening = view.step === "opening";
  const refusalOf = (held) => {
    if (usesOf(choices, held).length) return null;
    if (!held.ally) return "No case has a free slot.";
    return opening ? "An ally waits for your first turn." : `You have only ${influence} influence.`;
  };
  const free = new Set(ofType(choices, "lay").map((lay) => lay.case)).size;
  return [
    question(
      "Pick a card to lay face down.",
      `Laying is free: you pay a card's cost only if you trigger it. You have ${influence} influence.`,
    ),
    pickFrom(hand, null, (picked) => change({ card: picked }), refusalOf),
    // It is not the obvious thing to press while a card could still be laid for nothing.
    foot(
      button(opening ? "Done" : "End my turn", () => act({ type: "done" }), { class: !free && "primary" }),
    ),
  ];
}

function place(turn, picked) {
  const { view, choices, act, change } = turn;
  const uses = usesOf(choices, picked);
  const openly = (use) =>
    answer(
      `Play openly ${forPrice(picked.cost)}`,
      view.ally && `${view.ally.name} is discarded`,
      () => act(use),
      {
        class: "primary",
      },
    );
  return [
    question(picked.ally ? "Bring in this ally?" : "On which case?"),
    card(picked),
    ofType(uses, "play").map(openly),
    view.cases.map((target) => placesOn(turn, target, uses)),
    foot(button("Back", () => change({ card: null }))),
  ];
}

function placesOn({ view, act }, target, uses) {
  const { name, region, progress, difficulty, reward } = target;
  const option = (use) => {
    if (use.type === "lay")
      return button("Lay it here", () => act(use), { class: "primary", "aria-label": `Lay on ${name}` });
    const old = target.face_down.find(({ slot }) => slot === use.slot).card;
    return answer(`Take back ${old.name}`, "and lay it here, for 1", () => act(use));
  };
  const here = uses.filter((use) => use.case === name);
  const agents = Object.values(view.agents).filter((agent) => agent.character && agent.region === region);
  const facts = [
    capitalised(region),
    `${progress} of ${difficulty}`,
    `reward ${reward}`,
    ...agents.map((agent) => agent.name),
  ];
  return (
    here.length > 0 &&
    h(
      "div",
      { class: "xf-target", role: "group", "aria-label": name },
      h("p", {}, h("b", {}, name), h("small", {}, facts.join(" · "))),
      answers(here.map(option)),
    )
  );
}

function trigger({ view, picks, act, change }) {
  const target = caseNamed(view, view.investigating.case);
  const { influence } = view.syndicate;
  const slots = picks.slots ?? [];
  const price = target.face_down.reduce(
    (sum, laid) => sum + (slots.includes(laid.slot) ? laid.card.cost : 0),
    0,
  );
  const option = ({ slot, card: laid }) => {
    const picked = slots.includes(slot);
    const flip = () => change({ slots: picked ? slots.filter((each) => each !== slot) : [...slots, slot] });
    const tooDear = !picked && price + laid.cost > influence;
    return cardButton(laid, picked, flip, tooDear && `You have only ${influence - price} influence for it.`);
  };
  const standing = `It stands at ${target.progress} of ${target.difficulty}`;
  return [
    question(
      `${view.agents[view.active].name} put ${view.investigating.progress} progress on ${target.name}. Trigger a card?`,
      `${standing}${target.progress >= target.difficulty ? ", and will be solved" : ""}. You have ${influence} influence.`,
    ),
    fan(target.face_down.map(option)),
    foot(
      button(
        slots.length ? `Trigger ${forPrice(price)}` : "Trigger nothing",
        () => act({ type: "trigger", slots }),
        {
          class: slots.length > 0 && "primary",
        },
      ),
    ),
  ];
}
