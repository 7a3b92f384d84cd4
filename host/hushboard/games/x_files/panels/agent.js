// An agent's turn, a step at a time.

import { button, h } from "/static/dom.js";
import { toggle } from "/static/widgets.js";
import { capitalised, counted } from "/static/words.js";
import { actStep } from "./acting.js";
import { card, hand, pickFrom, skills } from "./cards.js";
import { answer, answers, foot, question, trail } from "./steps.js";
import { showing, telling } from "./talk.js";
import { caseNamed, ofType, the } from "./words.js";

const STEPS = { choose, perk, move, answer: answerOffer, act: actStep, sift, buy };

export function agentPrompt(turn) {
  const { view, seat } = turn;
  const inTurn = view.active === seat.name && view.step !== "choose";
  return [inTurn && trail(view.step), STEPS[view.step]({ ...turn, me: view.agents[seat.name] })];
}

/** For a tap on the map. */
export function moveTo(square, { view, choices, act }) {
  const move = ofType(choices, "move").find(({ region }) =>
    view.map.regions[region].squares.includes(square),
  );
  if (move) act(move);
}

function choose({ view, choices, act }) {
  const option = (choice) => {
    const character = view.characters[choice.character];
    return answer(capitalised(choice.character), `${character.ability} ${skills(character)}`, () =>
      act(choice),
    );
  };
  return [
    question("Who are you?"),
    h("div", { class: "stack xf-list" }, ofType(choices, "choose").map(option)),
  ];
}

function perk({ me, act }) {
  return [
    question("As your turn starts, take one of these."),
    answers(
      answer("Heal a wound", `You have ${me.wounds}`, () => act({ type: "perk", heal: true })),
      answer("Take 1 influence", `You have ${me.influence}`, () => act({ type: "perk", heal: false })),
    ),
    hand(me.hand),
  ];
}

function move(turn) {
  const { view, me, choices, picks, act, change } = turn;
  if (picks.swapWith) return offer(turn);
  const casesIn = (region) => {
    const open = view.cases.filter((each) => each.region === region && !each.solved);
    return open.length
      ? `needs ${open.map((each) => each.difficulty - each.progress).join(" or ")} progress`
      : "no case";
  };
  const peeks = ofType(choices, "peek");
  const partners = [...new Set(ofType(choices, "offer").map(({ to }) => to))];
  const small = (label, onclick) => button(label, onclick, { class: "small" });
  return [
    question(`${me.name} is in ${the(me.region)}. Where to?`),
    answers(
      ofType(choices, "move").map((choice) =>
        answer(capitalised(choice.region), casesIn(choice.region), () => act(choice)),
      ),
      answer("Stay", casesIn(me.region), () => act({ type: "stay" })),
    ),
    h(
      "div",
      { class: "row extras" },
      peeks.length > 0 &&
        toggle("Look at a card, for 1", Boolean(picks.peeking), () => change({ peeking: !picks.peeking })),
      partners.map((seat) => small(`Swap with ${view.agents[seat].name}`, () => change({ swapWith: seat }))),
    ),
    picks.peeking && peeks.map((peek) => small(`Card ${peek.slot} on ${peek.case}`, () => act(peek))),
    telling(turn),
    hand(me.hand),
    showing(turn),
  ];
}

function offer({ view, me, picks, act, change }) {
  const { name } = view.agents[picks.swapWith];
  const picked = me.hand[picks.card];
  const send = () => act({ type: "offer", to: picks.swapWith, card: picked.name });
  return [
    question(`Which card do you offer ${name}?`, "One offer a turn. If it is declined, you may still move."),
    pickFrom(me.hand, picks.card, (place) => change({ card: place })),
    foot(
      answers(
        button("Back", () => change({ swapWith: null, card: null })),
        button("Offer it", send, { class: "primary", disabled: !picked }),
      ),
    ),
  ];
}

function answerOffer({ view, me, picks, act, change }) {
  const picked = me.hand[picks.card];
  return [
    question(`${view.agents[view.offer.from].name} offers you this card.`),
    card(view.offer.card),
    question("Pick one to give in return, or decline."),
    pickFrom(me.hand, picks.card, (place) => change({ card: place })),
    foot(
      answers(
        button("Decline", () => act({ type: "answer" })),
        button("Swap", () => act({ type: "answer", card: picked.name }), {
          class: "primary",
          disabled: !picked,
        }),
      ),
    ),
  ];
}

const PUT_BACK = {
  cigarette: "Put back a cigarette",
  evidence: "Put back evidence",
  nothing: "Keep them all",
};

function sift({ view, choices, act }) {
  const tokens = (count, kind) => Array.from({ length: count }, () => h("li", { class: kind }, kind));
  const options = ofType(choices, "put-back");
  const help =
    options[0].token === "nothing" ? "The bag had no extra token." : "One of them goes back in the bag.";
  return [
    question(`You solved ${caseNamed(view, view.investigating.case).name}, and drew these.`, help),
    h(
      "ul",
      { class: "xf-tokens" },
      tokens(view.drawn.evidence, "evidence"),
      tokens(view.drawn.cigarettes, "cigarette"),
    ),
    answers(
      options.map((choice, place) =>
        button(PUT_BACK[choice.token], () => act(choice), { class: !place && "primary" }),
      ),
    ),
  ];
}

function buy({ view, choices, act }) {
  const { price, pieces, of } = view.poster;
  const option = (choice, place) =>
    choice.pieces
      ? answer(
          `Buy ${counted(choice.pieces, "piece")}`,
          `for ${choice.pieces * price} evidence`,
          () => act(choice),
          { class: !place && "primary" },
        )
      : answer("Not now", "keep the evidence", () => act(choice));
  return [
    question(
      `The agents have ${view.evidence.pool} evidence.`,
      `The poster lacks ${counted(of - pieces, "piece")}.`,
    ),
    answers(ofType(choices, "buy").map(option)),
  ];
}
