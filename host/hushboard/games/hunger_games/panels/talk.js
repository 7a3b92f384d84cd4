// Private messages, which bind nobody.

import { liveLeaflet } from "/static/dialogs.js";
import { h } from "/static/dom.js";
import { colourOf, dot } from "/static/parts.js";
import { recall, remember } from "/static/storage.js";
import { toggle } from "/static/widgets.js";
import { capitalised, listed } from "/static/words.js";
import { lineForm } from "./line-form.js";

const LONGEST_MESSAGE = 300;

/** The browser keeps how many a seat has read, and in which game. */
const readKey = (seat) => `hunger-games.read.${seat.name}`;

export function unread({ view, seat, gameId }) {
  const [game, read] = (recall(readKey(seat)) ?? "").split(" ").map(Number);
  return view.messages_received - (game === gameId ? read : 0);
}

export function openTalk(hand) {
  hand.notes.to ??= new Set();
  liveLeaflet(hand, "Talk", page);
}

function page({ view, seat, seats, notes, gameId, act }) {
  remember(readKey(seat), `${gameId} ${view.messages_received}`);
  document.querySelector(".hg-unread")?.remove();
  const others = seats.filter(({ name }) => name !== seat.name);
  if (others.length === 1) notes.to.add(others[0].name);
  const send = (text) => act({ type: "say", to: [...notes.to], text });
  const form = lineForm("Message", LONGEST_MESSAGE, "Send", send, !notes.to.size);

  function addressee(other) {
    const flip = ({ currentTarget }) => {
      if (!notes.to.delete(other.name)) notes.to.add(other.name);
      currentTarget.setAttribute("aria-pressed", notes.to.has(other.name));
      form.querySelector("button").disabled = !notes.to.size;
    };
    return toggle([dot(other), other.title], notes.to.has(other.name), flip);
  }

  const message = ({ seat: from, to, text }) =>
    h(
      "li",
      { "--colour": colourOf(seats, from) },
      h("small", {}, `${capitalised(from)} to ${listed(to.map(capitalised))}`),
      text,
    );
  return [
    view.phase !== "over" && [
      h(
        "p",
        { class: "quiet" },
        "Pick who may read it. Nobody else learns that you wrote, and nothing binds.",
      ),
      h("div", { class: "hg-addressees" }, others.map(addressee)),
      form,
    ],
    h("ol", { class: "hg-messages" }, view.messages.map(message).reverse()),
  ];
}
