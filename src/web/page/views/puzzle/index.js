// The sliding puzzle: choose a mix of heuristics, and replay A*'s search with it.

/** @import {Context, Pair, Solution, Weights} from "../../lib/types.js" */

import { attempt, call, latestOnly, pause } from "../../lib/api.js";
import { box, card, facts, field, h, hint, menu, notice, table } from "../../lib/dom.js";
import { number, quoted, sentence, weightsOptions } from "../../lib/format.js";
import { slidingTiles } from "../../parts/boards.js";
import { commandLine } from "../../parts/command.js";
import { dial } from "../../parts/dial.js";
import { transport } from "../../parts/transport.js";
import { comparison } from "./compare.js";
import { pairEditor } from "./editor.js";
import { Trace } from "./trace.js";
import { treeWindow } from "./tree.js";

const LISTED = 6;
const SETTLING_MILLISECONDS = 60;

/** @param {Solution} solution */
function verdict({ length, optimal, reason, stats }) {
  if (length === null)
    return sentence(`${reason}, after ${number(stats.expanded)}. Try a stronger mix`);
  return `${length} moves, ${optimal ? "proved the shortest" : "which may not be the shortest: this mix can overestimate"}.`;
}

/** @param {Context} context */
export function build({ catalogue, signal }) {
  /** @type {Weights} */
  let mix = { manhattan: 1 };
  /** @type {Pair | null} */
  let boards = null;
  /** @type {Trace} */
  let trace;
  /** @type {string[]} */
  let path = [];
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const [tree, tiles] = [treeWindow(signal), slidingTiles()];
  const compared = comparison(catalogue.features.puzzle.map(([name]) => name));
  const [dials, figures, open, closed] = [box("stack close"), box(""), box("nodes"), box("nodes")];
  const [outcome, letters] = [h("p", { class: "verdict", role: "status" }), hint()];
  const search = transport({
    unit: "Step",
    speeds: [1, 5, 50, 500, 10_000],
    show: showStep,
    signal,
  });
  const moves = transport({
    unit: "Move",
    speeds: [1, 3, 8],
    show: (at) => tiles.show(path[at]),
    signal,
  });
  const presets = [
    ["", "Manhattan alone"],
    ...weightsOptions(catalogue, "puzzle").map(([name, label]) => [name, `Tuned: ${label}`]),
  ];
  const preset = menu(presets, "", () => {
    mix = {
      ...(catalogue.weights.find(({ name }) => name === preset.value)?.weights ?? { manhattan: 1 }),
    };
    listDials();
    solve();
  });

  function listDials() {
    const rows = catalogue.features.puzzle.map(([name, meaning]) => {
      const changed = (/** @type {number} */ weight) => {
        mix[name] = weight;
        solve();
      };
      const { slider, typed } = dial({ name, value: mix[name] ?? 0, ends: [0, 4], changed });
      return box("heuristic", h("b", {}, name), box("dial", slider, typed), hint(meaning));
    });
    dials.replaceChildren(...rows);
  }

  /** @param {number} step */
  function showStep(step) {
    trace.seek(step);
    const lists = trace.lists(LISTED);
    const { g, h: guess, board } = trace.tree;
    /** @param {number[]} nodes */
    const listed = (nodes) =>
      table(
        ["Board", "f", "g", "h"],
        nodes.map((n) => [board[n], ...[g[n] + guess[n], g[n], guess[n]].map(number)]),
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
    results.ariaBusy = "true";
    results.inert = !pair;
    if (!pair) return;
    const terms = Object.entries(mix)
      .filter(([, weight]) => weight !== 0)
      .map((term) => term.join("="));
    const flags = `--heuristic ${terms.join(",") || "zero"} --nodes 100000 --trace`;
    command.show(
      `weightsmith puzzle solve ${quoted(pair.start)} --goal ${quoted(pair.goal)} ${flags}`,
    );
    attempt(problem, async () => {
      await pause(SETTLING_MILLISECONDS, signal);
      const solution = await call("puzzle/solve", { boards: pair, mix, with_tree: true }, signal);
      if (!solution.tree?.parent.length) throw new Error(solution.reason);
      [results.hidden, results.ariaBusy, problem.textContent] = [false, "false", ""];
      trace = new Trace(solution.tree, solution.solved);
      search.load(trace.last, trace.last);
      path = solution.solved ? solution.boards : [pair.start];
      moves.load(path.length - 1, 0);
      outcome.textContent = verdict(solution);
      letters.textContent = solution.moves ? `The blank goes ${[...solution.moves].join(" ")}` : "";
      await compared.show(pair, solution, signal);
    });
  }

  const results = box(
    "stack results",
    h(
      "section",
      { class: "card", "aria-label": "Search" },
      box("spread", h("h2", {}, "A* search"), figures),
      search.element,
      tree.element,
    ),
    box("duo", card("OPEN, lowest f first", open), card("CLOSED, latest first", closed)),
    box(
      "duo",
      card(
        "Solution",
        box("solution", tiles.element, box("stack close", outcome, letters)),
        moves.element,
      ),
      compared.element,
    ),
  );
  results.hidden = true;
  listDials();
  const editor = pairEditor(signal, (pair) => {
    boards = pair;
    solve();
  });
  const side = box("stack", editor, card("Heuristic", field("Start from", preset), dials));
  return box("split", side, box("stack", problem, results, command.element));
}
