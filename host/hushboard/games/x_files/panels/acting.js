// The second step of an agent's turn: influence, or a card with whatever it has to be aimed at.

import { button, h } from "/static/dom.js";
import { toggle } from "/static/widgets.js";
import { capitalised, counted } from "/static/words.js";
import { pickFrom } from "./cards.js";
import { answers, foot, question } from "./steps.js";
import { caseNamed, forPrice, ofType } from "./words.js";

const KRYCEKS_PROGRESS = 2;

/** Each is a field of the action, its question, and the words for a value. */
const AIMS = [
  ["region", "Go to", (region) => capitalised(region)],
  ["case", "Case", (name) => name],
  ["slot", "Cancel", (slot) => `Card ${slot}`],
  ["wound", `For +${KRYCEKS_PROGRESS}, wound`, (seat, view) => (seat ? view.agents[seat].name : "Nobody")],
];

export function actStep(turn) {
  const { me, picks, change } = turn;
  const picked = me.hand[picks.card];
  const pick = (place) => change({ card: place, aim: {} });
  return [
    question(
      "Play a card, or take influence.",
      `${me.name} has ${me.influence} influence${me.wounds ? ` and ${counted(me.wounds, "wound")}` : ""}.`,
    ),
    pickFrom(me.hand, picks.card, pick, (card) => card.unplayable),
    foot(picked ? playing(turn, picked) : taking(turn)),
  ];
}

function taking({ me, choices, act }) {
  const label = (heal) =>
    heal === me.income
      ? `Heal ${counted(heal, "wound")}`
      : heal
        ? `Heal ${heal}, take ${me.income - heal}`
        : `Take ${me.income} influence`;
  return answers(ofType(choices, "take").map((choice) => button(label(choice.heal ?? 0), () => act(choice))));
}

function playing({ view, choices, picks, act, change }, card) {
  let plays = ofType(choices, "play").filter((play) => play.card === card.name);
  const rows = AIMS.map(([field, title, inWords]) => {
    const values = [...new Set(plays.map((play) => play[field]))];
    const chosen = values.includes(picks.aim[field]) ? picks.aim[field] : values[0];
    plays = plays.filter((play) => play[field] === chosen);
    const option = (value) =>
      toggle(inWords(value, view), value === chosen, () => change({ aim: { ...picks.aim, [field]: value } }));
    const asked = values.length > 1 || (field === "region" && chosen);
    return (
      asked &&
      h(
        "div",
        { class: "xf-aim", role: "group", "aria-label": title },
        h("span", {}, title),
        values.map(option),
      )
    );
  });
  const [play] = plays;
  return [
    rows,
    play.case && card.progress !== null && h("p", { class: "xf-outcome" }, outcome(view, card, play)),
    answers(
      button("Back", () => change({ card: null })),
      button(`Play ${forPrice(card.cost)}`, () => act(play), { class: "primary" }),
    ),
  ];
}

function outcome(view, card, play) {
  const target = caseNamed(view, play.case);
  const total = target.progress + card.progress + (play.wound ? KRYCEKS_PROGRESS : 0);
  const guarded = target.face_down.length > (play.slot ? 1 : 0);
  const reaches = `${target.name} reaches ${total} of ${target.difficulty}`;
  if (total < target.difficulty) return `${reaches}.${guarded ? " The Syndicate may answer." : ""}`;
  return `${reaches}: solved${guarded ? ", unless the Syndicate stops it" : ""}.`;
}
