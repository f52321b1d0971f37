// What the server sends. The routes are in docs/workbench.md.

/**
 * @typedef {Record<string, number>} Weights
 * @typedef {{mean: number, ci95: [number, number] | null}} Estimate
 * @typedef {{header: string[], rows: string[][]}} Table As the terminal prints it.
 *
 * @typedef {{name: string, summary: string, optimizer: string, generations: number | null,
 *   episodes: number | null, population: number, crossover: number, mutation: number,
 *   elites: number, populations: Record<string, {usual: number, least: number}>}} Config
 *
 * @typedef {object} Catalogue
 * @property {string} version
 * @property {string} folder
 * @property {Record<string, [name: string, meaning: string][]>} features By game.
 * @property {Config[]} configs
 * @property {{name: string, word: string, fits: string[], weights: Weights,
 *   formulas: Record<string, string> | null}[]} weights
 * @property {[name: string, meaning: string][]} forms
 * @property {string[]} records
 * @property {Record<string, string>} editions For each file, a word that changes when it does.
 * @property {string[]} other_files
 */

/**
 * @typedef {object} Run A damaged one has only the first six.
 * @property {string} name
 * @property {string} word Its path, as a shell takes it.
 * @property {string} edition
 * @property {"running" | "stopped" | "finished" | "damaged"} status
 * @property {string | null} problem
 * @property {boolean} can_stop
 * @property {number} generations
 * @property {number} episodes
 * @property {number} seconds
 * @property {string} goal
 * @property {Generation["weights"] | null} weights
 * @property {string | null} score
 * @property {string[] | null} verdict
 * @property {Estimate | null} held_out
 * @property {{game?: string, optimizer: string, population: number, generations?: number,
 *   episodes?: number}} config
 * @property {{loss: string, rows: number}} [fit] Only a fit has it, and it has no log or report.
 *
 * @typedef {object} Fit
 * @property {string} command
 * @property {string} file
 * @property {string[]} verdict
 * @property {Table} weights
 * @property {Picture[]} tables
 * @property {string | null} left_out
 * @property {{axes: string[], lines: {name: string, points: [number, number][]}[]}} calibration
 *
 * @typedef {{note: string, scores: Table, comparisons: string[], weights: Table,
 *   curves: ({name: string} & Record<"points" | "best" | "mean", [number, Estimate][]>)[]}} Study
 *
 * @typedef {{title: string, rows: number[][]}} Picture A table of weights.
 *
 * @typedef {object} Report
 * @property {{command: string | null, file: string, settings: string, effects: Table,
 *   effects_note: string, influence: Table | null}} run
 * @property {{unit: string, is_self_play: boolean, start: number | null,
 *   elo: Estimate | null, relative_gain: Estimate | null,
 *   tasks: {name: string, unit: string, score: Estimate | null}[]}[]} measures
 * @property {string | null} caution Why the runs cannot be compared, if they cannot.
 * @property {Table} overview
 * @property {Table} weights
 * @property {Picture[]} tables
 * @property {Study | null} study
 *
 * @typedef {object} Generation
 * @property {number} generation
 * @property {number} episodes
 * @property {number} stage
 * @property {string} [regime] What the run turned to, in a generation where that changed.
 * @property {number} best
 * @property {number} mean
 * @property {Estimate} [held_out]
 * @property {number} [elo]
 * @property {Estimate[]} [tasks]
 * @property {Estimate} [relative_gain]
 * @property {Record<string, number | string | boolean>} weights
 * @property {Weights} spread
 *
 * @typedef {{game: "tetris", rows: number, frames: Drop[]}
 *   | {game: "connect4" | "tron" | "versus", rival: string, frames: Frame[]}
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
 * @typedef {{rotation: number, column: number, sum: number, cells: Drop["cells"]}} RunnerUp
 *
 * @typedef {object} Plan Or a game, which has only the first two of the optional keys.
 * @property {string} pieces
 * @property {string} verdict
 * @property {string | null} warning
 * @property {Drop[]} frames
 * @property {Share[][]} explanation
 * @property {(number | null)[]} sums
 * @property {(RunnerUp | null)[]} runners_up
 * @property {{weights: Weights} | null} weights_file What it was played with, if with weights.
 * @property {number} [rows]
 * @property {Record<string, unknown>} [conditions]
 * @property {string[]} [board]
 * @property {boolean} [solved]
 * @property {number} [points]
 * @property {number | null} [upper_bound]
 * @property {Stats} [stats]
 * @property {string} [algorithm]
 * @property {object | null} [fallback]
 */

/**
 * @typedef {{start: string, goal: string}} Pair
 * @typedef {{parent: number[], g: number[], h: number[], board: string[], left: number[],
 *   steps: number[]}} Tree See `games::puzzle::tree`.
 * @typedef {Pair & {solved: boolean, length: number | null, optimal: boolean, reason?: string,
 *   moves: string | null, boards: string[], stats: Stats & {open: number, closed: number},
 *   verdict: string, table_seconds: number, tree: Tree | null}} Solution
 */

/**
 * @typedef {{hold: string, queue: string, waiting: number, sent: number, combo: number,
 *   back_to_back: boolean, last_clear: string}} FieldFacts What stands beside a board of versus.
 * @typedef {{moves: string, frame: Frame, spent: number, result: number | null,
 *   features: [name: string, value: number, weight: number][][]}} Versus
 * @typedef {{rows: string[], caption: string, seats?: FieldFacts[],
 *   marks?: {seat: number, row: number, column: number}[]}} Frame
 * @typedef {{estimate?: number, win_in?: number, loss_in?: number}} Score
 * @typedef {{score?: Score, scores?: [string | number, Score][], foresees?: string | null,
 *   by?: string, steps?: number, effort: {nodes: number, depth: number, seconds: number}}} Thought
 * @typedef {{moves: string, frame: Frame, seat: number, open: number[], result: number | null,
 *   thought: (Thought & {best: number}) | null}} Connect4
 * @typedef {{turns: string[][], frame: Frame, result: number | null,
 *   thoughts: ((Thought & {direction: string}) | null)[]}} Tron
 * @typedef {{game: "connect4" | "tron" | "versus", seats: string[], ending: string, frames: Frame[]}} Replay
 * @typedef {{verdict: string[], count: number, page: number,
 *   games: {game: number, first: string, ending: string}[]}} MatchGames
 */

/**
 * @typedef {{
 *   "catalogue": Catalogue,
 *   "runs/list": Run[],
 *   "runs/log": {records: Generation[], next: number, has_more: boolean},
 *   "runs/report": Report,
 *   "runs/fit": Fit,
 *   "runs/start": string,
 *   "runs/stop": string,
 *   "runs/resume": string,
 *   "runs/preview": Preview,
 *   "weights/export": {file: string, text: string, warnings: string[]},
 *   "weights/open": string,
 *   "weights/save": string,
 *   "tetris/read": Problem & {warnings: string[]},
 *   "tetris/watch": Plan,
 *   "tetris/generate": Problem,
 *   "tetris/solve": Plan,
 *   "puzzle/check": Pair & {obstacle: string | null},
 *   "puzzle/deal": Pair,
 *   "puzzle/solve": Solution,
 *   "connect4/move": Connect4,
 *   "tron/turn": Tron,
 *   "versus/play": Versus,
 *   "match/games": MatchGames,
 *   "match/replay": Replay,
 * }} Routes
 */

export {};
