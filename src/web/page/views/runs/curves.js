// The charts of a run's scores and weights, with other runs laid over them.

/** @import {Estimate, Generation, Run, Study} from "../../lib/types.js" */
/** @import {Content, Series} from "../../parts/chart/index.js" */
/** @import {Point} from "../../parts/chart/points.js" */
/** @import {Shown} from "./detail.js" */
/** @import {RunLog} from "./log.js" */

import { kept } from "../../lib/address.js";
import { button, checkbox, menu } from "../../lib/controls.js";
import { box, card, hint, wideTable, write } from "../../lib/dom.js";
import { number, signed } from "../../lib/format.js";
import { chartGroup } from "../../parts/chart/group.js";
import { chart } from "../../parts/chart/index.js";
import { MOST_POINTS, averaged, thinned, within } from "../../parts/chart/points.js";

const MOST_WEIGHTS = 48;
const FITNESSES = /** @type {const} */ (["best", "mean"]);
const AXES = [
  ["generation", "by generation"],
  ["episodes", "by episodes"],
];

/** @type {(x: number, estimate: Estimate) => Point} */
const withInterval = (x, { mean, ci95 }) => (ci95 ? [x, mean, ...ci95] : [x, mean]);

/** @type {(share: Estimate) => Estimate} */
const inPercent = ({ mean, ci95 }) => ({
  mean: 100 * mean,
  ci95: ci95 && [100 * ci95[0], 100 * ci95[1]],
});

/** @type {(study: Study, key: "best" | "mean") => Content} */
const fitnessContent = ({ curves }, key) => ({
  x: "generation",
  caption: `Training: ${key} fitness; mean of the seeds`,
  series: curves.map((curve, look) => ({
    name: curve.name,
    look,
    points: thinned(curve[key]).map(([at, mean]) => withInterval(at, mean)),
  })),
});

