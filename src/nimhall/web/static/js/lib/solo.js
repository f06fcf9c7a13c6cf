// The page's end of a match that belongs to this browser (web/solo.py).

import { post, Refusal, reporting, request } from "./api.js";
import { byId } from "./dom.js";
import { pause } from "./motion.js";

const HEARTBEAT_MILLISECONDS = 3000;

/** So that the page says when the server has gone without waiting for a move to fail. */
async function watchServer() {
  for (;;) {
    await pause(HEARTBEAT_MILLISECONDS);
    if (!document.hidden) await request("/api/ping").catch(() => {});
  }
}
watchServer();

/** @template {{version: string}} Snapshot */
export class Solo {
  /** @type {Snapshot | null} */
  snapshot = null;
  #busy = false;

  /**
   * @param {string} path
   * @param {(snapshot: Snapshot, action: string) => Promise<void> | void} show Gets "load", "new" or the action.
   * @param {HTMLElement} problem Where refusals appear.
   */
  constructor(path, show, problem = byId("problem")) {
    this.path = path;
    this.show = show;
    this.problem = problem;
  }

  /**
   * Resumes the stored match if it is `wanted`, or else starts one.
   * @param {object} setup
   * @param {(stored: Snapshot) => boolean} wanted
   */
  open(setup = {}, wanted = () => true) {
    return this.#alone(this.problem, async () => {
      const stored = await request(this.path);
      if (stored && wanted(stored)) await this.#accept(stored, "load");
      else await this.#accept(await post(`${this.path}/new`, setup), "new");
    });
  }

  /**
   * @param {object} setup
   * @param {HTMLElement} problem
   */
  start(setup, problem = this.problem) {
    return this.#alone(problem, async () => this.#accept(await post(`${this.path}/new`, setup), "new"));
  }

  /**
   * @param {string} action
   * @param {object} [details]
   */
  act(action, details = {}) {
    return this.#alone(this.problem, async () => {
      try {
        const body = { version: this.snapshot?.version, ...details };
        await this.#accept(await post(`${this.path}/${action}`, body), action);
      } catch (error) {
        // Another tab moved, or this very request got through before the connection dropped.
        if (error instanceof Refusal && error.status === 409) await this.#reload();
        else throw error;
      }
    });
  }

  async #reload() {
    const snapshot = await request(this.path);
    if (snapshot) await this.#accept(snapshot, "load");
  }

  /**
   * @param {Snapshot} snapshot
   * @param {string} action
   */
  async #accept(snapshot, action) {
    this.snapshot = snapshot;
    await this.show(snapshot, action);
  }

  /**
   * Whatever is asked for during a request or its animation is ignored.
   * @param {HTMLElement} problem
   * @param {() => Promise<void>} work
   */
  async #alone(problem, work) {
    if (this.#busy) return;
    this.#busy = true;
    document.body.dataset.busy = "";
    try {
      await reporting(problem, work);
    } finally {
      this.#busy = false;
      delete document.body.dataset.busy;
    }
  }
}
