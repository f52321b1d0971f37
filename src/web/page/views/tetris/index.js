// Tetris: set a problem, and step through the plans of one or two sets of weights.

/** @import {Context, Plan} from "../../lib/types.js" */
/** @import {Point} from "../../parts/chart.js" */

import { attempt, call, latestOnly, pause } from "../../lib/api.js";
import { box, button, card, field, h, hint, input, menu, notice } from "../../lib/dom.js";
import { quoted, randomSeed, weightsWord } from "../../lib/format.js";
import { chart } from "../../parts/chart.js";
import { commandLine } from "../../parts/command.js";
import { transport } from "../../parts/transport.js";
import { boardEditor } from "./editor.js";
import { lane } from "./lane.js";

const ALGORITHMS = [
  ["beam", "Beam"],
  ["best", "Best"],
  ["astar", "A*"],
  ["greedy", "Greedy"],
  ["dfs", "Depth first"],
];
const USUAL_PIECES = 20;
/** A drag makes many changes, and only the last of a burst is solved. */
const SETTLING_MILLISECONDS = 40;

/** @param {Context} context */
export function build({ catalogue, signal }) {
  /** @type {Plan[]} */
  let plans = [];
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const editor = boardEditor(solve);
  const pieces = input({ class: "letters" }, solve);
  const algorithm = menu(ALGORITHMS, "beam", solve);
  const seconds = menu(
    ["0.2", "1", "2", "5", "10"].map((s) => [s, `${s} s`]),
    "1",
    solve,
  );
  const compares = input({ type: "checkbox" }, solve);
  const lanes = [lane(catalogue, "A", "tetris", solve), lane(catalogue, "B", "dellacherie", solve)];
  const points = chart("Points by move", 150, signal);
  const show = (/** @type {number} */ step) =>
    plans.forEach((plan, at) => lanes[at].show(plan, step));
  const steps = transport({ unit: "Move", speeds: [1, 3, 10, 30], show, signal });
  const results = box(
    "stack results",
    box("card slim", steps.element),
    box("lanes", ...lanes.map(({ element }) => element)),
    card("Points by move", points.element),
  );
  results.hidden = true;

  function solve() {
    const signal = latest();
    const used = lanes.slice(0, compares.checked ? 2 : 1);
    const task = { board: editor.read(), pieces: pieces.value };
    const search = { problem: task, algorithm: algorithm.value, seconds: Number(seconds.value) };
    command.show(...used.flatMap((each) => sameCommand(each, task)));
    results.ariaBusy = "true";
    attempt(problem, async () => {
      await pause(SETTLING_MILLISECONDS, signal);
      const isFirst = plans.length === 0;
      plans = await Promise.all(
        used.map(({ choice }) => call("tetris/solve", { ...search, ...choice() }, signal)),
      );
      [results.hidden, results.ariaBusy, lanes[1].element.hidden] = [
        false,
        "false",
        plans.length < 2,
      ];
      steps.load(Math.max(...plans.map(({ frames }) => frames.length)), isFirst ? 1 : undefined);
      const series = plans.map(({ frames }, look) => {
        const earned = [0, ...frames.map((drop) => drop.points)];
        return {
          name: `Weights ${lanes[look].letter}`,
          look,
          points: earned.map((y, x) => /** @type {Point} */ ([x, y])),
        };
      });
      points.show(series, { x: "move" });
    });
  }

  /** @type {(own: ReturnType<typeof lane>, task: object) => string[]} */
  function sameCommand({ letter, choice, formulas }, task) {
    const { weights, edited } = choice();
    const defined = Object.keys(formulas()).length ? { formulas: formulas() } : {};
    const file = `weights-${letter.toLowerCase()}.json`;
    const flags = `--algorithm ${algorithm.value} --time ${seconds.value} --explain`;
    const word = edited ? file : weightsWord(catalogue, weights);
    const line = `echo ${quoted(JSON.stringify(task))} | weightsmith solve --weights ${word} ${flags}`;
    return edited
      ? [`echo ${quoted(JSON.stringify({ weights: edited, ...defined }))} > ${file}`, line]
      : [line];
  }

  /** @param {number} seed */
  function randomise(seed) {
    const count = pieces.value.replace(/[^a-z]/gi, "").length || USUAL_PIECES;
    attempt(problem, async () => {
      const task = await call("tetris/generate", { pieces: count, seed }, latest());
      editor.write(task.board);
      pieces.value = task.pieces;
      solve();
    });
  }

  function clear() {
    editor.write([]);
    solve();
  }

  randomise(1);
  const tools = box(
    "stack close",
    button("Random", () => randomise(randomSeed())),
    button("Clear", clear),
    hint("Drag to paint. The plan follows every change."),
  );
  const side = box(
    "stack",
    card("Problem", box("easel", editor.element, tools), field("Pieces", pieces), problem),
    card(
      "Search",
      box("pair", field("Algorithm", algorithm), field("Time limit", seconds)),
      h("label", { class: "inline" }, compares, "Compare two sets of weights"),
      button("Solve", solve, { class: "primary" }),
    ),
  );
  return box("split", side, box("stack", results, command.element));
}
