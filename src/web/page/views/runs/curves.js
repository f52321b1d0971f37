// The charts of a run's scores and weights, with other runs laid over them.

/** @import {Generation} from "../../lib/types.js" */
/** @import {Point, Series} from "../../parts/chart.js" */
/** @import {RunLog} from "./log.js" */

import { box, card, h, hint, input, menu } from "../../lib/dom.js";
import { MOST_POINTS, averaged, chart, thinned } from "../../parts/chart.js";

const MOST_WEIGHTS = 48;
const MEASURES = [
  ["mean", "mean"],
  ["best", "best"],
  ["held_out", "held out"],
];

/** @param {AbortSignal} signal */
export function curves(signal) {
  /** @type {RunLog[]} */
  let logs = [];
  let drawn = "";
  /** @type {Map<string, ReturnType<typeof chart>>} */
  const paths = new Map();
  const axis = menu(
    [
      ["generation", "by generation"],
      ["episodes", "by episodes"],
    ],
    "",
    draw,
  );
  const measure = menu(MEASURES, "mean", draw);
  [axis.ariaLabel, measure.ariaLabel] = ["Horizontal axis", "Score to compare"];
  const logarithmic = input({ type: "checkbox" }, draw);
  const [scores, grid, more] = [chart("Scores", 304, signal), box("multiples"), hint()];

  /** @param {Generation} record */
  const x = (record) => (axis.value === "episodes" ? record.episodes : record.generation);

  /** @type {(log: RunLog, key: string, name: string, look: number) => Series} */
  function score(log, key, name, look) {
    if (key === "best" || key === "mean") {
      return { name, look, points: averaged(log.records.map((each) => [x(each), each[key]])) };
    }
    // Its interval, from a few games, can dwarf the whole chart.
    return {
      name,
      look,
      dots: true,
      points: averaged(log.measured.map((each) => [x(each), each.held_out?.mean ?? 0])),
    };
  }

  /** @type {(record: Generation, name: string, words: unknown[]) => Point} */
  function weightAt(record, name, words) {
    const [value, spread] = [record.weights[name], record.spread[name]];
    const weight = typeof value === "number" ? value : words.indexOf(value);
    return logs.length > 1
      ? [x(record), weight]
      : [x(record), weight, weight - spread, weight + spread];
  }

  function draw() {
    const isAlone = logs.length === 1;
    measure.hidden = isAlone;
    const series = isAlone
      ? MEASURES.map(([key, name], look) => score(logs[0], key, name, look))
      : logs.map((log, look) => score(log, measure.value, log.name, look));
    const isAveraged = logs.some(({ records }) => records.length > MOST_POINTS);
    scores.show(series, {
      x: isAveraged ? `averaged, up to ${axis.value}` : axis.value,
      isLog: logarithmic.checked,
    });

    const all = Object.keys(logs[0].records[0]?.weights ?? {});
    const names = all.slice(0, MOST_WEIGHTS);
    more.textContent =
      all.length > names.length ? `These are the first ${names.length} of ${all.length}.` : "";
    if (names.join() !== [...paths.keys()].join()) {
      paths.clear();
      for (const name of names) paths.set(name, chart(`The path of ${name}`, 104, signal));
      const figures = [...paths].map(([name, { element }]) =>
        h("figure", {}, h("figcaption", {}, name), element),
      );
      grid.replaceChildren(...figures);
    }
    const samples = logs.map((log) => thinned(log.records));
    for (const [name, path] of paths) {
      const taken = new Set(samples.flat().map(({ weights }) => weights[name]));
      const words = [...taken].filter((value) => ["string", "boolean"].includes(typeof value));
      words.sort();
      const caption = path.element.previousElementSibling;
      const key = words.map((word, height) => `, ${height} is ${word}`).join("");
      if (caption) caption.textContent = name + key;
      const lines = samples.map((records, look) => {
        const points = records
          .filter(({ weights }) => name in weights)
          .map((each) => weightAt(each, name, words));
        return { name: "", look, points };
      });
      path.show(lines, { isLog: logarithmic.checked });
    }
  }

  const options = box(
    "row options",
    measure,
    axis,
    h("label", { class: "inline" }, logarithmic, "Log scale"),
  );
  return {
    scores: card("Score", options, scores.element),
    weights: card(
      "Weights",
      hint("Each weight’s estimate. The band is how far the candidates spread."),
      grid,
      more,
    ),
    /** @param {RunLog[]} latest */
    show(latest) {
      logs = latest;
      const state = JSON.stringify(logs.map(({ name, records }) => [name, records.length]));
      if (state !== drawn) draw();
      drawn = state;
    },
  };
}
