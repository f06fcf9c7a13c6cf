// The guide's last question, which the server judges: for which hosts is it fifty-fifty?

import { addressOf } from "../lib/address.js";
import { post, reporting } from "../lib/api.js";
import { announce, byId, html } from "../lib/dom.js";
import { progress, remember } from "./guide-progress.js";

/** @typedef {{name: string, even: boolean, right: boolean, why: string}} Mark */

const form = byId("quiz", HTMLFormElement);
const boxes = [...form.querySelectorAll("input")];

/** @param {Mark} mark */
function showMark({ name, even, right, why }) {
  const place = byId(`mark-${name}`);
  place.hidden = false;
  place.classList.toggle("wrong", !right);
  place.replaceChildren(
    html("b", {}, `${right ? "Right" : "Wrong"}: it is ${even ? "" : "not "}fifty-fifty.`),
    ` ${why} `,
    html("a", { href: addressOf("/monty/lab", { host: name, among: "offers" }) }, "See him in the lab"),
  );
}

/** Shows the answer that was last checked, if any, with its marks. */
export async function showQuiz() {
  const { ticked } = progress;
  for (const box of boxes) box.checked = ticked?.includes(box.value) ?? false;
  if (!ticked) return clearMarks();
  /** @type {{marks: Mark[], says: string}} */
  const { marks, says } = await post("/api/monty/guide/quiz", { hosts: ticked });
  if (ticked !== progress.ticked) return;
  marks.forEach(showMark);
  byId("score").textContent = says;
  byId("moral").hidden = false;
  announce(says);
}

function clearMarks() {
  for (const box of boxes) byId(`mark-${box.value}`).hidden = true;
  byId("moral").hidden = true;
}

form.addEventListener("change", () => {
  remember({ ticked: null });
  clearMarks();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  remember({ ticked: boxes.filter((box) => box.checked).map((box) => box.value) });
  await reporting(byId("problem"), showQuiz);
  byId("moral").scrollIntoView({ block: "nearest" });
});
