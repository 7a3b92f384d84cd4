// A phone that holds one seat or several.

import { button, fill, h } from "../dom.js";
import { MapView } from "../map.js";
import { dot, headline, log, questions, seatNamed, undoButton } from "../parts.js";
import { Turn } from "../turn.js";
import { seatList } from "./seats.js";

const FINGER_PX = 34;

export class PlayPage {
  #seat = null;
  /** The seat whose player has said that nobody else is looking. */
  #uncovered = null;
  #lookedAt = null;
  #tabs = h("nav", { class: "tabs", "aria-label": "Your seats" });
  #status = h("div", { class: "part-status" });
  #prompt = h("div", { class: "stack", "aria-live": "polite" });
  #questions = h("div", { class: "part-questions" });
  #menu = h("dialog", { class: "menu", "aria-label": "Log and seats" });

  constructor(host, panels) {
    Object.assign(this, { host, panels });
    this.map = new MapView(host.topics.game.rows);
    this.turn = new Turn(host, this.map, panels);
    this.map.onTap = (square) => this.turn.tap(square);
    this.play = h(
      "div",
      { class: "play" },
      h(
        "header",
        {},
        this.#tabs,
        this.map.zoomButtons,
        button("Menu", () => this.#menu.showModal(), { class: "small" }),
      ),
      this.#status,
      this.map.element,
      h("section", { class: "sheet stack" }, this.#prompt, this.turn.box),
      this.#menu,
    );
    this.element = h("div");
  }

  update(changed) {
    const { game, seating, hand } = this.host.topics;
    if (!hand?.length) return;
    if (changed.has("hand") || !this.#hand) this.#followTheTurn();
    const { seats } = seating;
    const seat = seatNamed(seats, this.#seat);
    if (seats.some((each) => each.handover) || seating.undo?.waiting_for.length) {
      this.#menu.close();
    }
    fill(this.#questions, questions(this.host));
    if (this.#needsCover(seat)) return this.#cover(seat);
    this.#uncovered = seat;
    if (!this.play.isConnected) fill(this.element, this.play, this.#questions);
    const { view, log: lines } = this.#hand;
    fill(
      this.#tabs,
      hand.map((each) => this.#tab(seatNamed(seats, each.seat))),
    );
    fill(this.#status, this.panels.status(view));
    this.panels.draw(this.map, view, { seats, lit: false, pieces: true });
    this.turn.offer(this.#hand, seats);
    fill(this.#prompt, !this.turn.isOpen && this.#waiting(game, seats, lines));
    this.#fillMenu(seats, lines);
    this.#look(view);
  }

  get #hand() {
    return this.host.topics.hand.find(({ seat }) => seat === this.#seat);
  }

  #followTheTurn() {
    const { game, hand } = this.host.topics;
    if (this.#hand && game.waiting_for.includes(this.#seat)) return;
    this.#seat = (hand.find(({ seat }) => game.waiting_for.includes(seat)) ?? this.#hand ?? hand[0]).seat;
  }

  /** With several seats, the phone is covered on the way to or from any that has secrets. */
  #needsCover(seat) {
    const { game, seating } = this.host.topics;
    const mine = seating.seats.filter((each) => each.mine);
    const before = this.#uncovered;
    if (mine.length < 2 || game.result || before?.name === seat.name) return false;
    return before ? before.secretive || seat.secretive : mine.some((each) => each.secretive);
  }

  #cover(seat) {
    const uncover = () => {
      this.#uncovered = seat;
      this.update(new Set());
    };
    this.#uncovered = null;
    this.#menu.close();
    fill(
      this.element,
      h(
        "div",
        { class: "notice cover stack", "--colour": seat.colour },
        h("h1", {}, `Pass the phone to ${seat.title}`),
        h("p", { class: "quiet" }, "Everyone else, look away."),
        button(`I am ${seat.title}`, uncover, { class: "primary large" }),
      ),
      this.#questions,
    );
  }

  #tab(seat) {
    const choose = () => {
      this.#seat = seat.name;
      this.update(new Set());
    };
    return button([dot(seat), h("span", { class: "name" }, seat.title)], choose, {
      "aria-label": seat.title,
      "aria-pressed": String(seat.name === this.#seat),
    });
  }

  #waiting(game, seats, lines) {
    const latest = game.result?.reason ?? lines.find(({ heading }) => !heading)?.text;
    return [h("h2", { class: "headline" }, headline(game, seats)), h("p", { class: "quiet" }, latest)];
  }

  #fillMenu(seats, lines) {
    fill(
      this.#menu,
      h(
        "div",
        { class: "row" },
        undoButton(this.host),
        button("Back to the map", () => this.#menu.close(), { class: "primary" }),
      ),
      log(lines, seats),
      seatList(this.host),
      this.panels.legend(),
    );
  }

  /** Once a turn, so that it never fights a player who is looking around. */
  #look(view) {
    const { game } = this.host.topics;
    const key = game.result ? "over" : `${this.#seat} ${this.turn.isOpen && this.#hand.stamp}`;
    const square = this.panels.focus(view, this.#seat);
    if (key === this.#lookedAt) return;
    if (game.result) this.map.camera.showAll();
    else if (square && (this.turn.isOpen || !this.#lookedAt)) this.map.lookAt(square, FINGER_PX);
    this.#lookedAt = key;
  }
}
