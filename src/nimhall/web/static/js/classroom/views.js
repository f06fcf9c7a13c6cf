// The shapes that web/classroom/teacher_views.py and phone_views.py send.

/** @import { StageView } from "../monty/stage.js" */
/** @import { BoardView, Marks, Step } from "../nim/board.js" */

/** @typedef {"stay" | "switch"} Strategy */
/** @typedef {Strategy | "same"} Opinion */
/** @typedef {Record<"before" | "after", Record<Opinion, number>>} Votes */
/** @typedef {{rounds: number, assigned: boolean, host: string, doors: number}} MontySetup */
/** @typedef {{games: number, wins: number, students: number, range: [number, number]}} Dots */
/** @typedef {{games: number, wins: number, low: number, high: number, exact: string | null, dots: Dots[]}} Lane */
/** @typedef {{setup: MontySetup, tallies: number, without_offer: number, lanes: Record<Strategy, Lane>}} Pool */
/** @typedef {{heaps: number[], beaten_by?: string | null}} Proposal */
/** @typedef {{seat: number, name: string, admitted: boolean, away: boolean, doing: string}} Student */
/** @typedef {{tally: number, name: string} & Record<`${Strategy}_${"games" | "wins"}`, number>} Tally */
/** @typedef {{says: string, next_question: string | null, marks: Marks}} Hint */

/**
 * Each lesson has its own part, and each step only the fields that it shows.
 * @typedef {object} RoomView
 * @property {string} version
 * @property {string} code
 * @property {"monty" | "nim"} lesson
 * @property {boolean} rehearsal
 * @property {string[]} stages
 * @property {string} stage
 * @property {string | null} choice
 * @property {Record<string, boolean>} options
 * @property {number} students
 * @property {{address: string, link: string, qr: string} | null} join
 * @property {string[]} names
 * @property {{setup: MontySetup, rule: string, games: number, finished: number, predicted: number, votes: Votes, pools: Pool[]}} monty
 * @property {NimPart} nim
 */
/**
 * @typedef {object} NimPart
 * @property {{heaps: string, pairs: boolean, opponent: string}} setup
 * @property {string} rule
 * @property {number[]} heaps
 * @property {BoardView} board
 * @property {number} running
 * @property {Record<"first" | "second" | "student" | "computer", number>} outcomes
 * @property {Proposal[]} losing
 * @property {Proposal[]} beaten
 * @property {{losing: number, beaten: number}} found
 * @property {{heaps: number[], board: BoardView, marks: Marks, beaten_by: string | null}[]} examples
 */
/**
 * @typedef {RoomView & {roster: Student[], addresses: {url: string, label: string}[], tallies: Tally[], hands: Votes}} ControlView
 */

/**
 * @typedef {object} PhoneView
 * @property {number} version
 * @property {number} turn
 * @property {string} code
 * @property {"monty" | "nim"} lesson
 * @property {string} name
 * @property {string} stage
 * @property {boolean} may_choose_name
 * @property {"before" | "after"} poll
 * @property {Record<"before" | "after", Opinion | null>} votes
 * @property {OwnPlay} play
 * @property {{number: number, doors: StageView, says: string, seal: string, sealed_text: string | null} | null} round
 * @property {string} rule
 * @property {boolean} pairs
 * @property {boolean} hints
 * @property {boolean} waiting
 * @property {{games: number, wins: number}} score
 * @property {TableView | null} table
 * @property {Proposal[]} proposals
 */
/**
 * @typedef {object} OwnPlay
 * @property {string} rule
 * @property {number} rounds
 * @property {boolean} assigned
 * @property {Strategy | null} strategy
 * @property {[string, boolean][]} results Each round's decision, and whether it won.
 * @property {Partial<Record<Strategy, {games: number, wins: number}>>} records
 */
/**
 * @typedef {object} TableView
 * @property {number} number
 * @property {number} side
 * @property {string} partner
 * @property {boolean} stand_in
 * @property {BoardView} board
 * @property {number} moves
 * @property {Step[]} steps The last two.
 * @property {string} says
 * @property {boolean} yours
 * @property {boolean} over
 * @property {Hint | null} hint
 */

/**
 * Part of a page that lasts while the lesson stays at one step.
 * @template View
 * @typedef {{element: HTMLElement, show: (view: View) => void | Promise<void>}} Scene
 */
/** @typedef {(action: object) => Promise<boolean>} Act Resolves with whether the action was accepted. */
/** @typedef {(choice: string) => unknown} Choose Asks the room to show this on every screen. */

export {};
