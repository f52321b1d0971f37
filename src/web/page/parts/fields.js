// The two boards of versus, each with its hold, its queue and the garbage that waits for it.

/** @import {Frame, FieldFacts} from "../lib/types.js" */

import { box, h, svg } from "../lib/dom.js";
import { PIECES, WELL, cellsOf, picture, squares } from "./boards.js";
import { badge } from "./seats.js";

/** The rows above these are where pieces appear. */
const FIELD_ROWS = 20;
/** @type {Record<string, string[]>} */
const OUTLINES = {
  i: ["####"],
  j: ["#..", "###"],
  l: ["..#", "###"],
  o: ["##", "##"],
  s: [".##", "##."],
  t: [".#.", "###"],
  z: ["##.", ".##"],
};
const QUEUE = 5;
/** In cells: the width of the strip for the hold and the queue, and the size of a block there. */
const [STRIP, SMALL] = [3.2, 0.6];

/** A small piece in the strip, with its middle at this height. @type {(piece: string, y: number) => SVGElement} */
function miniature(piece, y) {
  const outline = OUTLINES[piece];
  const left = WELL.columns + 0.8 + (STRIP - SMALL * outline[0].length) / 2;
  const top = y - (SMALL * outline.length) / 2;
  const transform = `translate(${left} ${top}) scale(${SMALL})`;
  return svg("g", { transform }, squares(`landed piece-${piece}`, cellsOf(outline, "#")));
}

/** @type {(words: string, y: number) => SVGElement} */
const heading = (words, y) =>
  svg("text", { class: "heading", x: WELL.columns + 0.8 + STRIP / 2, y }, words);

/** @type {(rows: string[], facts: FieldFacts) => SVGSVGElement} */
function field(rows, { hold, queue, waiting }) {
  const gauge = Math.min(waiting, rows.length);
  const full = rows.flatMap((row, y) =>
    /[.+]/.test(row) ? [] : [svg("path", { class: "strike", d: `M0 ${y + 0.5}h${WELL.columns}` })],
  );
  const skyline = `M0 ${rows.length - FIELD_ROWS}h${WELL.columns}M${WELL.columns + 0.1} 0v${rows.length}`;
  return picture(
    "versus",
    [WELL.columns + 0.8 + STRIP, rows.length],
    `Holds ${hold || "nothing"}, then ${queue}; ${waiting} waiting: ${rows.join(" ")}`,
    svg("path", { class: "skyline", d: skyline }),
    squares("empty", cellsOf(rows, "."), 0.46),
    squares("block", cellsOf(rows, "#")),
    squares("rival", cellsOf(rows, "+")),
    ...[...PIECES].flatMap((piece) => [
      squares(`lying piece-${piece}`, cellsOf(rows, piece)),
      squares(`landed piece-${piece}`, cellsOf(rows, piece.toUpperCase())),
    ]),
    ...full,
    svg("path", { class: "gauge", d: `M${WELL.columns + 0.25} ${rows.length}h.4v${-gauge}h-.4z` }),
    heading("Hold", 1),
    ...[...hold].map((piece) => miniature(piece, 2.4)),
    heading("Next", 5.4),
    ...[...queue.slice(0, QUEUE)].map((piece, at) => miniature(piece, 6.8 + 2 * at)),
  );
}

/** @param {FieldFacts} facts */
function streak({ last_clear, back_to_back, combo }) {
  const words = [last_clear, back_to_back && "back-to-back", combo > 1 && `${combo} in a row`];
  return words.filter(Boolean).join(", ");
}

/** @param {Frame} frame */
export function fields({ rows, seats = [] }) {
  const sides = seats.map((facts, seat) => {
    const board = rows.map((row) => row.split(" ")[seat]);
    return h(
      "figure",
      {},
      field(board, facts),
      h("figcaption", {}, h("b", {}, badge(seat), `${facts.sent} sent`), streak(facts)),
    );
  });
  return box("fields", ...sides);
}
