// The rules in brief, the key to the lights, and tips for a first game.

import { chapter, helpButton } from "/static/dialogs.js";
import { mapKey, swatch } from "/static/widgets.js";
import { capitalised } from "/static/words.js";
import { skills } from "./cards.js";

const COACHED_ROUNDS = 2;

const goal = ({ poster, evidence }) =>
  `Solve cases to win evidence, and buy all ${poster.of} poster pieces with it. Each round the Syndicate conceals 1 evidence for every unsolved case, and wins with ${evidence.of}.`;

export function handbook(view) {
  const pages = () => [
    chapter("The race", goal(view)),
    chapter(
      "An agent's turn",
      "1. Move to a neighbouring region, swap a card with an agent in yours, or stay. Only the West and the Northeast do not touch.",
      "2. Play a card, or take 3 influence. Each one that you give up heals a wound.",
      "3. Draw a card.",
      "4. Buy poster pieces, if the agents have the evidence.",
    ),
    chapter(
      "Investigating",
      "The card's number, less 1 for each wound, is progress on a case in your region. The Syndicate may then pay to trigger the cards that lie face down on it.",
      "If the progress still reaches the difficulty, draw the reward from the bag. Cigarettes among it are worthless.",
    ),
    chapter(
      "The Syndicate's turn",
      "It conceals evidence and slips a cigarette into the bag. New cases are dealt, and it draws cards and takes influence. Then it lays cards face down, two to a case.",
    ),
    Object.entries(view.characters).map(([name, each]) =>
      chapter(capitalised(name), `${each.ability} ${skills(each)}`),
    ),
  ];
  return helpButton("How to play", pages);
}

export const legend = () =>
  mapKey([
    [swatch({ fill: "#ffe100" }), "Progress"],
    [swatch({ fill: "#6e6100" }), "Still needed"],
    [swatch({ fill: "#ff28c8" }), "Face down"],
    [swatch({ fill: "#9aa0aa" }), "Solved"],
  ]);

const TIPS = {
  choose: "Any agent will do. Scully gets the most out of the bag.",
  move: "A card can only investigate a case in the agent's own region, so go to one.",
  act: "Pick a card to see what it would do. Cards in an agent's two strong skills are free.",
  buy: "Buy whenever you can: spent evidence goes back into the bag, to be found again.",
};

export function coach(view) {
  if (view.round > COACHED_ROUNDS) return [];
  return [view.round === 0 && goal(view), TIPS[view.step]].filter(Boolean);
}
