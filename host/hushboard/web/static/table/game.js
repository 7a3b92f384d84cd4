// The table screen during a game.

import { ask, button, fill, h, listed, refill, wordmark } from "../dom.js";
import { MapView } from "../map.js";
import { dot, headline, holderOf, log, seatNamed } from "../parts.js";
import { askWhoPlays, questions, undoButton } from "../questions.js";
import { Turn } from "../turn.js";
import { boardStatus } from "./board-status.js";
import { Buttons } from "./buttons.js";
import { invitation } from "./invitation.js";
import { Lights } from "./lights.js";
import { Magnets } from "./magnets.js";
import { Masked } from "./masked.js";

export class GamePage {
  /** The seat that someone chose to move on the screen, and the stamp at which they did. */
  #byHand = null;
  #parts = Object.fromEntries(
    ["status", "stage", "seats", "questions", "prompt", "coach", "log", "board", "tools"].map((name) => [
      name,
      h("div", { class: `part-${name}` }),
    ]),
  );

  constructor(host, panels) {
    const { game, board } = host.topics;
    Object.assign(this, { host, panels });
    this.map = new MapView(game.rows, board.gauge_column === null ? 0 : 1);
    this.lights = new Lights(this.map, board);
    this.magnets = new Magnets(host, this.map, panels);
    this.masked = new Masked(host, this.map, () => this.magnets.letGo());
    this.buttons = new Buttons(host);
    this.turn = new Turn(host, this.map, panels);
    this.map.onTap = (square) => this.#takerOfTaps().tap(square);
    host.onLeds = () => this.#showLeds();
    const parts = this.#parts;
    parts.prompt.setAttribute("aria-live", "polite");
    this.handbook = panels.handbook(game.view);
    this.invitation = invitation(host.topics.invitation);
    this.element = h(
      "div",
      { class: "game" },
      h("header", {}, wordmark(), h("p", { class: "quiet" }, game.title), parts.board, parts.tools),
      h("div", { class: "west" }, parts.status, parts.seats, this.invitation, panels.legend(game.view)),
      h("div", { class: "middle" }, parts.stage, this.map.element),
      h(
        "div",
        { class: "east" },
        parts.questions,
        h(
          "section",
          { class: "card next-step stack" },
          parts.prompt,
          this.turn.box,
          this.magnets.tray,
          this.buttons.element,
          this.masked.element,
          this.turn.asides,
        ),
        parts.coach,
        parts.log,
      ),
    );
  }

  close() {
    this.magnets.close();
    this.buttons.close();
  }

  #takerOfTaps() {
    if (this.turn.takesTaps) return this.turn;
    return this.host.topics.board.kind === "virtual" ? this.magnets : this.masked;
  }

  #showLeds() {
    const { leds, topics } = this.host;
    if (leds && !topics.board.lights) this.lights.showLeds(leds);
  }

  update(changed) {
    const { game, seating, board } = this.host.topics;
    if (!game) return;
    const parts = this.#parts;
    if (changed.has("game") || changed.has("seating")) {
      fill(parts.status, h("section", { class: "card" }, this.panels.status(game.view, seating.seats)));
      refill(parts.stage, this.panels.stage(game.view, seating.seats, null));
      refill(parts.log, log(game.log, seating.seats));
      fill(parts.questions, questions(this.host));
      fill(parts.tools, this.map.zoomButtons, this.handbook, undoButton(this.host), this.#leaveButton());
      this.invitation.classList.toggle("wanted", seating.seats.some(needsPhone));
    }
    if (changed.has("board")) {
      const where = board.gauge_column === null ? "The bottom rows" : "The last column";
      const counts =
        board.gauges.length > 0 && h("p", { class: "quiet" }, `${where}: ${listed(board.gauges)}`);
      fill(parts.board, boardStatus(board), counts);
      if (board.lights) this.lights.showScene(board.lights);
      this.#showLeds();
    }
    this.#showTurn();
  }

  #showTurn() {
    const { game, seating, board, hand } = this.host.topics;
    const { seats } = seating;
    const ready = hand.filter(({ choices }) => choices.length);
    const chosen = this.#byHand?.stamp === game.stamp && ready.find(({ seat }) => seat === this.#byHand.seat);
    const boardChosen = this.#byHand?.stamp === game.stamp && !this.#byHand.seat;
    const onBoard = board.handling && (boardChosen || this.panels.task(game.view) === "move");
    const onScreen = chosen || (onBoard ? null : ready[0]);
    const handling = onScreen ? null : board.handling;
    this.turn.offer(onScreen ?? hand[0], seats, Boolean(onScreen));
    this.panels.draw(this.map, game.view, { seats, lit: true, pieces: !board.handling });
    this.magnets.show(board.handling, board.kind === "virtual" && Boolean(handling));
    this.buttons.show(handling, this.panels.sensor(game.view));
    this.masked.show(board.masked, handling);
    const row = (seat) =>
      this.#seatRow(
        seat,
        ready.some((each) => each.seat === seat.name),
        onScreen?.seat,
      );
    refill(this.#parts.seats, h("ul", { class: "card seats" }, seats.map(row)));
    fill(this.#parts.prompt, this.#prompt(onScreen, handling));
    const tips = game.hints && !game.result ? this.panels.coach(game.view, handling) : [];
    fill(
      this.#parts.coach,
      tips.length > 0 &&
        h(
          "aside",
          { class: "card coach stack" },
          h("h2", {}, "First game?"),
          tips.map((tip) => h("p", {}, tip)),
        ),
    );
  }

  #prompt(onScreen, handling) {
    const { game, seating } = this.host.topics;
    const title = (text) => h("h2", { class: "headline" }, text);
    const task = this.panels.task(game.view);
    if (game.result) {
      const again = button("New game", () => this.host.send({ type: "close" }), { class: "primary" });
      const watch = () => this.host.send({ type: "steer", how: "toggle" });
      const replay = this.host.topics.playhead && button("Watch the replay", watch);
      return [
        title(headline(game, seating.seats, this.panels)),
        h("p", {}, game.result.reason),
        replay,
        again,
      ];
    }
    if (onScreen) {
      const seat = seatNamed(seating.seats, onScreen.seat);
      return title([dot(seat), task === "move" ? `${seat.title}'s move` : `${seat.title} to ${task}`]);
    }
    const unseated = seating.seats.filter((seat) => needsPhone(seat) && game.waiting_for.includes(seat.name));
    const wanted = unseated.length === 1 ? `the ${unseated[0].title} seat` : "a seat";
    const { preview, hint } = handling ?? {};
    const previewed = preview && seatNamed(seating.seats, preview.seat);
    return [
      title(headline(game, seating.seats, this.panels)),
      unseated.length > 0 && h("p", {}, `Scan the QR code with a phone, and take ${wanted}.`),
      previewed && h("p", { class: "preview", "--colour": previewed.colour }, preview.text),
      h("p", { class: "hint" }, preview ? previewHint(handling) : hint),
      seating.bots_wait &&
        !preview &&
        button("The bots wait for the pieces. Go on without them", () => this.host.send({ type: "go-on" }), {
          class: "link",
        }),
    ];
  }

  #seatRow(seat, canMove, onScreen) {
    const { game, board } = this.host.topics;
    const choose = (name) => () => {
      this.#byHand = { seat: name, stamp: game.stamp };
      this.#showTurn();
    };
    const small = (label, action, name) => button(label, action, { class: "small", "aria-label": name });
    const change = () => askWhoPlays(this.host, seat);
    let action = null;
    if (seat.name === onScreen) action = board.handling && small("Use the board", choose(null));
    else if (canMove) action = small("Move on screen", choose(seat.name), `Move ${seat.title} on screen`);
    else if (needsPhone(seat) && !game.result) action = small("Seat a bot", change);
    const holder = button(holderOf(seat), change, {
      class: "link",
      title: "Change who plays",
      "aria-label": `${holderOf(seat)}: change who plays ${seat.title}`,
      disabled: Boolean(game.result),
    });
    const note = this.panels.seatNote(game.view, seat.name);
    return h(
      "li",
      { class: game.waiting_for.includes(seat.name) && "waiting", "--colour": seat.colour },
      dot(seat),
      h("p", {}, seat.title, h("small", {}, holder, note && ` · ${note}`)),
      action,
    );
  }

  #leaveButton() {
    const close = (forGood) => () => this.host.send({ type: "close", for_good: forGood });
    const leave = () =>
      ask(
        "Leave this game?",
        h("p", {}, "Every move is saved. A game that is kept can be resumed, with the same seats."),
        ["Play on"],
        ["End it for good", close(true)],
        ["Keep it for later", close(false), { class: "primary" }],
      );
    return !this.host.topics.game.result && button("Leave", leave);
  }
}

const needsPhone = (seat) => seat.secretive && !seat.phone && !seat.bot;

const previewHint = ({ readings }) =>
  readings > 1 ? "Press Confirm, or Next if you meant something else." : "Press Confirm to make this move.";