/** @param {AbortSignal} signal */
export function curves(signal) {
  /** @type {Shown} */
  let shown;
  let drawn = "";
  const [axis, isLog] = [kept("axis", "generation"), kept("log", false)];
  const span = kept("zoom", [], [0]);
  const heldOut = chart({ title: "Held-out scores", height: 220, zoomed: zoom, signal });
  const training = chart({ title: "Training scores", height: 150, zoomed: zoom, signal });
  const further = chartGroup({ height: 150, zoomed: zoom, signal });
  const paths = chartGroup({ height: 104, zoomed: zoom, signal });
  paths.element.className = "multiples";
  const [rest, reading] = [box(""), hint()];
  const [axisMenu, whole] = [menu(axis, AXES, () => zoom([])), button("Zoom out", () => zoom([]))];
  axisMenu.ariaLabel = "Horizontal axis";
  span.follow((ends) => (whole.hidden = ends.length === 0));

  /** @param {number[]} ends */
  function zoom(ends) {
    span.set(ends);
    draw();
  }

  /** A study's runs differ in their generations, so its means are by episodes. */
  const isByEpisodes = () => axis.get() === "episodes" || Boolean(shown.report.study);
  /** @param {Pick<Generation, "generation" | "episodes">} record */
  const x = ({ generation, episodes }) => (isByEpisodes() ? episodes : generation);
  /** @param {Run} run */
  const endOf = ({ generations, episodes }) => x({ generation: generations, episodes });
  /** @param {number} place */
  const isInView = (place) => !(place < span.get()[0] || place > span.get()[1]);
  /** @param {Generation[]} records */
  const inView = (records) => within(records, x, span.get());

  /** From the first generation to the end of the last run. */
  function wholeSpan() {
    const { runs, logs, report } = shown;
    const logged = logs.flatMap(({ records }) => [...records.slice(0, 1), ...records.slice(-1)]);
    const firstMeans = report.study?.curves.flatMap(({ points }) => points[0]?.[0] ?? []) ?? [];
    const places = [...logged.map(x), ...runs.map(endOf), ...firstMeans];
    return [Math.min(...places), Math.max(...places)];
  }

  /** What all the charts share. @param {Generation[][]} averagedRecords */
  function frame(averagedRecords = []) {
    const unit = isByEpisodes() ? "episodes" : "generation";
    const isAveraged = averagedRecords.some((records) => records.length > MOST_POINTS);
    const ends = span.get().length > 0 ? span.get() : wholeSpan();
    return { x: isAveraged ? `${unit} (averaged)` : unit, span: ends, isLog: isLog.get() };
  }

  function scoreUnit() {
    const units = new Set(shown.report.measures.map(({ unit }) => unit));
    const isLowerBetter = shown.runs.every(({ goal }) => goal === "minimize");
    return [...units].join(" or ") + (isLowerBetter ? "; lower is better" : "");
  }

  /** @returns {Content} */
  function heldOutContent() {
    const { runs, logs, report } = shown;
    const isInElo = report.measures.every((measure) => measure.is_self_play);
    const caption = `Held out: ${isInElo ? "Elo against the start" : scoreUnit()}`;
    const start = isInElo ? 0 : runs.length === 1 ? report.measures[0].start : null;
    const baselines =
      start === null ? [] : [{ y: start, label: isInElo ? "start" : `start: ${number(start)}` }];
    if (report.study) {
      const series = report.study.curves.map(({ name, points }, look) => {
        const all = points.map(([at, mean]) => withInterval(at, mean));
        return { name, look, isSparse: true, points: within(all, ([at]) => at, span.get()) };
      });
      return { ...frame(), caption: `${caption}; mean of the seeds`, series, baselines };
    }
    const measured = logs.map((log) => inView(log.measured));
    const series = runs.map((run, look) => {
      const { elo } = report.measures[look];
      const final = isInElo ? elo : run.held_out;
      /** @type {(record: Generation) => Point} Its interval, from a few games, can dwarf the chart. */
      const point = (record) => [x(record), (isInElo ? record.elo : record.held_out?.mean) ?? 0];
      return {
        name: runs.length > 1 ? run.name : "estimate",
        look,
        isSparse: true,
        points: averaged(measured[look].map(point)),
        result: final && isInView(endOf(run)) ? withInterval(endOf(run), final) : undefined,
        note: final ? `◆ ${isInElo ? signed(Math.round(final.mean)) : run.score}` : undefined,
      };
    });
    return { ...frame(measured), caption, series, baselines };
  }

  /**
   * Some figure of each run's looks at its estimate, and of its answer.
   * @param {string} caption
   * @param {(record: Generation) => number | undefined} figure
   * @param {(measure: Shown["report"]["measures"][0]) => Estimate | null | undefined} final
   * @returns {Content}
   */
  function looksContent(caption, figure, final) {
    const { runs, logs, report } = shown;
    const series = logs.map((log, look) => {
      const measured = inView(log.measured.filter((record) => figure(record) !== undefined));
      const [end, result] = [endOf(runs[look]), final(report.measures[look])];
      return {
        name: logs.length > 1 ? log.name : "estimate",
        look,
        isSparse: true,
        points: averaged(measured.map((record) => [x(record), figure(record) ?? 0])),
        result: result && isInView(end) ? withInterval(end, result) : undefined,
        note: result ? `◆ ${number(result.mean)}` : undefined,
      };
    });
    return { ...frame(), caption, series };
  }

  const hasInstances = () =>
    shown.logs.some((log) => log.measured.some((record) => record.relative_gain));

  /** A study's fitness, or else each task's score and the gain on instances. @returns {[string, Content][]} */
  function furtherContents() {
    const { study, measures } = shown.report;
    if (study) {
      const showsFitness = !hasInstances() && !measures[0].is_self_play;
      return showsFitness
        ? FITNESSES.map((key) => [`Mean of the seeds’ ${key} fitness`, fitnessContent(study, key)])
        : [];
    }
    /** @type {(measure: (typeof measures)[0]) => string} */
    const namesOf = ({ tasks }) => String(tasks.map(({ name }) => name));
    const tasks = measures.every((measure) => namesOf(measure) === namesOf(measures[0]))
      ? measures[0].tasks
      : [];
    /** @type {[string, Content][]} */
    const contents = tasks.map(({ name, unit }, at) => [
      `Held-out scores on ${name}`,
      looksContent(
        `On ${name}: ${unit}`,
        ({ tasks }) => tasks?.[at].mean,
        ({ tasks }) => tasks[at].score,
      ),
    ]);
    if (hasInstances()) {
      const relative = looksContent(
        "Held out: % above the start’s score",
        ({ relative_gain }) => relative_gain && inPercent(relative_gain).mean,
        ({ relative_gain }) => relative_gain && inPercent(relative_gain),
      );
      contents.push([
        "Scores relative to the start’s",
        { ...relative, isLog: false, baselines: [{ y: 0, label: "start" }] },
      ]);
    }
    return contents.filter(([, { series }]) => series.some(({ points }) => points.length > 0));
  }

  /** @returns {Content} */
  function trainingContent() {
    const all = shown.logs.map((log) => inView(log.records));
    /** @type {(records: Generation[], key: "best" | "mean") => Point[]} */
    const points = (records, key) => averaged(records.map((record) => [x(record), record[key]]));
    const [firstLog, isAlone] = [all[0], all.length === 1];
    const series = isAlone
      ? /** @type {const} */ (["mean", "best"]).map((key, look) => ({
          name: key,
          look,
          points: points(firstLog, key),
        }))
      : all.map((records, look) => ({
          name: shown.logs[look].name,
          look,
          points: points(records, "mean"),
        }));
    const firsts = firstLog.filter(({ stage }, at) => at > 0 && stage !== firstLog[at - 1].stage);
    const stages = firsts.map((record) => ({ x: x(record), label: `stage ${record.stage}` }));
    const turns = firstLog.flatMap((record) =>
      record.regime ? [{ x: x(record), label: record.regime.replaceAll("_", " ") }] : [],
    );
    const milestones = [...stages, ...turns];
    const whose = !isAlone ? " mean" : shown.report.study ? ` of ${shown.runs[0].name}` : "";
    const hasTasks = shown.report.measures.some(({ tasks }) => tasks.length > 0);
    const unit = hasTasks ? "the weighted sum of the tasks" : scoreUnit();
    return { ...frame(all), caption: `Training${whose}: ${unit}`, series, milestones };
  }

  /**
   * @param {string[]} row The parameter's name, and its value in each run's `best.json`.
   * @param {Generation[][]} samples
   * @returns {Content}
   */
  function pathContent([name, ...values], samples) {
    const runs = shown.runs.slice(0, samples.length);
    const tables = [...samples.flat(), ...runs].map(({ weights }) => weights?.[name] ?? 0);
    const levels = [
      ...new Set(tables.filter((value) => typeof value !== "number").map(String)),
    ].sort();
    /** @param {number | string | boolean} value */
    const height = (value) => (typeof value === "number" ? value : levels.indexOf(String(value)));
    /** @type {(record: Generation) => Point} */
    function point(record) {
      const [y, spread] = [height(record.weights[name]), record.spread[name]];
      return runs.length > 1 || levels.length > 0
        ? [x(record), y]
        : [x(record), y, y - spread, y + spread];
    }
    /** @type {Series[]} */
    const series = runs.map((run, look) => {
      const chosen =
        run.status === "finished" && isInView(endOf(run)) ? run.weights?.[name] : undefined;
      return {
        name: "",
        look,
        points: samples[look].filter(({ weights }) => name in weights).map(point),
        result: chosen === undefined ? undefined : [endOf(run), height(chosen)],
        note: values[look],
      };
    });
    return {
      ...frame(),
      x: "",
      caption: name,
      series,
      ...(levels.length > 0 && { levels, isLog: false }),
    };
  }

  function drawPaths() {
    const { header, rows } = shown.report.weights;
    const samples = shown.logs.map((log) => thinned(inView(log.records)));
    const charted = rows.slice(0, MOST_WEIGHTS);
    paths.show(charted.map((row) => [`The path of ${row[0]}`, pathContent(row, samples)]));
    const others = rows.slice(MOST_WEIGHTS);
    rest.replaceChildren(others.length > 0 ? wideTable({ header, rows: others }) : "");
  }

  /**
   * Candidates that play only each other always share the points evenly, which shows nothing.
   * @type {(log: RunLog, at: number) => boolean}
   */
  const isAmongEquals = ({ records }, at) =>
    shown.report.measures[at].is_self_play && records.every(({ mean }) => mean === 0.5);

  function draw() {
    axisMenu.hidden = Boolean(shown.report.study);
    const marks = shown.report.study ? "A band is its mean’s" : "◆ is the final score, with its";
    write(reading, `${marks} 95% interval. Drag to zoom.`);
    heldOut.show(heldOutContent());
    further.show(furtherContents());
    // With instances, a generation's scores show only the size of those that it played.
    training.element.hidden = shown.logs.every(isAmongEquals) || hasInstances();
    training.show(trainingContent());
    drawPaths();
  }

  const options = box("row options", whole, axisMenu, checkbox("Log scale", isLog, draw));
  const about =
    "Each line is the estimate as it went, in a band as wide as the candidates spread. The figure and ◆ are what the file holds.";
  return {
    scores: card("Score", options, heldOut.element, further.element, training.element, reading),
    weights: box("stack close", hint(about), paths.element, rest),
    forget: () => span.set([]),
    /** @param {Shown} latest */
    show(latest) {
      shown = latest;
      const state = JSON.stringify([
        shown.runs,
        span.get(),
        shown.logs.map(({ records }) => records.length),
      ]);
      if (state !== drawn) draw();
      drawn = state;
    },
  };
}
