// One seat's move, made on a screen: the game's controls, tied to the host and the map.

import { fill, h } from "./dom.js";

export class Turn {
  box = h("div", { class: "stack controls" });
  #key = null;
  #tap = null;

  constructor(host, map, panels) {
    Object.assign(this, { host, map, panels });
  }

  /** `hand` is what the host tells one seat, or nothing to put the controls away. */
  offer(hand, seats) {
    const key = hand?.choices.length ? `${hand.seat} ${hand.stamp}` : null;
    if (key === this.#key) return;
    this.#key = key;
    this.#tap = null;
    this.host.onWeighed = () => {};
    fill(this.box);
    this.map.draw("targets");
    this.map.draw("plan");
    if (!key) return;
    const { seat, stamp, view, choices } = hand;
    this.#tap = this.panels.controls({
      box: this.box,
      map: this.map,
      seat: seats.find(({ name }) => name === seat),
      view,
      choices,
      act: (action) => this.host.send({ type: "act", seat, stamp, action }),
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
