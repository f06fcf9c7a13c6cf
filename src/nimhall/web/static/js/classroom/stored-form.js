// A form for values that the room stores. It follows them, but leaves alone what is typed and not yet submitted.

import { onSubmit } from "./parts.js";

export class StoredForm {
  /** @type {Set<unknown>} */
  #editedFields = new Set();
  #shown = "";
  #subject = "";

  /**
   * @param {HTMLFormElement} form
   * @param {(fields: Record<string, string>) => Promise<unknown>} submit
   */
  constructor(form, submit) {
    this.form = form;
    form.addEventListener("input", ({ target }) => this.#editedFields.add(target));
    onSubmit(form, (fields) => {
      this.#editedFields.clear();
      return submit(fields);
    });
  }

  /** Whether anything was typed since the last submission. */
  get edited() {
    return this.#editedFields.size > 0;
  }

  /**
   * @param {Record<string, unknown>} values By the fields' names.
   * @param {string} subject What the values are about. Typing about another subject is replaced.
   */
  show(values, subject = "") {
    if (subject !== this.#subject) this.#editedFields.clear();
    else if (JSON.stringify(values) === this.#shown) return;
    [this.#shown, this.#subject] = [JSON.stringify(values), subject];
    for (const [name, value] of Object.entries(values)) {
      const field = /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
      if (!this.#editedFields.has(field)) field.value = String(value);
    }
  }
}
