// Pictures of the games' boards, drawn from what the server sends. They know no rule.

/** @import {Drop, Frame} from "../lib/types.js" */

import { box, h, svg } from "../lib/dom.js";
import { counted, sentence } from "../lib/format.js";

export const WELL = { rows: 18, columns: 10 };
export const PIECES = "ijloszt";

/**
 * The (x, y) of each cell of `rows` that holds one of `marks`.
 * @type {(rows: string[], marks: string) => [number, number][]}
 */
export const cellsOf = (rows, marks) =>
  rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) =>
      marks.includes(mark) ? [/** @type {[number, number]} */ ([x, y])] : [],
    ),
  );

/** @type {(classes: string, cells: number[][], gap?: number) => SVGPathElement} */
export function squares(classes, cells, gap = 0.12) {
  const side = 1 - 2 * gap;
  const d = cells.map(([x, y]) => `M${x + gap} ${y + gap}h${side}v${side}h${-side}z`).join("");
  return svg("path", { class: classes, d });
}

/** @type {(classes: string, size: number[], label: string, ...parts: Node[]) => SVGSVGElement} */
export function picture(classes, [width, height], label, ...parts) {
  const [wide, tall] = [width + 0.3, height + 0.3];
  // A size of its own lets a style sheet bound both sides and keep the shape.
  const frame = { viewBox: `-0.15 -0.15 ${wide} ${tall}`, width: 50 * wide, height: 50 * tall };
  return svg(
    "svg",
    { class: `board ${classes}`, ...frame, role: "img", "aria-label": label },
    ...parts,
  );
}

/**
 * The same drops, with each cell that a piece filled holding that piece's letter.
 * @type {(drops: Drop[]) => Drop[]}
 */
export function lettered(drops) {
  let fromFloor = (drops[0]?.before ?? []).toReversed().map((row) => [...row]);
  return drops.map((drop) => {
    const before = fromFloor.map((row) => row.join("")).reverse();
    for (const [row, column] of drop.cells) {
      while (fromFloor.length <= row) fromFloor.push(Array(WELL.columns).fill("."));
      fromFloor[row][column] = drop.piece;
    }
    fromFloor = fromFloor.filter((_, row) => !drop.cleared.includes(row));
    return { ...drop, before };
  });
}

/**
 * A Tetris board, with a piece that has just landed on it, the rows that this fills, and the cells
 * of a `rival` placement.
 * @param {string[]} board
 * @param {{drop?: Drop, rival?: Drop["cells"], rows?: number}} options
 */
export function well(board, { drop, rival = [], rows = WELL.rows }) {
  const padded = [
    ...Array(Math.max(0, rows - board.length)).fill(".".repeat(WELL.columns)),
    ...board,
  ];
  /** @param {Drop["cells"]} cells */
  const placed = (cells) => cells.map(([row, column]) => [column, rows - 1 - row]);
  const landed = placed(drop?.cells ?? []);
  const full = (drop?.cleared ?? []).map((row) =>
    svg("path", { class: "strike", d: `M0 ${rows - row - 0.5}h${WELL.columns}` }),
  );
  const label = drop
    ? `${drop.piece.toUpperCase()} lands and clears ${counted(full.length, "row")}`
    : "The board";
  return picture(
    "well",
    [WELL.columns, rows],
    label,
    squares("empty", cellsOf(padded, "."), 0.46),
    squares("block", cellsOf(padded, "#")),
    ...[...PIECES].map((piece) => squares(`lying piece-${piece}`, cellsOf(padded, piece))),
    squares(`landed piece-${drop?.piece}`, landed),
    squares("pip", landed, 0.38),
    squares("rival", placed(rival)),
    ...full,
  );
}

/** Pieces by their letters. @type {(label: string, letters: string) => HTMLElement} */
export const pieceQueue = (label, letters) =>
  box(
    "queue",
    letters && label,
    ...[...letters].map((piece) => h("kbd", { class: `piece-${piece}` }, piece.toUpperCase())),
  );

