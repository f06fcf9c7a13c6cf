// The teacher's control view.

import { announce, byId, html } from "../lib/dom.js";
import { Desk } from "./desk.js";
import { montyForms, nimForms } from "./lesson-forms.js";
import { redraw } from "./parts.js";
import { roster } from "./roster.js";

/** @import { ControlView } from "./views.js" */

// They give nothing away, in case this screen is the one being projected.
/** @type {Record<string, Record<string, string>>} */
const CUES = {
  monty: {
    join: "Show the projector view, and go on once most have joined. Latecomers can join at any step.",
    predict: "Have everyone commit to an answer alone. The split stays hidden until the next step.",
    play: "Students play at their own pace. Before you pool, ask a few what their own games suggest.",
    pool: "Slower students can still finish. Ask what one dot tells you, and what the diamond adds.",
    explain: "Go through one or more of the ways. To play again, change the host or the doors below.",
    vote: "The same question as at the start. Ask who changed their mind, and what changed it.",
  },
  nim: {
    join: "Show the projector view, and go on once most have joined. Those who are here are then paired.",
    play: "Ask students to note the positions from which they felt sure to lose.",
    propose: "Games are over for now, since each answer gives away a move. Ask what the losing ones share.",
    explain: "Pick a position to see its groups. Then open hints and let the class challenge the computer.",
  },
};
const ENDED = "You can still go through the slides and export. Reopen the lesson to let students play or vote.";

const options = [...document.querySelectorAll("input")].filter((box) => box.dataset.option);
const address = byId("address", HTMLSelectElement);

/** @type {Desk<ControlView>} */
const desk = new Desk("", (view) => {
  byId("cue").textContent = view.options.ended ? ENDED : CUES[view.lesson][view.stage];
  byId("end").textContent = view.options.ended ? "Reopen the lesson" : "End the lesson";
  showOptions(view);
  showRoster(view);
  showForms(view);
  // Not sooner, since the forms would offer settings that may not be the room's.
  byId("controls").hidden = false;
});
const showRoster = roster(desk);
const showForms = document.getElementById("tally") ? montyForms(desk) : nimForms(desk);
let changing = 0;

/** @param {ControlView} view */
function showOptions(view) {
  // A poll must not undo a click that is still on its way.
  if (changing) return;
  for (const box of options) box.checked = view.options[String(box.dataset.option)];
  byId("address-field").hidden = !view.join || view.addresses.length < 2;
  redraw(address, view.addresses, () =>
    view.addresses.map(({ url, label }) => html("option", { value: url }, `${label}: ${url.replace("http://", "")}`)),
  );
  if (view.join && address.value !== view.join.address) address.value = view.join.address;
}

/**
 * @param {object} action
 * @param {string} news
 */
async function change(action, news) {
  changing++;
  await desk.act(action).finally(() => changing--);
  if (desk.feed.view) showOptions(desk.feed.view);
  if (!byId("problem").textContent) announce(news);
}

for (const box of options) {
  box.addEventListener("change", () => {
    const news = `${box.parentElement?.textContent}: ${box.checked ? "on" : "off"}.`;
    change({ do: "SetOption", option: box.dataset.option, on: box.checked }, news);
  });
}
address.addEventListener("change", () =>
  change({ do: "UseAddress", address: address.value }, `Students now join at ${address.value}.`),
);
byId("end").addEventListener("click", (event) => {
  if (event.detail > 1) return; // A double click would reopen it at once.
  const on = !desk.feed.view?.options.ended;
  change({ do: "SetOption", option: "ended", on }, on ? "The lesson has ended." : "The lesson is open again.");
});
byId("projector").addEventListener("click", (event) => {
  // A window of its own can be dragged to the second screen.
  const { href, target } = byId("projector", HTMLAnchorElement);
  if (open(href, target, "popup,width=1280,height=720")) event.preventDefault();
});
