// The start and the goal: typed, shuffled, or changed by swapping two tiles.

/** @import {Pair} from "../../lib/types.js" */

import { kept } from "../../lib/address.js";
import { attempt, call, latestOnly } from "../../lib/api.js";
import { button, field, offer, plainMenu, textInput } from "../../lib/controls.js";
import { box, card, h, hint, notice } from "../../lib/dom.js";
import { randomSeed } from "../../lib/format.js";
import { offerUndo } from "../../lib/undo.js";
import { tileRows } from "../../parts/boards.js";

const SIZES = ["2x3", "3x3", "3x4", "4x4", "5x5"];
/** A board with more cells is scrambled by `SCRAMBLE` moves, so that A* can solve it. */
const SHUFFLED_CELLS = 9;
const SCRAMBLE = 34;

/** @param {string[]} sizes */
const sizeOptions = (sizes) => [...new Set(sizes)].map((name) => [name, name.replace("x", " × ")]);

/**
 * @param {string} name
 * @param {string} usual
 * @param {() => void} changed
 */
function boardField(name, usual, changed) {
  const text = kept(name.toLowerCase(), usual);
  const grid = box("swapper");
  [grid.role, grid.ariaLabel] = ["group", `${name} tiles`];
  /** @type {string[][]} */
  let rows = [];

  /** @param {HTMLElement} pressed */
  function press(pressed) {
    const held = /** @type {HTMLElement | null} */ (grid.querySelector("[aria-pressed=true]"));
    (held ?? pressed).ariaPressed = String(!held);
    if (!held || held === pressed) return;
    const [a, b] = [held.dataset.tile, pressed.dataset.tile];
    const swapped = rows.map((row) => row.map((tile) => (tile === a ? b : tile === b ? a : tile)));
    text.set(swapped.map((row) => row.join(" ")).join("/"));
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

  const figure = h("figure", { class: "field" }, h("figcaption", {}, name), grid);
  return { field: field(name, textInput(text, { class: "letters" }, changed)), figure, text, draw };
}

/**
 * @param {AbortSignal} signal
 * @param {(pair: Pair | null) => void} changed Gets a pair that can be solved, or none.
 */
export function pairEditor(signal, changed) {
  const [latest, problem] = [latestOnly(signal), notice()];
  const start = boardField("Start", "2 3 6/1 0 8/5 7 4", check);
  const goal = boardField("Goal", "1 2 3/4 5 6/7 8 0", check);
  const size = plainMenu(sizeOptions(SIZES), "3x3", () => deal("blank-last"));
  size.ariaLabel = "Size";

  function check() {
    changed(null);
    attempt(problem, async () => {
      const typed = { start: start.text.get(), goal: goal.text.get() };
      const { obstacle, ...pair } = await call("puzzle/check", typed, latest());
      const rows = tileRows(pair.start);
      const shape = `${rows.length}x${rows[0].length}`;
      offer(size, sizeOptions([...SIZES, shape]), shape);
      start.draw(pair.start);
      goal.draw(pair.goal);
      if (obstacle) throw new Error(`No solution: ${obstacle}`);
      changed(pair);
    });
  }

  /** A board from which `wanted` can be reached. @param {string} wanted */
  function dealFor(wanted) {
    const [rows, columns] = size.value.split("x").map(Number);
    const scramble = rows * columns > SHUFFLED_CELLS ? SCRAMBLE : null;
    const request = { size: size.value, goal: wanted, scramble, seed: randomSeed() };
    return call("puzzle/deal", request, latest());
  }

  /** @param {string} wanted The goal. */
  function deal(wanted) {
    attempt(problem, async () => {
      const pair = await dealFor(wanted);
      offerUndo(
        pair.goal === goal.text.get() ? "The start was replaced." : "The boards were replaced.",
      );
      start.text.set(pair.start);
      goal.text.set(pair.goal);
      check();
    });
  }

  /** Moves can be taken back, so a board that can reach the start is a goal for it. */
  function newGoal() {
    attempt(problem, async () => {
      const pair = await dealFor(start.text.get());
      offerUndo("The goal was replaced.");
      goal.text.set(pair.start);
      check();
    });
  }

  check();
  const dealers = box(
    "row",
    size,
    button("Shuffle", () => deal(goal.text.get())),
    button("New goal", newGoal),
  );
  const boards = box(
    "stack close",
    start.field,
    goal.field,
    box("pair", start.figure, goal.figure),
  );
  return card(
    "Boards",
    boards,
    problem,
    hint("Type the tiles, or press two to swap them."),
    dealers,
  );
}
