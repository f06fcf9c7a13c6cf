// How far this browser has come along the guided path.

/**
 * @typedef {object} Progress
 * @property {number} step
 * @property {number} furthest
 * @property {string | null} guess
 * @property {number | null} seed Of the games that were dealt.
 * @property {string[] | null} ticked The hosts in the answer that was checked.
 */

const KEY = "monty-guide";

/** @returns {Progress} */
function stored() {
  const fresh = { step: 0, furthest: 0, guess: null, seed: null, ticked: null };
  try {
    return { ...fresh, ...(history.state?.[KEY] ?? JSON.parse(localStorage.getItem(KEY) ?? "{}")) };
  } catch {
    return fresh;
  }
}

export const progress = stored();

/** @param {Partial<Progress>} news */
export function remember(news) {
  Object.assign(progress, news);
  // Where storage is blocked, the history entry still outlasts a reload.
  history.replaceState({ [KEY]: progress }, "");
  try {
    localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {}
}
