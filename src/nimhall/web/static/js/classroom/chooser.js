// A row of buttons that chooses what a slide shows. The choice outlasts polls.

import { announce, html } from "../lib/dom.js";
import { button, redraw } from "./parts.js";

export class Chooser {
  #chosen = "";
  #again = () => {};

  /** @param {string} name */
  constructor(name) {
    this.element = html("div", { class: "row", role: "group", "aria-label": name });
  }

  /**
   * @param {string[]} labels
   * @param {number} otherwise Which to show until one is chosen.
   * @param {(chosen: number) => void} show Called now, and at each choice.
   */
  offer(labels, otherwise, show) {
    this.#again = () => this.offer(labels, otherwise, show);
    const chosen = labels.includes(this.#chosen) ? labels.indexOf(this.#chosen) : otherwise;
    this.element.hidden = labels.length < 2;
    redraw(this.element, [labels, chosen], () =>
      labels.map((label, at) =>
        button(label, () => this.#choose(label), { class: "button small", "aria-pressed": String(at === chosen) }),
      ),
    );
    show(chosen);
  }

  /** @param {string} label */
  #choose(label) {
    this.#chosen = label;
    this.#again();
    announce(`Showing: ${label}.`);
  }
}
