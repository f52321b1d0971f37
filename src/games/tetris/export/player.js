// Every feature in JavaScript. `export` takes the blocks that some weights need, and drops this one.
/* eslint-disable no-unused-vars */

/**
 * A move and what it leaves. Rows count from the bottom, and cells are [row, column].
 * @typedef {{before: boolean[][], cells: number[][], cleared: number[], after: boolean[][],
 *   heights: number[], known: Record<string, number>}} Placed
 * @typedef {(p: Placed) => number} Feature
 * @typedef {{piece: string, rotation: number, column: number}} Move
 * @typedef {{merit: number, first: Move | null, grid: boolean[][], spare: string,
 *   rewards: number}} Line Some moves in a row.
 */
const COLUMNS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @type {Record<string, string[]>} Each piece's rotations, top row first. */
const ROTATIONS = {};

/** The board's height in tuning. */
const TUNED_ROWS = 18;

/** The rows at the top in which a piece loses the game. */
const SPARE_ROWS = 0;

/** The lines that a search through the preview keeps. */
const WIDTH = 10;

/**
 * The rotation and the leftmost column at which to drop `piece`, or null if every move loses.
 * @param {ArrayLike<unknown>[]} board All the rows, top first, each of 10 cells. An empty cell is 0,
 *   null, "0", ".", "_" or " ". A block is any higher number, "#", "X", "G" or a piece's letter.
 * @param {string} piece
 * @param {Iterable<string>} preview The pieces that come next.
 */
function bestMove(board, piece, preview = "") {
  const move = search(readBoard(board), "", readPieces([piece, ...preview]));
  return move && { rotation: move.rotation, column: move.column };
}

/**
 * The piece to drop, its rotation and its column. If that is not `piece`, hold first.
 * @type {(board: ArrayLike<unknown>[], piece: string, preview: Iterable<string>,
 *   hold: string | null) => Move | null}
 */
function bestMoveWithHold(board, piece, preview, hold) {
  const pieces = readPieces([...(hold ? [hold] : []), piece, ...preview]);
  if (pieces.length === 1) return search(readBoard(board), "", pieces);
  return search(readBoard(board), pieces[0], pieces.slice(1));
}

/**
 * The first move of the best line, by a beam. A move may place the `spare` piece instead.
 * @type {(grid: boolean[][], spare: string, queue: string[]) => Move | null}
 */
function search(grid, spare, queue) {
  /** @type {Line[]} */
  let beam = [{ merit: 0, first: null, grid, spare, rewards: 0 }];
  for (const piece of queue) {
    const longer = beam.flatMap((line) => children(line, piece)).sort((a, b) => b.merit - a.merit);
    const keys = longer.slice(0, WIDTH).map((line) => `${line.grid}${line.spare}`);
    if (keys.length === 0) break;
    beam = longer.slice(0, WIDTH).filter((_, at) => keys.indexOf(keys[at]) === at);
  }
  return beam[0].first;
}

/** @type {(line: Line, next: string) => Line[]} */
function children(line, next) {
  const swaps = line.spare && line.spare !== next ? [[line.spare, next]] : [];
  const found = [];
  for (const [piece, spare] of [...swaps, [next, line.spare]]) {
    for (const [rotation, drawing] of ROTATIONS[piece].entries()) {
      const rows = drawing.split("/").reverse();
      const shape = rows.flatMap((row, r) =>
        COLUMNS.filter((c) => row[c] === "#").map((c) => [r, c]),
      );
      for (let column = 0; column + rows[0].length <= 10; column++) {
        const cells = shape.map(([r, c]) => [r, column + c]);
        const placed = drop(line.grid, cells);
        if (!placed) continue;
        const [merit, rewards] = weightedSums(placed).map((part) => f32(line.rewards + part));
        const first = line.first ?? { piece, rotation, column };
        found.push({ merit, first, grid: placed.after, spare, rewards });
      }
    }
  }
  return found;
}

