// Each heuristic on the same boards: its nodes and its time.

/** @import {Pair, Solution, Weights} from "../../lib/types.js" */

import { call } from "../../lib/api.js";
import { box, card, hint, table } from "../../lib/dom.js";
import { duration, number } from "../../lib/format.js";
import { bar } from "../../parts/bars.js";

/** The time at which a bar begins, in seconds. */
const TICK = 1e-5;
/** Tables that take less than this were there already. */
const NOTABLE_SECONDS = 2e-3;

/** @param {string[]} heuristics */
export function comparison(heuristics) {
  const [place, tables] = [box("comparison"), hint()];
  /** @type {Map<string, Solution>} */
  let results = new Map();
  let boardsDone = "";

  function draw() {
    const all = [...results];
    const most = (/** @type {"expanded" | "seconds"} */ key) =>
      Math.max(...all.map(([, { stats }]) => stats[key]));
    const rows = all.map(([name, { stats, length, optimal }]) => [
      name,
      bar(Math.log1p(stats.expanded) / Math.log1p(most("expanded")), number(stats.expanded)),
      bar(
        Math.log1p(stats.seconds / TICK) / Math.log1p(most("seconds") / TICK),
        duration(stats.seconds),
      ),
      length === null ? "gave up" : `${length}${optimal ? " ✓" : ""}`,
    ]);
    place.replaceChildren(table(["Heuristic", "Nodes expanded", "Time", "Moves"], rows));
    const built = all.filter(([, result]) => result.table_seconds > NOTABLE_SECONDS);
    const times = built.map(([name, result]) => `${duration(result.table_seconds)} for ${name}`);
    tables.textContent =
      times.length > 0
        ? `Building tables first took ${times.join(", and ")}. That is done once, and is not in the times above.`
        : "";
  }

  return {
    element: card(
      "Heuristics compared",
      place,
      hint("Each alone, on a log scale. ✓ is proved the shortest."),
      tables,
    ),
    /** @type {(boards: Pair, own: Solution, signal: AbortSignal) => Promise<void>} */
    async show(boards, mixed, signal) {
      if (JSON.stringify(boards) !== boardsDone) results = new Map();
      boardsDone = JSON.stringify(boards);
      const table_seconds = Math.max(
        mixed.table_seconds,
        results.get("your mix")?.table_seconds ?? 0,
      );
      results.set("your mix", { ...mixed, table_seconds, tree: null });
      draw();
      // One at a time, so that none slows another.
      for (const name of ["zero", ...heuristics].filter((each) => !results.has(each))) {
        /** @type {Weights} */
        const mix = name === "zero" ? {} : { [name]: 1 };
        results.set(name, await call("puzzle/solve", { boards, mix }, signal));
        draw();
      }
    },
  };
}
