// Which marker stands for which of the legal moves.

/** @typedef {{name: string, size: number, options: number[][]}} Heap `options` lists what it may become. */
/** @typedef {{heap: number, take: number, leaves: number[]}} Move `heap` counts from 1. */
/** @typedef {{move: Move, from: number}} Gesture The move takes a run of markers that starts at `from`. */
/** @typedef {{take: number | null, label: string}} Tool A click takes this many anywhere or, for null, all to the end. */

/**
 * @param {Heap} heap
 * @param {number[]} leaves
 */
const taken = (heap, leaves) => leaves.reduce((rest, part) => rest - part, heap.size);

/**
 * Where heaps can split, one marker could mean several moves, so the player first chooses a tool.
 * @param {Heap[]} heaps
 * @returns {Tool[]}
 */
export function toolsFor(heaps) {
  /** @param {(leaves: number[]) => boolean} wanted */
  const takes = (wanted) => [
    ...new Set(heaps.flatMap((heap) => heap.options.filter(wanted).map((leaves) => taken(heap, leaves)))),
  ];
  const splitting = takes((leaves) => leaves.length === 2).sort((a, b) => a - b);
  const others = takes(() => true).filter((take) => !splitting.includes(take));
  /** @type {Tool[]} */
  const tools = splitting.map((take) => ({ take, label: take ? `Take ${take}` : "Split" }));
  if (others.length)
    tools.unshift({ take: null, label: others.length === 1 ? `Take ${others[0]}` : "Take from the end" });
  return tools.sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
}

/** @param {Tool} tool */
export function instruction({ take }) {
  if (take === null) return "Choose a marker to take it and all after it.";
  return take ? `Choose where to take ${take}.` : "Choose the marker to split after.";
}

/**
 * Where the markers that `move` takes begin.
 * @param {Move} move
 */
export const startOf = (move) => move.leaves[0] ?? 0;

/**
 * @param {Heap} heap
 * @param {number} number The heap's, from 1.
 * @param {Tool} tool
 * @returns {Map<number, Gesture>} By the index of the marker to click.
 */
export function gesturesFor(heap, number, tool) {
  const gestures = new Map();
  for (const option of heap.options) {
    const take = taken(heap, option);
    if (tool.take === null ? option.length === 2 : take !== tool.take) continue;
    for (const leaves of [option, [...option].reverse()]) {
      const move = { heap: number, take, leaves };
      // A split that takes nothing falls just after the marker clicked.
      gestures.set(startOf(move) - (take ? 0 : 1), { move, from: startOf(move) });
    }
    if (tool.take !== null && option.length === 1)
      gestures.set(0, { move: { heap: number, take, leaves: option }, from: 0 });
  }
  return gestures;
}

/**
 * @param {Heap} heap
 * @param {Move} move
 */
export function describe(heap, { take, leaves }) {
  if (!take) return `Split ${heap.name} into ${leaves.join(" and ")}`;
  return `Take ${take} ${heap.name}${leaves.length === 2 ? `, leaving ${leaves.join(" and ")}` : ""}`;
}

/** @param {Move} move The text that the server reads. */
export function written({ heap, take, leaves }) {
  return `heap ${heap} take ${take}${leaves.length === 2 ? ` leave ${leaves.join(" ")}` : ""}`;
}