/** What a player with a preview or a hold saw before it dropped a piece. @param {Drop} drop */
export const inSight = ({ queue, hold }) => [
  pieceQueue("It saw", queue ?? ""),
  pieceQueue("It held", hold ?? ""),
];

/** A seat's sign, so that colour is not all that tells them apart. */
export const SIGNS = ["✕", "○"];

/** @type {(seat: number, cell: number[]) => SVGElement} */
const sign = (seat, [x, y]) =>
  seat === 0
    ? svg("path", { class: "sign", d: `M${x + 0.37} ${y + 0.37}l.26 .26m0 -.26l-.26 .26` })
    : svg("circle", { class: "sign", cx: x + 0.5, cy: y + 0.5, r: 0.16 });

/** A star about the pen's place. */
const BURST =
  "m0-.75 .17.34 .36-.12-.12.36 .34.17-.34.17 .12.36-.36-.12-.17.34-.17-.34-.36.12 .12-.36-.34-.17 .34-.17-.12-.36 .36.12z";

/** A frame's caption, with the signs that the page draws. @param {Frame} frame */
export const captionOf = ({ caption }) =>
  sentence(caption.replace(/\b[xo]\b/g, (letter) => SIGNS["xo".indexOf(letter)]));

/**
 * A Connect Four or Tron board.
 * @type {(game: "connect4" | "tron", frame: Frame) => SVGSVGElement}
 */
export function arena(game, { rows, caption, marks = [] }) {
  /** @type {(classes: string, letters: string, r: number) => SVGElement[]} */
  const discs = (classes, letters, r) =>
    cellsOf(rows, letters).map(([x, y]) =>
      svg("circle", { class: classes, cx: x + 0.5, cy: y + 0.5, r }),
    );
  /** @param {string[]} letters */
  const signs = (letters) =>
    letters.flatMap((marks, seat) => cellsOf(rows, marks).map((cell) => sign(seat, cell)));
  const centres = marks.map(({ row, column }) => [column + 0.5, row + 0.5]);
  const parts =
    game === "connect4"
      ? [
          ...discs("hole", ".", 0.41),
          ...discs("seat-0", "xX", 0.41),
          ...discs("seat-1", "oO", 0.41),
          ...discs("latest", "XO", 0.45),
          ...centres.map(([cx, cy]) => svg("circle", { class: "winning", cx, cy, r: 0.43 })),
          ...signs(["xX", "oO"]),
        ]
      : [
          squares("empty", cellsOf(rows, "."), 0.46),
          squares("block", cellsOf(rows, "#")),
          squares("seat-0 trail", cellsOf(rows, "x"), 0.26),
          ...discs("seat-1 trail", "o", 0.33),
          squares("seat-0", cellsOf(rows, "X"), 0.02),
          ...discs("seat-1", "O", 0.5),
          ...signs(["X", "O"]),
          ...centres.map(([x, y], at) =>
            svg("path", { class: `crash seat-${marks[at].seat}`, d: `M${x} ${y}${BURST}` }),
          ),
        ];
  return picture(game, [rows[0].length, rows.length], `${caption}: ${rows.join(" ")}`, ...parts);
}

/** The rows of a puzzle's board, from `1 2 3/4 5 6/7 8 0`. @param {string} board */
export const tileRows = (board) => board.split("/").map((row) => row.split(" "));

/** A puzzle's board whose tiles slide to wherever they are next shown. */
export function slidingTiles() {
  const element = box("tiles");
  element.role = "img";
  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** @param {string} board */
  function show(board) {
    const rows = tileRows(board);
    if (tiles.size !== rows.flat().length - 1) {
      tiles.clear();
      for (const tile of rows.flat()) if (tile !== "0") tiles.set(tile, h("span", {}, tile));
      element.replaceChildren(...tiles.values());
    }
    element.ariaLabel = board;
    element.style.cssText = `--rows: ${rows.length}; --columns: ${rows[0].length}`;
    rows.forEach((row, y) =>
      row.forEach((tile, x) => tiles.get(tile)?.style.setProperty("translate", `${x}00% ${y}00%`)),
    );
  }
  return { element, show };
}