/** @type {(pieces: string[]) => string[]} */
function readPieces(pieces) {
  const unknown = pieces.find((piece) => !Object.hasOwn(ROTATIONS, piece.toLowerCase()));
  if (unknown !== undefined) {
    throw new Error(`the piece is "${unknown}", but must be one of i, j, l, o, s, t, z`);
  }
  return pieces.map((piece) => piece.toLowerCase());
}

/** @type {(board: ArrayLike<unknown>[]) => boolean[][]} */
function readBoard(board) {
  const grid = board.map((row) => readRow(row)).reverse();
  if (grid.length < TUNED_ROWS && (grid.at(-1) ?? [true]).includes(true)) {
    warnOnce("the board is short and its top row is in use; give its empty rows too");
  }
  return grid;
}

/** @type {(row: ArrayLike<unknown>) => boolean[]} */
function readRow(row) {
  let cells = Array.from(row);
  if (typeof row === "string" && row.length !== 10) {
    const words = row.match(/[^\s,;|[\]]+/g) ?? [];
    cells = words.length >= 7 ? words : [...words.join("")];
  }
  if (cells.length !== 10)
    throw new Error(`the row ${row} has ${cells.length} cells, but needs 10`);
  const gaps = cells.map((cell) => isGap(cell));
  for (const cell of cells.filter((cell, c) => !gaps[c] && !isBlock(cell))) {
    // In a row with no other gap, an unknown mark could be one.
    if (!gaps.includes(true)) {
      throw new Error(`"${cell}" is not a cell; use # or 1 for a block and . or 0 for a gap`);
    }
    if (!/^[ijlostzg]$/i.test(String(cell))) warnOnce(`the cell "${cell}" is taken for a block`);
  }
  return gaps.map((gap) => !gap);
}

/** @type {(cell: unknown) => boolean} */
const isGap = (cell) => !cell || /^([. _·□]|0(\.0+)?)$/.test(String(cell));

