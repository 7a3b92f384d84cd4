// One seat's move, made on a screen: the game's controls, tied to the host and the map.

import { fill, h } from "./dom.js";

const DOUBLE_TAP_MS = 1000;

export class Turn {
  box = h("div", { class: "stack controls" });
  #key = null;
  #tap = null;
  /** The controls' notes on a half-made move, which outlive the moves of others in the same turn. */
  #draft = {};

  constructor(host, map, panels) {
    Object.assign(this, { host, map, panels });
  }

  /** `hand` is what the host tells one seat, or nothing to put the controls away. */
  offer(hand, seats) {
    const key = hand?.choices.length ? `${hand.seat} ${hand.stamp}` : null;
    if (key === this.#key) return;
    this.#key = key;
    if (!key || this.#draft.seat !== hand.seat) this.#draft = { seat: hand?.seat };
    this.#tap = null;
    this.host.onWeighed = () => {};
    fill(this.box);
    this.map.draw("targets");
    this.map.draw("plan");
    if (!key) return;
    const { seat, stamp, view, choices } = hand;
    let actedAt = -Infinity;
    this.#tap = this.panels.controls({
      box: this.box,
      map: this.map,
      seat: seats.find(({ name }) => name === seat),
      view,
      choices,
      draft: this.#draft,
      act: (action) => {
        if (performance.now() - actedAt < DOUBLE_TAP_MS) return;
        actedAt = performance.now();
        this.#draft = { seat };
        this.host.send({ type: "act", seat, stamp, action });
      },
      weigh: (action, then) => {
        const asked = JSON.stringify(action);
        this.host.onWeighed = (answer) => JSON.stringify(answer.action) === asked && then(answer);
        this.host.send({ type: "weigh", seat, action });
      },
    });
  }

  get isOpen() {
    return this.#key !== null;
  }

  tap(square) {
    this.#tap?.(square);
  }
}
