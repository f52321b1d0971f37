// A board to paint, by pointer or by keyboard.

/** @import {Kept} from "../../lib/address.js" */

import { box, clamp, h } from "../../lib/dom.js";
import { ARROWS, isShortcut } from "../../lib/keys.js";
import { WELL } from "../../parts/boards.js";

const { rows: ROWS, columns: COLUMNS } = WELL;

/** A board as the address holds it, where `#` would need an escape. @param {string[]} rows */
export const boardText = (rows) => rows.join("/").replaceAll("#", "x");

/** Top row first, without the empty rows above. @param {string} text */
export const boardRows = (text) => text.replaceAll("x", "#").split("/").filter(Boolean);

/** @type {(board: Kept<string>, changed: () => void) => HTMLElement} */
export function boardEditor(board, changed) {
  const cells = Array.from({ length: ROWS * COLUMNS }, (_, at) => {
    const label = `Row ${ROWS - Math.floor(at / COLUMNS)}, column ${(at % COLUMNS) + 1}`;
    return h("button", {
      type: "button",
      tabindex: -1,
      "aria-label": label,
      "aria-pressed": "false",
    });
  });
  const element = box("painter", ...cells);
  [element.role, element.ariaLabel] = ["group", "The board"];
  cells[cells.length - COLUMNS].tabIndex = 0;
  /** What a drag paints, and where it last was. @type {{ink: boolean, at: number[]} | null} */
  let drag = null;

  /** @param {Element} cell */
  const isFilled = (cell) => cell.ariaPressed === "true";
  /** @param {EventTarget | null} target */
  const cellOf = (target) => cells.find((cell) => cell === target);

  /** @type {(touched: Element[], fill: boolean) => void} */
  function paint(touched, fill) {
    if (touched.every((cell) => isFilled(cell) === fill)) return;
    const marks = cells.map((cell) =>
      (touched.includes(cell) ? fill : isFilled(cell)) ? "#" : ".",
    );
    const rows = Array.from({ length: ROWS }, (_, row) =>
      marks.slice(row * COLUMNS, (row + 1) * COLUMNS).join(""),
    );
    board.set(
      boardText(marks.includes("#") ? rows.slice(Math.floor(marks.indexOf("#") / COLUMNS)) : []),
    );
    changed();
  }

  /** The pointer's place, in columns and rows. @param {PointerEvent} event */
  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [((clientX - left) / width) * COLUMNS, ((clientY - top) / height) * ROWS];
  }

  /** A fast pointer reports few places, so these are all on the line between two. @type {(from: number[], to: number[]) => Element[]} */
  function cellsAlong([x0, y0], [x1, y1]) {
    const steps = Math.ceil(2 * Math.hypot(x1 - x0, y1 - y0));
    return Array.from({ length: steps }, (_, step) => (step + 1) / steps)
      .map((share) => [x0 + share * (x1 - x0), y0 + share * (y1 - y0)].map(Math.floor))
      .flatMap(([x, y]) => (x >= 0 && x < COLUMNS && cells[y * COLUMNS + x]) || []);
  }

  element.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event.target);
    if (!cell || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    drag = { ink: !isFilled(cell), at: placeOf(event) };
    paint([cell], drag.ink);
  });
  element.addEventListener("pointermove", (event) => {
    if (!drag) return;
    paint(cellsAlong(drag.at, placeOf(event)), drag.ink);
    drag.at = placeOf(event);
  });
  element.addEventListener("lostpointercapture", () => (drag = null));
  element.addEventListener("click", ({ target, detail: clicks }) => {
    const cell = cellOf(target);
    if (cell && clicks === 0) paint([cell], !isFilled(cell));
  });
  element.addEventListener("keydown", (event) => {
    const [step, at] = [ARROWS[event.key], cells.findIndex((cell) => cell === event.target)];
    if (!step || isShortcut(event)) return;
    event.preventDefault();
    const column = clamp((at % COLUMNS) + step[0], 0, COLUMNS - 1);
    const next = cells[clamp(Math.floor(at / COLUMNS) + step[1], 0, ROWS - 1) * COLUMNS + column];
    for (const cell of cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  });

  board.follow((text) => {
    const marks = boardRows(text).join("").padStart(cells.length, ".");
    cells.forEach((cell, at) => (cell.ariaPressed = String(marks[at] === "#")));
  });
  return element;
}