/** @type {(cell: unknown) => boolean} */
const isBlock = (cell) => /^([#XxG█■]|true|[1-9]\d*(\.0+)?)$/.test(String(cell));

/** @type {Set<string>} */
const WARNED = new Set();

/** @type {(warning: string) => void} */
function warnOnce(warning) {
  if (!WARNED.has(warning)) console.warn(warning);
  WARNED.add(warning);
}

/** @type {(grid: boolean[][], shape: number[][]) => Placed | null} */
function drop(grid, shape) {
  const tops = topsOf(grid);
  const lift = Math.max(...shape.map(([r, c]) => tops[c] - r));
  const cells = shape.map(([r, c]) => [r + lift, c]);
  if (cells.some(([r]) => r >= grid.length - SPARE_ROWS)) return null;
  const landed = grid.map((row) => [...row]);
  for (const [r, c] of cells) landed[r][c] = true;
  const cleared = [...landed.keys()].filter((r) => landed[r].every(Boolean));
  const kept = landed.filter((_, r) => !cleared.includes(r));
  const after = [...kept, ...cleared.map(() => COLUMNS.map(() => false))];
  return { before: grid, cells, cleared, after, heights: topsOf(after), known: {} };
}

/** @type {(grid: boolean[][]) => number[]} */
const topsOf = (grid) => COLUMNS.map((c) => grid.findLastIndex((row) => row[c]) + 1);

/**
 * That of all features, and that of the move's own, which add up along a line. They round as
 * weightsmith's do, so that near ties go the same way.
 * @type {(p: Placed) => number[]}
 */
function weightedSums(p) {
  let [total, rewards] = [0, 0];
  for (const [feature, weight, isReward] of WEIGHTS) {
    const share = f32(feature(p) * f32(weight));
    total = f32(total + share);
    if (isReward) rewards = f32(rewards + share);
  }
  return [total, rewards];
}

const f32 = Math.fround;

/** @type {(number: number) => number} */
const held = (number) => f32(Math.max(-1e12, Math.min(number, 1e12)));

/** @type {(a: number, b: number) => number} */
const divide = (a, b) => (b ? held(a / b) : 0);

/** @type {(base: number, exponent: number) => number} */
const power = (base, exponent) => (exponent === 1 ? base : held(power(base, exponent - 1) * base));

/** @type {(base: number, exponent: number) => number} */
const realPower = (base, exponent) =>
  (base < 0 && exponent % 1) || (base === 0 && exponent < 0) ? 0 : held(base ** exponent);

/** @type {(number: number) => number} */
const root = (number) => (number > 0 ? f32(Math.sqrt(number)) : 0);

/** @type {(number: number) => number} */
const logarithm = (number) => (number > 0 ? f32(Math.log(number)) : 0);

/** @type {(terms: (number | boolean)[]) => number} */
const sum = (terms) => terms.map(Number).reduce((a, b) => a + b, 0);

/** @type {(p: Placed) => number[][]} */
const holeCells = (p) =>
  p.after.flatMap((row, r) =>
    COLUMNS.filter((c) => r < p.heights[c] && !row[c]).map((c) => [r, c]),
  );

/** @type {(p: Placed) => number[]} */
const steps = (p) => p.heights.slice(1).map((top, c) => top - p.heights[c]);

/** @type {(p: Placed) => number[]} */
const wellDepths = (p) =>
  p.heights.map((top, c, all) => Math.min(all[c - 1] ?? 999, all[c + 1] ?? 999) - top);

/** @type {(cells: boolean[]) => number} */
const changes = (cells) => sum(cells.slice(1).map((cell, at) => cell !== cells[at]));

/** @type {(p: Placed) => boolean[][]} */
function topLids(p) {
  const top = highestHole(p);
  const covered = holeCells(p).filter(([r]) => r === top - 1);
  return p.after.slice(top).filter((row) => covered.some(([, c]) => row[c]));
}

/** @type {(p: Placed, profile: number[], rows: number) => number} */
function spots(p, profile, rows) {
  return p.heights.filter((top, column) => {
    const base = top - profile[0];
    const isLevel = profile.every((rise, c) => p.heights[column + c] === base + rise);
    return isLevel && base + rows <= p.after.length - SPARE_ROWS;
  }).length;
}

/** @type {Feature} */
const height = (p) => sum(p.after.map((row, r) => (r + 1) * sum(row)));

/** @type {Feature} */
const lines = (p) => p.cleared.length;

/** @type {Feature} */
const holes = (p) => holeCells(p).length;

/** @type {Feature} */
function lids(p) {
  const columns = COLUMNS.map((c) => [...p.after.map((row) => row[c]), false]);
  return sum(columns.flatMap((cells) => cells.slice(cells.indexOf(false))));
}

/** @type {Feature} */
const pieceContact = (p) =>
  sum(
    p.cells
      .flatMap(([r, c]) => [p.before[r][c - 1], p.before[r][c + 1], p.before[r - 1]?.[c]])
      .map(Boolean),
  );

/** @type {Feature} */
const floorContact = (p) => sum(p.cells.map(([r]) => r === 0));

/** @type {Feature} */
const wallContact = (p) => sum(p.cells.map(([, c]) => c === 0 || c === 9));

/** @type {Feature} */
const landingHeight = (p) => (p.cells[0][0] + p.cells[3][0]) / 2;

/** @type {Feature} */
const erodedCells = (p) => p.cleared.length * sum(p.cells.map(([r]) => p.cleared.includes(r)));

/** @type {Feature} */
const rowTransitions = (p) => sum(p.after.map((row) => changes([true, ...row, true])));

/** @type {Feature} */
const columnTransitions = (p) =>
  sum(COLUMNS.map((c) => changes([true, ...p.after.map((row) => row[c]), false])));

/** @type {Feature} */
function wells(p) {
  let total = 0;
  for (const c of COLUMNS) {
    let emptyRun = 0;
    for (const row of p.after) {
      emptyRun = row[c] ? 0 : emptyRun + 1;
      if ((row[c - 1] ?? true) && (row[c + 1] ?? true)) total += emptyRun;
    }
  }
  return total;
}

/** @type {Feature} */
const rowsWithHoles = (p) => new Set(holeCells(p).map(([r]) => r)).size;

/** @type {Feature} */
const diversity = (p) => new Set(steps(p).filter((step) => Math.abs(step) <= 2)).size;

/** @type {Feature} */
const columnHeights = (p) => sum(p.heights);

/** @type {Feature} */
const bumpiness = (p) => sum(steps(p).map(Math.abs));

/** @type {Feature} */
const flatSteps = (p) => sum(steps(p).map((step) => step === 0));

/** @type {Feature} */
const singleSteps = (p) => sum(steps(p).map((step) => Math.abs(step) === 1));

/** @type {Feature} */
const doubleSteps = (p) => sum(steps(p).map((step) => Math.abs(step) === 2));

/** @type {Feature} */
const singleWells = (p) => sum(wellDepths(p).map((depth) => depth === 1));

/** @type {Feature} */
const doubleWells = (p) => sum(wellDepths(p).map((depth) => depth === 2));

/** @type {Feature} */
const deepWells = (p) => sum(wellDepths(p).map((depth) => depth >= 3));

/** @type {Feature} */
const peaks = (p) => sum(steps(p).map((rise, c, all) => rise > 0 && all[c + 1] < 0));

/** @type {Feature} */
const edgeDrop = (p) =>
  Math.max(p.heights[1] - p.heights[0], 0) + Math.max(p.heights[8] - p.heights[9], 0);

/** @type {Feature} */
const maxHeight = (p) => Math.max(...p.heights);

/** @type {Feature} */
const minHeight = (p) => Math.min(...p.heights);

/** @type {Feature} */
const crowding = (p) =>
  sum(p.heights.map((top) => Math.max(top + 4 - p.after.length + SPARE_ROWS, 0)));

/** @type {Feature} */
const topColumns = (p) => sum(p.heights.map((top) => top + 2 > p.after.length - SPARE_ROWS));

/** @type {Feature} */
const squareSpots = (p) => Math.min(spots(p, [0, 0], 2), 2);

/** @type {Feature} */
function snakeSpots(p) {
  const forS = spots(p, [0, 0, 1], 2) + spots(p, [1, 0], 3);
  const forZ = spots(p, [1, 0, 0], 2) + spots(p, [0, 1], 3);
  return Math.min(forS, 1) + Math.min(forZ, 1);
}

/** @type {Feature} */
const parity = (p) => Math.abs(sum(p.heights.map((top, c) => (top % 2) * (c % 2 ? -1 : 1))));

/** @type {Feature} */
const highestHole = (p) => Math.max(0, ...holeCells(p).map(([r]) => r + 1));

/** @type {Feature} */
const topLidRows = (p) => topLids(p).length;

/** @type {Feature} */
const topLidGaps = (p) => sum(topLids(p).map((row) => 10 - sum(row)));

/** @type {Feature} */
function readyRows(p) {
  const spoilt = new Set(holeCells(p).map(([r]) => r));
  return sum(p.after.map((row, r) => sum(row) >= 8 && !spoilt.has(r)));
}

/** @type {Feature} */
const openTransitions = (p) =>
  sum(p.after.slice(highestHole(p)).map((row) => changes([true, ...row, true])));

/** @type {Feature} */
const holeRowsSquared = (p) => rowsWithHoles(p) ** 2;

/** @type {Feature} */
const topHoles = (p) => holeCells(p).filter(([r]) => r === highestHole(p) - 1).length;

/** @type {Feature} */
const deepestWell = (p) => Math.max(...wellDepths(p));

/** @type {Feature} */
const slopes = (p) => sum(steps(p).map((step, c, all) => step * all[c + 1] > 0));

/** @type {[Feature, number, boolean][]} */
const WEIGHTS = [];
