// The lab's host. One hidden setting holds him as the command line writes him, such as "offers:1,1/2".

import { byId } from "../lib/dom.js";

/** @import { Chance } from "./chances.js" */

const written = byId("host", HTMLInputElement);
const kind = byId("host-kind", HTMLSelectElement);
const dials = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".host-chance"))].map((row) => {
  const [slider, text] = row.querySelectorAll("input");
  slider.addEventListener("input", () => {
    text.value = slider.value;
    write();
  });
  text.addEventListener("input", write);
  return { row, slider, text };
});
kind.addEventListener("input", write);

/** Shows the dials of the chosen host, and returns them. */
function chosenDials() {
  for (const { row } of dials) row.hidden = row.dataset.host !== kind.value;
  return dials.filter(({ row }) => !row.hidden);
}

function write() {
  const chances = chosenDials().map(({ text }) => text.value.trim());
  written.value = chances.length ? `${kind.value}:${chances.join(",")}` : kind.value;
}

/** Sets the controls from the hidden setting, as after it was read from the address. */
export function showHost() {
  const [name, chances = ""] = written.value.trim().toLowerCase().split(":");
  kind.value = name;
  for (const [at, { text }] of chosenDials().entries()) text.value = chances.split(",")[at] ?? "";
}

/** @param {Chance[]} chances As the server read them. */
export function moveSliders(chances) {
  for (const [at, { slider }] of chosenDials().entries()) slider.value = String(chances[at].value);
}
