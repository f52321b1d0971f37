// The sliding puzzle: choose a mix of heuristics, and replay A*'s search with it.

/** @import {Pair} from "../../lib/types.js" */

import { kept } from "../../lib/address.js";
import { attempt, call, latestOnly, pause, search } from "../../lib/api.js";
import { catalogue } from "../../lib/catalogue.js";
import { box, card, facts, h, notice, table, write } from "../../lib/dom.js";
import { number, quoted } from "../../lib/format.js";
import { slidingTiles } from "../../parts/boards.js";
import { commandLine } from "../../parts/command.js";
import { END, transport } from "../../parts/transport.js";
import { comparison } from "./compare.js";
import { pairEditor } from "./editor.js";
import { mixEditor } from "./mix.js";
import { Trace } from "./trace.js";
import { treeWindow } from "./tree.js";

const LISTED = 6;
const SETTLING_MILLISECONDS = 60;
/** What the server gives a search. */
const BUDGET = "--nodes 100000 --memory 256";

/** @param {AbortSignal} signal */
export function puzzle(signal) {
  const [step, move] = [kept("step", END), kept("move", 0)];
  /** @type {Pair | null} */
  let boards = null;
  /** @type {Trace | null} */
  let trace = null;
  /** @type {string[]} */
  let path = [];
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const [tree, tiles, mix] = [treeWindow(signal), slidingTiles(), mixEditor(solve, signal)];
  const compared = comparison(catalogue.features.puzzle.map(([name]) => name));
  const [figures, open, closed] = [box(""), box("nodes"), box("nodes")];
  const outcome = h("p", { class: "verdict", role: "status" });
  const shortfall = notice();
  const steps = transport({
    unit: "Step",
    speeds: [1, 5, 50, 500, 10_000],
    place: step,
    show: showStep,
    signal,
  });
  const moves = transport({
    unit: "Move",
    speeds: [1, 3, 8],
    place: move,
    show: (at) => tiles.show(path[at]),
    signal,
  });

  /** @param {number} step */
  function showStep(step) {
    if (!trace) return;
    trace.seek(step);
    const lists = trace.lists(LISTED);
    const { g, h: guess, board } = trace.tree;
    /** @param {number} node */
    const named = (node) =>
      h("span", {}, board[node], lists.duplicates.includes(node) && h("em", {}, "duplicate"));
    /** @param {number[]} nodes */
    const listed = (nodes) =>
      table(
        ["Board", "f", "g", "h"],
        nodes.map((n) => [named(n), ...[g[n] + guess[n], g[n], guess[n]].map(number)]),
      );
    const { current } = trace;
    const taken = `${number(g[current] + guess[current])} = ${g[current]} + ${number(guess[current])}`;
    figures.replaceChildren(
      facts({
        OPEN: number(lists.open),
        CLOSED: number(lists.closed),
        Generated: number(trace.size),
        [trace.isAtGoal ? "The goal’s f = g + h" : "Last taken, f = g + h"]: step > 0 ? taken : "–",
      }),
    );
    open.replaceChildren(listed(lists.front));
    closed.replaceChildren(listed(lists.latest));
    tree.show(trace);
  }

  function solve() {
    const [signal, pair] = [latest(), boards];
    results.classList.toggle("stale", !pair);
    if (!pair) return void (results.ariaBusy = "false");
    search(results, problem, async () => {
      await pause(SETTLING_MILLISECONDS, signal);
      const solution = await call(
        "puzzle/solve",
        { boards: pair, ...mix.request(), with_tree: true },
        signal,
      );
      if (!solution.tree?.parent.length) throw new Error(solution.reason);
      // The address's own steps stand for the first search alone.
      if (trace) (step.set(END), move.set(0));
      results.hidden = false;
      trace = new Trace(solution.tree, solution.solved);
      path = solution.solved ? solution.boards : [pair.start];
      steps.load(trace.last);
      moves.load(path.length - 1);
      write(outcome, solution.verdict);
      write(shortfall, solution.solved ? "" : solution.verdict);
      const { lines, flag } = mix.command();
      const solving = `weightsmith puzzle solve ${quoted(pair.start)} --goal ${quoted(pair.goal)}`;
      command.show(...lines, `${solving} ${flag} ${BUDGET} --trace`);
      attempt(problem, () => compared.show(pair, solution, signal));
    });
  }

  const results = box(
    "stack results",
    h(
      "section",
      { class: "card", "aria-label": "Search" },
      box("spread", h("h2", {}, "A* search"), figures),
      shortfall,
      steps.element,
      tree.element,
    ),
    box("duo", card("OPEN, lowest f first", open), card("CLOSED, latest first", closed)),
    box(
      "duo",
      card("Solution", box("solution", tiles.element, outcome), moves.element),
      compared.element,
    ),
    command.element,
  );
  results.hidden = true;
  const editor = pairEditor(signal, (pair) => {
    boards = pair;
    solve();
  });
  return box("split", box("stack", editor, mix.element), box("stack", problem, results));
}
