// The teacher's forms for each lesson. Each function wires them up, and returns the function that shows a view.

import { announce, byId, html } from "../lib/dom.js";
import { button, nameOf, onSubmit, redraw } from "./parts.js";
import { StoredForm } from "./stored-form.js";

/** @import { Desk } from "./desk.js" */
/** @import { ControlView, Tally } from "./views.js" */

/** @param {Record<string, string>} fields A blank one is 0. */
const numbers = (fields) => Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, Number(text)]));

/**
 * The form for the rules. Saving leaves the slide as it was, so the form itself says that it worked.
 * @param {Desk<ControlView>} desk
 * @param {(fields: Record<string, string>) => object} actionFor
 * @param {() => boolean} mayInterrupt New rules end what the class is playing.
 */
function rulesForm(desk, actionFor, mayInterrupt) {
  const form = byId("rules", HTMLFormElement);
  const saved = html("span", { class: "good" });
  byId("use-rules").after(saved);
  form.addEventListener("input", () => saved.replaceChildren());
  const rules = new StoredForm(form, async (fields) => {
    if (!mayInterrupt()) return;
    await desk.send(actionFor(fields));
    if (rules.edited) return;
    saved.textContent = "These rules are in force.";
    announce(saved.textContent);
  });
  return rules;
}

/** @param {Desk<ControlView>} desk */
export function montyForms(desk) {
  const rules = rulesForm(
    desk,
    ({ host, assigned, ...counts }) => ({ do: "PlayMonty", host, assigned: assigned === "true", ...numbers(counts) }),
    () =>
      desk.feed.view?.stage !== "play" ||
      !desk.feed.view.monty.games ||
      confirm("Everyone starts again from round 1, and the games so far are pooled apart. Go on?"),
  );

  const poll = byId("poll", HTMLSelectElement);
  const hands = new StoredForm(byId("hands", HTMLFormElement), async ({ poll, ...counts }) => {
    await desk.send({ do: "CountHands", poll, ...numbers(counts) });
    announce("The show of hands is saved.");
  });
  const showHands = () => {
    const counts = desk.feed.view?.hands[poll.value === "after" ? "after" : "before"] ?? {};
    hands.show(Object.fromEntries(Object.entries(counts).map(([way, n]) => [way, n || ""])), poll.value);
  };
  poll.addEventListener("change", showHands);

  const tally = byId("tally", HTMLFormElement);
  onSubmit(tally, async ({ name, ...counts }) => {
    await desk.send({ do: "AddTally", name, ...numbers(counts) });
    tally.reset();
    tally.querySelector("input")?.focus();
    announce("The tally is added.");
  });
  /** @param {Tally} sheet */
  const tallyRow = (sheet) => {
    const sums = `stay ${sheet.stay_wins} of ${sheet.stay_games}, switch ${sheet.switch_wins} of ${sheet.switch_games}`;
    const drop = () => desk.act({ do: "DropTally", tally: sheet.tally });
    const look = { class: "button small", "aria-label": `Delete the tally ${sheet.name}`, "data-key": sheet.tally };
    const words = html("div", {}, html("bdi", {}, sheet.name), html("small", {}, sums));
    return html("li", {}, words, button("Delete", drop, look));
  };

  let stage = "";
  return (/** @type {ControlView} */ view) => {
    if (view.stage !== stage) poll.value = view.stage === "vote" ? "after" : "before";
    stage = view.stage;
    rules.show(view.monty.setup);
    showHands();
    byId("tally-rules").textContent = `It counts as played with ${nameOf(view.monty.setup)}.`;
    byId("use-rules").textContent = ["join", "predict"].includes(stage)
      ? "Save the rules"
      : "Play again by these rules";
    redraw(byId("tallies"), view.tallies, () => view.tallies.map(tallyRow).reverse());
  };
}

/** @param {Desk<ControlView>} desk */
export function nimForms(desk) {
  const rules = rulesForm(
    desk,
    (fields) => ({ ...fields, do: "PlayNim", pairs: fields.pairs === "true" }),
    () => desk.feed.view?.stage === "join" || desk.mayEndGames(),
  );
  const propose = byId("propose", HTMLFormElement);
  onSubmit(propose, async ({ heaps }) => {
    await desk.send({ do: "Propose", heaps });
    propose.reset();
    announce(`${heaps} is on the projector.`);
  });
  return (/** @type {ControlView} */ view) => {
    rules.show(view.nim.setup);
    propose.hidden = view.stage !== "propose";
    byId("use-rules").textContent = view.stage === "join" ? "Save the rules" : "Start new games by these rules";
  };
}
