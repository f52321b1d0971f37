// A problem to plan: its board and pieces, painted, pasted or random, and the search for it.

/** @import {Problem} from "../../lib/types.js" */
/** @import {Task} from "./index.js" */

import { kept } from "../../lib/address.js";
import { attempt, call, latestOnly } from "../../lib/api.js";
import { button, field, menu, numberIn, textInput } from "../../lib/controls.js";
import { box, card, h, hint, notice, write } from "../../lib/dom.js";
import { number, quoted, randomSeed } from "../../lib/format.js";
import { offerUndo } from "../../lib/undo.js";
import { boardEditor, boardRows, boardText } from "./editor.js";

const ALGORITHMS = [
  ["beam", "Beam"],
  ["best", "Best"],
  ["astar", "A*"],
  ["greedy", "Greedy"],
  ["dfs", "Depth first"],
];
/** Unlike time, a count of nodes gives the same plan on any machine. */
const NODES = [1e4, 1e5, 1e6, 1e7].map((nodes) => [String(nodes), number(nodes)]);
/** What the server gives a search. */
const MEGABYTES = 256;
export const PIECES = { least: 1, most: 1000, isWhole: true };
const FIRST = {
  board:
    "xx....x.../.....xx.x./....x..xxx/...xx.x..x/..xxxx..x./xx..xx.xxx/...x.xxxx./x.xx.x.xxx/xxxxx.xxxx",
  pieces: "zlosztzooijslzooolsi",
};

/** @type {(changed: () => void, signal: AbortSignal) => Task} */
export function planning(changed, signal) {
  const [board, pieces] = [kept("board", FIRST.board), kept("pieces", FIRST.pieces)];
  const [algorithm, nodes] = [kept("algorithm", "beam"), kept("nodes", "1000000")];
  const [latest, problem, misread] = [latestOnly(signal), notice(), notice()];
  const count = textInput(kept("random", "20"), { inputmode: "numeric" }, () =>
    attempt(problem, async () => numberIn(count, PIECES)),
  );
  const pasted = h("textarea", {
    rows: 2,
    spellcheck: "false",
    placeholder: "JSON, a text grid, a fumen or Lisp",
  });

  /** @param {Problem} task */
  function take(task) {
    board.set(boardText(task.board));
    pieces.set(task.pieces);
    changed();
  }

  /** @param {boolean} keepsBoard */
  function randomise(keepsBoard) {
    attempt(problem, async () => {
      const request = { pieces: numberIn(count, PIECES), seed: randomSeed() };
      const task = await call("tetris/generate", request, latest());
      offerUndo(keepsBoard ? "The pieces were replaced." : "The problem was replaced.");
      take(keepsBoard ? { ...task, board: boardRows(board.get()) } : task);
    });
  }

  function clear() {
    if (board.get()) offerUndo("The board was cleared.");
    take({ board: [], pieces: pieces.get() });
  }

  for (const part of [board, pieces]) part.follow(() => (misread.textContent = ""));
  pasted.addEventListener("input", async () => {
    let skipped = "";
    const ending = await attempt(misread, async () => {
      const signal = latest();
      if (!pasted.value.trim()) return;
      const task = await call("tetris/read", { text: pasted.value }, signal);
      take(task);
      skipped = task.warnings.join("; ");
    });
    if (ending === "done" && skipped) write(misread, `Read, but ${skipped}.`);
  });
  const tools = box(
    "stack close",
    field("How many", count),
    button("New pieces", () => randomise(true)),
    button("Random", () => randomise(false), { title: "A new board and new pieces" }),
    button("Clear", clear),
    hint("Drag to paint."),
  );
  count.ariaLabel = "The number of random pieces";
  const element = box(
    "stack",
    card(
      "Problem",
      box("easel", boardEditor(board, changed), tools),
      problem,
      field("Pieces", textInput(pieces, { class: "letters" }, changed)),
      field("Or paste a problem", pasted),
      misread,
    ),
    card(
      "Search",
      box(
        "pair",
        field("Algorithm", menu(algorithm, ALGORITHMS, changed)),
        field("Most nodes", menu(nodes, NODES, changed)),
      ),
    ),
  );
  return {
    element,
    play(weights, signal) {
      const task = { board: boardRows(board.get()), pieces: pieces.get() };
      return call(
        "tetris/solve",
        { problem: task, algorithm: algorithm.get(), nodes: Number(nodes.get()), ...weights },
        signal,
      );
    },
    command({ board, pieces }, word) {
      const flags = `--algorithm ${algorithm.get()} --nodes ${Number(nodes.get())} --memory ${MEGABYTES} --explain`;
      return `echo ${quoted(JSON.stringify({ board, pieces }))} | weightsmith solve --weights ${word} ${flags}`;
    },
  };
}
