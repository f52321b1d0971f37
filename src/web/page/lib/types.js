// What the server sends. The routes are in docs/workbench.md.

/**
 * @typedef {Record<string, number>} Weights
 * @typedef {{mean: number, ci95: [number, number] | null}} Estimate
 * @typedef {{catalogue: Catalogue, signal: AbortSignal}} Context The signal ends with the view.
 *
 * @typedef {object} Catalogue
 * @property {string} version
 * @property {string} folder
 * @property {Record<string, [name: string, meaning: string][]>} features By game.
 * @property {({name: string, summary: string} & Record<string, string | number>)[]} configs
 * @property {{name: string, game: string | null, weights: Weights,
 *   formulas: Record<string, string> | null}[]} weights
 * @property {string[]} records
 */

/**
 * @typedef {object} Run A damaged one has only the first four.
 * @property {string} name
 * @property {"running" | "stopped" | "finished" | "damaged"} status
 * @property {string | null} problem
 * @property {boolean} can_stop
 * @property {number} generations
 * @property {number} episodes
 * @property {number} seconds
 * @property {string} goal
 * @property {Weights | null} weights
 * @property {Estimate | null} held_out
 * @property {{game?: string, optimizer: string, population: number, generations?: number,
 *   made_by: string}} config
 *
 * @typedef {object} Generation
 * @property {number} generation
 * @property {number} episodes
 * @property {number} best
 * @property {number} mean
 * @property {Estimate} [held_out]
 * @property {number} [elo]
 * @property {Record<string, number | string | boolean>} weights
 * @property {Weights} spread
 *
 * @typedef {{game: "tetris", rows: number, frames: Drop[]}
 *   | {game: "connect4" | "tron", rival: string, frames: Frame[]}
 *   | {game: "puzzle", frames: string[]}} Preview
 */

/**
 * @typedef {{board: string[], pieces: string}} Problem
 * @typedef {{feature: string, value: number, weight: number, contribution: number}} Share
 * @typedef {{generated: number, expanded: number, seconds: number}} Stats
 *
 * @typedef {object} Drop One Tetris move. Boards are top row first; cells count from the floor.
 * @property {string} piece
 * @property {string[]} before
 * @property {string[]} after
 * @property {[row: number, column: number][]} cells
 * @property {number[]} cleared
 * @property {string} [queue] The piece in hand and the preview, for a player that has one.
 * @property {string | null} [hold]
 * @property {number} points
 *
 * @typedef {Problem & {points: number, upper_bound: number | null, optimal: boolean,
 *   solved: boolean, verdict: string, warning: string | null, frames: Drop[],
 *   explanation: Share[][], stats: Stats}} Plan
 */

/**
 * @typedef {{start: string, goal: string}} Pair
 * @typedef {{parent: number[], g: number[], h: number[], board: string[], left: number[],
 *   steps: number[]}} Tree See `games::puzzle::tree`.
 * @typedef {Pair & {solved: boolean, length: number | null, optimal: boolean, reason?: string,
 *   moves: string | null, boards: string[], stats: Stats & {open: number, closed: number},
 *   tree: Tree | null}} Solution
 */

/**
 * @typedef {{rows: string[], caption: string}} Frame
 * @typedef {{estimate?: number, win_in?: number, loss_in?: number}} Score
 * @typedef {{score?: Score, scores?: [string | number, Score][], foresees?: string | null,
 *   by?: string, steps?: number, effort: {nodes: number, depth: number, seconds: number}}} Thought
 * @typedef {{moves: string, frame: Frame, seat: number, open: number[], result: number | null,
 *   thought: (Thought & {best: number}) | null}} Connect4
 * @typedef {{turns: string[][], frame: Frame, result: number | null,
 *   thoughts: ((Thought & {direction: string}) | null)[]}} Tron
 * @typedef {{game: "connect4" | "tron", players: string[], seats: string[], result: number,
 *   forfeits: ({reason: string} | null)[], frames: Frame[], summary: {games: number,
 *   wins: number, draws: number, losses: number, elo: Estimate}}} Replay
 */

/**
 * @typedef {{
 *   "catalogue": Catalogue,
 *   "runs/list": Run[],
 *   "runs/log": {records: Generation[], next: number, has_more: boolean},
 *   "runs/start": string,
 *   "runs/stop": string,
 *   "runs/resume": string,
 *   "runs/preview": Preview,
 *   "tetris/generate": Problem,
 *   "tetris/solve": Plan,
 *   "puzzle/check": Pair & {obstacle: string | null},
 *   "puzzle/deal": Pair,
 *   "puzzle/solve": Solution,
 *   "connect4/move": Connect4,
 *   "tron/turn": Tron,
 *   "match/replay": Replay,
 * }} Routes
 */

export {};
