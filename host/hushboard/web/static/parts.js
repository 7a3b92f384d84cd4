// What the table screen and the phones both show: who holds a seat, whose turn it is, and the log.

import { capitalised, h, listed } from "./dom.js";

export const seatNamed = (seats, name) => seats.find((seat) => seat.name === name);

export const dot = (seat) => h("span", { class: "dot", "--colour": seat.colour });

export function holderOf(seat) {
  if (seat.mine) return "This phone";
  if (seat.bot) return `${capitalised(seat.bot)} bot`;
  if (seat.phone) return "On a phone";
  return seat.secretive ? "Needs a phone" : "At the table";
}

const MOST_NAMED = 4;

export function headline(game, seats, panels) {
  const own = panels.headline(game.view, seats);
  if (own || game.result) return own || game.outcome;
  const titles = game.waiting_for.map((name) => seatNamed(seats, name).title);
  return `${titles.length > MOST_NAMED ? `${titles.length} players` : listed(titles)} to ${panels.task(game.view)}`;
}

/** The host sends the latest line first. Rounds stay in that order, and read forwards within. */
export function log(lines, seats) {
  const rounds = [[]];
  for (const line of lines) {
    rounds.at(-1).unshift(line);
    if (line.heading) rounds.push([]);
  }
  // Without a heading, these would read as the end of the round above them.
  if (rounds.length > 1 && rounds.at(-1).length) rounds.at(-1).unshift({ text: "Earlier", heading: true });
  const item = ({ text, seat, heading }) =>
    h("li", { class: heading && "heading", "--colour": seatNamed(seats, seat)?.colour }, text);
  return h("ol", { class: "log", tabindex: 0, "aria-label": "What has happened" }, rounds.flat().map(item));
}
