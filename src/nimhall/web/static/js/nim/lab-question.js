// One of the lab's questions to the server. Only the answer to its latest wording is ever kept.

import { asRefusal, post, Refusal } from "../lib/api.js";

const BAD_SETTINGS = 422;

/** @template Answer */
export class Question {
  /** @type {Answer | null} */
  answer = null;
  /** Why the server refused, if it did. */
  problem = "";
  #path;
  #wording;
  #onAnswer;
  #answered = "";
  #asking = false;
  #worthRetrying = false;

  /**
   * @param {string} path
   * @param {() => object} wording The request that the settings now call for.
   * @param {() => void} onAnswer
   */
  constructor(path, wording, onAnswer) {
    this.#path = path;
    this.#wording = wording;
    this.#onAnswer = onAnswer;
  }

  /** Whether the settings have changed since the last answer. */
  get stale() {
    return JSON.stringify(this.#wording()) !== this.#answered;
  }

  /** Asks if need be, one request at a time, and again until an answer fits the settings. */
  async ask() {
    if (this.#asking || !this.stale) return;
    this.#asking = true;
    const body = this.#wording();
    const reply = await post(this.#path, body).catch(asRefusal);
    this.#asking = false;
    if (JSON.stringify(body) !== JSON.stringify(this.#wording())) return void this.ask();
    this.#answered = JSON.stringify(body);
    [this.answer, this.problem] = reply instanceof Refusal ? [null, reply.message] : [reply, ""];
    this.#worthRetrying = reply instanceof Refusal && reply.status !== BAD_SETTINGS;
    this.#onAnswer();
  }

  /** Makes the question stale if it was refused for a reason that passes, such as a lock or a busy server. */
  forgetRefusal() {
    if (this.#worthRetrying) this.#answered = "";
  }
}
