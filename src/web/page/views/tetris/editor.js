// A board to paint, by pointer or by keyboard.

import { ARROWS, box, clamp, h } from "../../lib/dom.js";
import { WELL } from "../../parts/boards.js";

const { rows: ROWS, columns: COLUMNS } = WELL;

/** @param {() => void} changed */
export function boardEditor(changed) {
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
  /** What a drag paints, while one lasts. @type {boolean | null} */
  let ink = null;

  /** @param {Element} cell */
  const isFilled = (cell) => cell.ariaPressed === "true";
  /** @param {EventTarget | null} target */
  const cellOf = (target) => cells.find((cell) => cell === target);

  /** @type {(cell: Element | undefined, fill: boolean) => void} */
  function paint(cell, fill) {
    if (!cell || isFilled(cell) === fill) return;
    cell.ariaPressed = String(fill);
    changed();
  }

  element.addEventListener("pointerdown", ({ target, pointerId }) => {
    const cell = cellOf(target);
    if (!cell) return;
    element.setPointerCapture(pointerId);
    ink = !isFilled(cell);
    paint(cell, ink);
  });
  element.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (ink !== null) paint(cellOf(document.elementFromPoint(clientX, clientY)), ink);
  });
  element.addEventListener("lostpointercapture", () => (ink = null));
  element.addEventListener("click", ({ target, detail: clicks }) => {
    const cell = cellOf(target);
    if (cell && clicks === 0) paint(cell, !isFilled(cell));
  });
  element.addEventListener("keydown", (event) => {
    const [step, at] = [ARROWS[event.key], cells.findIndex((cell) => cell === event.target)];
    if (!step) return;
    event.preventDefault();
    const column = clamp((at % COLUMNS) + step[0], 0, COLUMNS - 1);
    const next = cells[clamp(Math.floor(at / COLUMNS) + step[1], 0, ROWS - 1) * COLUMNS + column];
    for (const cell of cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  });

  return {
    element,
    /** Top row first, without the empty rows above. */
    read() {
      const marks = cells.map((cell) => (isFilled(cell) ? "#" : ".")).join("");
      const rows = Array.from({ length: ROWS }, (_, row) =>
        marks.slice(row * COLUMNS, (row + 1) * COLUMNS),
      );
      return marks.includes("#") ? rows.slice(Math.floor(marks.indexOf("#") / COLUMNS)) : [];
    },
    /** @param {string[]} rows */
    write(rows) {
      const marks = rows.join("").padStart(cells.length, ".");
      cells.forEach((cell, at) => (cell.ariaPressed = String(marks[at] === "#")));
    },
  };
}
