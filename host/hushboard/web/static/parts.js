// What the table screen and the phones both show: the log, whose turn it is, and the table's questions.

import { ask, button, capitalised, h, listed } from "./dom.js";

export const seatNamed = (seats, name) => seats.find((seat) => seat.name === name);

export const dot = (seat) => h("span", { class: "dot", "--colour": seat.colour });

export function holderOf(seat) {
  if (seat.mine) return "This phone";
  if (seat.bot) return `Bot (${seat.bot})`;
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

function undoDetails({ lines }) {
  return [
    h(
      "ul",
      { class: "plain" },
      lines.slice(0, 8).map(({ text }) => h("li", {}, text)),
    ),
    lines.some(({ reveals }) => reveals) &&
      h("p", { class: "warning" }, "This has already shown something that cannot be unseen."),
    h("p", { class: "quiet" }, "Any dice that the host rolled will fall the same way again."),
  ];
}

export function undoButton(host) {
  const { game, seating } = host.topics;
  const { undo } = seating;
  const confirm = () =>
    ask(
      "Take this back?",
      undoDetails(undo),
      ["Keep it"],
      ["Take it back", () => host.send({ type: "undo", stamp: game.stamp }), { class: "primary" }],
    );
  return button("Undo", confirm, { disabled: !undo?.my_sides.length || undo.waiting_for.length > 0 });
}

const question = (text, details, ...buttons) =>
  h(
    "section",
    { class: "card question stack", role: "alert" },
    h("h2", {}, text),
    details,
    h("div", { class: "row" }, buttons),
  );

function undoQuestion(host) {
  const { game, seating } = host.topics;
  const { undo } = seating;
  if (!undo?.waiting_for.length) return null;
  const vote = (agree) => () => host.send({ type: "undo", stamp: game.stamp, agree });
  if (!undo.my_sides.some((side) => undo.waiting_for.includes(side))) {
    const withdraw = undo.my_sides.length > 0 && button("Never mind", vote(false));
    const awaited = undo.waiting_for.map((side) => undo.titles[side]);
    return question(`Undo: waiting for ${listed(awaited)} to agree`, null, withdraw);
  }
  return question(
    "Another player asks to take this back",
    undoDetails(undo),
    button("Refuse", vote(false)),
    button("Agree", vote(true), { class: "primary" }),
  );
}

function handoverQuestion(host, seat) {
  if (!seat.handover) return null;
  const { seconds, mine } = seat.handover;
  const isTable = host.topics.role === "table";
  const answer = (allow) => () => host.send({ type: "answer-claim", seat: seat.name, allow });
  const askAgain = () =>
    ask(
      `Give away the ${seat.title} seat?`,
      h("p", {}, "The other phone will see all its secrets."),
      ["Keep my seat", answer(false), { class: "primary" }],
      ["Give it away", answer(true)],
    );
  const asker = mine ? "this phone" : "another phone";
  const text = seconds
    ? `The ${seat.title} seat moves to ${asker} in ${seconds} s`
    : `${capitalised(asker)} asks for the ${seat.title} seat`;
  const details = mine
    ? "Its player or the table screen has to allow it."
    : seat.secretive && "Whoever gets the seat sees its secrets.";
  return question(
    text,
    details && h("p", { class: "quiet" }, details),
    (isTable || seat.mine || mine) && button(seat.mine ? "Keep my seat" : "Cancel", answer(false)),
    seat.mine && button("Hand it over", seat.secretive ? askAgain : answer(true)),
    isTable && !seconds && button("Start the countdown", answer(true)),
  );
}

export const questions = (host) => [
  host.topics.seating.seats.map((seat) => handoverQuestion(host, seat)),
  undoQuestion(host),
];
