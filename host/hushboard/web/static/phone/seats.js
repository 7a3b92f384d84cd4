// Taking, asking for and leaving seats.

import { ask, button, fill, h, wordmark } from "../dom.js";
import { dot, holderOf, questions } from "../parts.js";

export function seatList(host) {
  const row = (seat) => {
    const send = (type) => () => host.send({ type, seat: seat.name });
    const leave = () =>
      ask(
        `Leave the ${seat.title} seat?`,
        h("p", {}, "Anyone can then take it, and see what it knows."),
        ["Stay"],
        ["Leave it", send("leave"), { class: "primary" }],
      );
    const taken = seat.phone || seat.bot;
    const label = seat.mine ? "Leave" : taken ? "Ask" : "Take";
    return h(
      "li",
      {},
      dot(seat),
      h("p", {}, seat.title, h("small", {}, holderOf(seat))),
      button(label, seat.mine ? leave : send("claim"), {
        class: !taken && seat.secretive && "primary",
        "aria-label": `${label}: ${seat.title}`,
        disabled: !seat.mine && Boolean(seat.handover),
      }),
    );
  };
  return h("ul", { class: "card seats" }, host.topics.seating.seats.map(row));
}

export function seatPage(host) {
  const element = h("div", { class: "notice stack" });
  const update = () =>
    host.topics.game &&
    fill(
      element,
      wordmark(),
      h("h2", {}, `${host.topics.game.title}: pick your seat`),
      questions(host),
      seatList(host),
      h("p", { class: "quiet" }, "Seats at the table can be played on the board, with no phone."),
    );
  return { element, update };
}
