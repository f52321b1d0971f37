// The start and the goal: typed, shuffled, or changed by swapping two tiles.

/** @import {Pair} from "../../lib/types.js" */

import { attempt, call, latestOnly } from "../../lib/api.js";
import { box, button, card, field, hint, input, menu, notice } from "../../lib/dom.js";
import { randomSeed } from "../../lib/format.js";
import { tileRows } from "../../parts/boards.js";

/** Each size, and the random moves that make a start which A* can solve. */
const SCRAMBLES = { "2x3": null, "3x3": null, "3x4": 36, "4x4": 34 };

/** @type {(name: string, first: string, changed: () => void) => {element: HTMLElement, text: HTMLInputElement, draw: (board: string) => void}} */
function boardField(name, first, changed) {
  const [text, grid] = [input({ value: first, class: "letters" }, changed), box("swapper")];
  [grid.role, grid.ariaLabel] = ["group", `${name} tiles`];
  /** @type {string[][]} */
  let rows = [];

  /** @param {HTMLElement} pressed */
  function press(pressed) {
    const held = /** @type {HTMLElement | null} */ (grid.querySelector("[aria-pressed=true]"));
    (held ?? pressed).ariaPressed = String(!held);
    if (!held || held === pressed) return;
    const [a, b] = [held.dataset.tile, pressed.dataset.tile];
    text.value = rows
      .map((row) => row.map((tile) => (tile === a ? b : tile === b ? a : tile)).join(" "))
      .join("/");
    changed();
  }

  /** @param {string} board */
  function draw(board) {
    rows = tileRows(board);
    const tiles = rows.flat();
    if (tiles.length !== grid.children.length) {
      /** @type {HTMLElement[]} */
      const keys = tiles.map((_, at) =>
        button("", () => press(keys[at]), { "aria-pressed": "false" }),
      );
      grid.replaceChildren(...keys);
    }
    grid.style.setProperty("--columns", String(rows[0].length));
    grid.querySelectorAll("button").forEach((key, at) => {
      key.dataset.tile = tiles[at];
      [key.textContent, key.ariaLabel] = tiles[at] === "0" ? ["", "blank"] : [tiles[at], null];
    });
  }

  return { element: box("stack close", field(name, text), grid), text, draw };
}

/**
 * @param {AbortSignal} signal
 * @param {(pair: Pair | null) => void} changed Gets a pair that can be solved, or none.
 */
export function pairEditor(signal, changed) {
  const [latest, problem] = [latestOnly(signal), notice()];
  const start = boardField("Start", "2 3 6/1 0 8/5 7 4", check);
  const goal = boardField("Goal", "1 2 3/4 5 6/7 8 0", check);
  const size = menu(
    Object.keys(SCRAMBLES).map((name) => [name, name.replace("x", " × ")]),
    "3x3",
    () => deal("blank-last", size.value),
  );
  size.ariaLabel = "Size";

  function check() {
    changed(null);
    attempt(problem, async () => {
      const typed = { start: start.text.value, goal: goal.text.value };
      const { obstacle, ...pair } = await call("puzzle/check", typed, latest());
      const rows = tileRows(pair.start);
      size.value = `${rows.length}x${rows[0].length}`;
      start.draw(pair.start);
      goal.draw(pair.goal);
      if (obstacle) throw new Error(`No solution: ${obstacle}`);
      changed(pair);
    });
  }

  /** @type {(wanted: string, shape: string) => void} */
  function deal(wanted, shape) {
    const scramble = shape in SCRAMBLES ? SCRAMBLES[/** @type {keyof SCRAMBLES} */ (shape)] : 30;
    attempt(problem, async () => {
      const request = { size: shape || null, goal: wanted, scramble, seed: randomSeed() };
      const pair = await call("puzzle/deal", request, latest());
      [start.text.value, goal.text.value] = [pair.start, pair.goal];
      check();
    });
  }

  check();
  const dealers = box(
    "row",
    size,
    button("Shuffle", () => deal(goal.text.value, size.value)),
    button("New goal", () => deal("random", size.value)),
  );
  const boards = box("pair", start.element, goal.element);
  return card(
    "Boards",
    boards,
    problem,
    hint("Type the tiles, or press two to swap them."),
    dealers,
  );
}
