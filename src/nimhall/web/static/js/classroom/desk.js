// What the control view and the projector view share: the room's feed, its slide and its steps.

import { reporting } from "../lib/api.js";
import { announce, byId, html } from "../lib/dom.js";
import { Feed } from "./feed.js";
import { lobby } from "./lobby.js";
import { MONTY_SLIDES } from "./monty-slides.js";
import { NIM_SLIDES } from "./nim-slides.js";
import { button, counted, redraw, requestId } from "./parts.js";

/** @import { RoomView, Scene } from "./views.js" */

/** @type {Record<string, string>} */
const STEPS = {
  join: "Join",
  predict: "Predict",
  play: "Play",
  pool: "Pool",
  propose: "Propose",
  explain: "Explain",
  vote: "Vote again",
};

/** @template {RoomView} View */
export class Desk {
  /** @type {Scene<RoomView> | null} */
  #scene = null;
  #stage = "";
  #banner = html("p", { class: "banner" });
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} below What follows the room's address.
   * @param {(view: View) => void} showRest
   */
  constructor(below, showRest) {
    /** @type {Feed<View>} */
    this.feed = new Feed(
      `/api/teach/rooms/${byId("room").dataset.code}${below}`,
      (view) => {
        this.#showSteps(view);
        this.#showSlide(view);
        showRest(view);
      },
      // The server then answers with the sign-in form, or says that the room is gone.
      () => location.reload(),
    );
    this.feed.follow();
  }

  /**
   * Actions go one at a time, in order. It rejects with a Refusal.
   * @param {object} action
   */
  send(action) {
    const send = () => this.feed.send({ request: requestId(), action });
    this.#queue = this.#queue.then(send, send);
    return this.#queue;
  }

  /** @param {object} action Its refusal is shown at the top of the page. */
  act(action) {
    return reporting(byId("problem"), () => this.send(action));
  }

  /** @param {number} steps */
  turn(steps) {
    const { view } = this.feed;
    const stage = view?.stages[view.stages.indexOf(view.stage) + steps];
    if (stage) this.#go(stage);
  }

  /** Asks first if any game of Nim is unfinished. */
  mayEndGames() {
    const running = this.feed.view?.nim?.running;
    return !running || confirm(`This ends ${counted(running, "unfinished game")}. Go on?`);
  }

  /** @param {string} stage */
  #go(stage) {
    if (!["propose", "explain"].includes(stage) || this.mayEndGames()) this.act({ do: "Go", stage });
  }

  /** @param {View} view */
  #showSteps({ stages, stage }) {
    redraw(byId("steps"), stage, () => [
      ...stages.map((step) =>
        button(STEPS[step], () => this.#go(step), { class: "step", "aria-current": step === stage && "step" }),
      ),
      button("Next step", () => this.turn(1), {
        class: "button small",
        "aria-disabled": String(stage === stages.at(-1)),
      }),
    ]);
  }

  /** @param {View} view */
  #showSlide(view) {
    if (!this.#scene || view.stage !== this.#stage) {
      const slides = view.lesson === "monty" ? MONTY_SLIDES : NIM_SLIDES;
      this.#scene = (slides[view.stage] ?? lobby)((choice) => this.act({ do: "Show", choice }));
      this.#stage = view.stage;
      byId("slide").replaceChildren(this.#banner, this.#scene.element);
      announce(`Step ${view.stages.indexOf(view.stage) + 1} of ${view.stages.length}: ${STEPS[view.stage]}.`);
    }
    const notes = [
      view.rehearsal && "Rehearsal: these students and their results are simulated.",
      view.options.ended && "This lesson has ended.",
    ];
    this.#banner.textContent = notes.filter(Boolean).join(" ");
    this.#scene.show(view);
  }
}
