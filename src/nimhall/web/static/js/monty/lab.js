// /monty/lab: every change of the settings asks the server for the whole page's figures.

import { addressOf, readAddress, writeAddress } from "../lib/address.js";
import { asRefusal, post, Refusal } from "../lib/api.js";
import { announce, byId, html } from "../lib/dom.js";
import { chanceBar, STRATEGIES, STRATEGY_NAMES } from "./chances.js";
import { moveSliders, showHost } from "./lab-form.js";
import { explanation } from "./reasoning.js";
import { RunChart } from "./run-chart.js";

/** @import { Chance } from "./chances.js" */
/** @import { Reasoning } from "./reasoning.js" */
/** @import { Run } from "./run-chart.js" */
/** @typedef {{note: string, rows: {label?: string, stay: Chance, switch: Chance}[]}} OddsKind */
/**
 * @typedef {object} Lab As sent by web/monty_lab.py.
 * @property {Record<string, string | number | null>} setup
 * @property {string} seed
 * @property {Chance[]} host_chances
 * @property {string} rule
 * @property {string} subject
 * @property {string} verdict
 * @property {Record<string, OddsKind>} odds
 * @property {Run} run
 * @property {{title: string, description: string, subject: string, verdict: string, run: Run | null}[]} rivals
 * @property {Reasoning} reasoning
 */

const TYPING_MILLISECONDS = 350;
const RUN_MILLISECONDS = 2200;

const form = byId("settings", HTMLFormElement);
const seed = byId("seed", HTMLInputElement);
const runChart = new RunChart("monty-simulation");
const rivalCharts = [new RunChart("monty-knowing-host"), new RunChart("monty-clumsy-host")];
let changes = 0;
let asking = false;
let typing = 0;

/** @param {OddsKind} kind */
function oddsOf({ note, rows }) {
  return [
    html("p", { class: "small muted" }, note),
    ...rows.map((row) =>
      html(
        "div",
        { class: STRATEGIES.some((way) => row[way].text.length > 5) ? "odds-row long" : "odds-row" },
        row.label && html("p", { class: "small" }, row.label),
        ...STRATEGIES.map((way) =>
          html("p", { class: `odds-way ${way}` }, html("span", {}, STRATEGY_NAMES[way], " "), chanceBar(row[way], way)),
        ),
      ),
    ),
  ];
}

/** @param {Lab} lab */
function show(lab) {
  // An emptied seed is replaced by the one drawn, selected so that somebody still typing types over it.
  if (!seed.value.trim()) {
    seed.value = lab.seed;
    if (document.activeElement === seed) seed.select();
  }
  writeAddress(form);
  moveSliders(lab.host_chances);
  byId("play", HTMLAnchorElement).href = addressOf("/monty", lab.setup);
  byId("rule").textContent = lab.rule;
  byId("verdict").textContent = lab.verdict;
  for (const [name, kind] of Object.entries(lab.odds)) byId(`odds-${name}`).replaceChildren(...oddsOf(kind));
  runChart.show(lab.run, lab.subject, RUN_MILLISECONDS);
  byId("rivals").replaceChildren(
    ...lab.rivals.map(({ title, description, verdict, run }, at) =>
      html(
        "div",
        { class: "rival" },
        html("h3", {}, title),
        html("p", { class: "small muted" }, description),
        html("p", { class: "verdict" }, verdict),
        run && rivalCharts[at].element,
      ),
    ),
  );
  for (const [at, { subject, run }] of lab.rivals.entries()) if (run) rivalCharts[at].show(run, subject);
  byId("why").replaceChildren(explanation(lab.reasoning));
  announce(`${lab.verdict} ${lab.run.summary}`);
}

/** One request at a time, and an answer is dropped if the settings have changed since it was asked for. */
async function ask() {
  if (asking) return;
  asking = true;
  const asked = changes;
  /** @type {Lab | Refusal} */
  const answer = await post("/api/monty/lab", Object.fromEntries(new FormData(form))).catch(asRefusal);
  asking = false;
  if (asked !== changes) {
    if (!typing) ask();
    return;
  }
  const refused = answer instanceof Refusal;
  byId("problem").textContent = refused ? answer.message : "";
  byId("glance").textContent = refused ? "" : answer.verdict;
  byId("unanswered").hidden = !refused;
  byId("results").hidden = byId("play").hidden = refused;
  if (refused) announce("");
  else show(answer);
  delete document.body.dataset.busy;
}

/** @param {number} wait */
function changed(wait) {
  changes += 1;
  document.body.dataset.busy = "";
  clearTimeout(typing);
  typing = setTimeout(() => {
    typing = 0;
    writeAddress(form);
    ask();
  }, wait);
}

form.addEventListener("input", ({ target }) => {
  byId("link-problem").textContent = "";
  changed(target instanceof HTMLInputElement && target.type !== "range" ? TYPING_MILLISECONDS : 0);
});
byId("again").addEventListener("click", () => {
  seed.value = "";
  changed(0);
});
byId("run").append(runChart.element);
byId("link-problem").textContent = readAddress(form).join(" ");
showHost();
changed(0);
