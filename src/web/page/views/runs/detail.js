// One run, with any others beside it: the terminal's verdict and tables, and the charts.

/** @import {Picture, Report, Run, Study, Table} from "../../lib/types.js" */
/** @import {RunLog} from "./log.js" */

import {
  box,
  card,
  facts,
  h,
  hint,
  notice,
  paragraphs,
  redrawn,
  wideTable,
  withCode,
  write,
} from "../../lib/dom.js";
import { duration, number, sentence } from "../../lib/format.js";
import { commandLine } from "../../parts/command.js";
import { downloader } from "../../parts/weights.js";
import { budgetControl } from "./budget.js";
import { curves } from "./curves.js";
import { statusBadge } from "./list.js";
import { preview } from "./preview.js";
import { heatMap } from "./tables.js";

/** @typedef {{runs: Run[], logs: RunLog[], report: Report}} Shown The chosen run comes first. */

/** @param {Run} run */
function figures({ score, generations, episodes, seconds, config }) {
  /** @type {(done: number, total?: number) => string} */
  const progress = (done, total) => number(done) + (total && !score ? ` of ${number(total)}` : "");
  return facts({
    Optimizer: config.optimizer,
    Generations: progress(generations, config.generations),
    Episodes: progress(episodes, config.episodes),
    Population: number(config.population),
    "Training time": duration(seconds),
  });
}

/** @param {Study} study */
function studyCard({ note, scores, comparisons, weights }) {
  const more = h("details", {}, h("summary", {}, "Each group’s weights"), wideTable(weights));
  return card("Seeds grouped", hint(note), wideTable(scores), paragraphs(comparisons), more);
}

/** @param {Run} run */
function whyNoButton({ status, can_stop, config }) {
  if (status === "running") {
    return can_stop
      ? ""
      : "This run was started in a terminal, so the page cannot stop it. Press Ctrl-C there.";
  }
  return config.game
    ? ""
    : "This run plays your own program, which the page never starts. Go on with the command below.";
}

/**
 * @param {() => Promise<unknown>} acted
 * @param {AbortSignal} signal
 */
export function runDetail(acted, signal) {
  /** @type {Shown} */
  let shown;
  const [damage, remark, path, command] = [notice(), hint(), h("code"), commandLine()];
  const [charts, player, settings] = [curves(signal), preview(signal), h("pre")];
  const budget = budgetControl(acted, showCommand, signal);
  const title = redrawn(
    h("h2", { class: "title" }),
    (/** @type {Pick<Run, "name" | "status">} */ run) => [
      h("span", {}, run.name),
      statusBadge(run.status),
    ],
  );
  const result = redrawn(box("stack close result"), (/** @type {Run} */ run) => [
    paragraphs(run.verdict ?? []),
    figures(run),
  ]);
  const compared = redrawn(
    box("stack"),
    (/** @type {Pick<Report, "overview" | "study">} */ { overview, study }) => [
      study && studyCard(study),
      card("Runs compared", wideTable(overview)),
    ],
  );
  const effects = redrawn(box("stack close"), (/** @type {[Table, string]} */ [found, note]) => [
    wideTable(found),
    hint(...withCode(note)),
  ]);
  const tables = redrawn(box("heat-maps"), (/** @type {Picture[]} */ all) => all.map(heatMap));
  const influence = redrawn(box("stack"), (/** @type {Table | null} */ table) => [
    table &&
      card(
        "Influence on the moves",
        wideTable(table),
        hint(
          "A weight decides a move if, without it, another placement would have the highest sum.",
        ),
      ),
  ]);
  const caution = notice();
  const mattered = card("Which parameters mattered", effects.element);
  const download = downloader(signal);
  const outlet = box("spread outlet", hint("In ", path), download.element);
  const body = box(
    "stack",
    caution,
    compared.element,
    box("wide-narrow", charts.scores, player.element),
    card("Weights", outlet, charts.weights, tables.element),
    influence.element,
    mattered,
    h("details", { class: "card" }, h("summary", {}, "Settings"), settings),
  );

  function showCommand() {
    const { runs, report } = shown;
    const [again, onward] = [report.run.command, budget.command()];
    command.showEach(
      `weightsmith inspect ${runs.map(({ word }) => word).join(" ")}`,
      ...(again ? [`# To repeat it:\n${again}`] : []),
      ...(onward ? [`# To go on with it:\n${onward}`] : []),
    );
  }

  /** @type {(run: Run, problems: (string | null)[]) => void} */
  function showHead(run, problems) {
    title.show({ name: run.name, status: run.status });
    write(damage, problems.flatMap((text) => (text ? [sentence(text)] : [])).join(" "));
    body.hidden =
      result.element.hidden =
      budget.element.hidden =
      remark.hidden =
        run.status === "damaged";
    player.follow(run);
  }

  const head = h(
    "section",
    { class: "card", "aria-label": "The run" },
    box("spread", title.element, budget.element),
    damage,
    budget.problem,
    remark,
    result.element,
  );
  return {
    element: box("stack", head, body, command.element),
    /** Drops what was typed or zoomed for the last run. */
    forget() {
      budget.forget();
      charts.forget();
    },
    /** @param {Run} run */
    showDamage(run) {
      showHead(run, [run.problem]);
      command.show(`weightsmith inspect ${run.word}`);
    },
    /** @param {Shown} latest */
    show(latest) {
      shown = latest;
      const { runs, logs, report } = shown;
      const [run] = runs;
      showHead(run, [run.problem, ...logs.map(({ problem }) => problem)]);
      budget.show(run);
      write(remark, whyNoButton(run));
      result.show(run);
      compared.show({ overview: report.overview, study: report.study });
      effects.show([report.run.effects, report.run.effects_note]);
      write(caution, report.caution ?? "");
      influence.show(report.run.influence);
      influence.element.hidden = !report.run.influence;
      tables.show(report.tables);
      tables.element.hidden = report.tables.length === 0;
      compared.element.hidden = runs.length === 1;
      mattered.hidden = report.run.effects.rows.length === 0;
      outlet.hidden = !run.weights;
      download.offer(`run:${run.name}`, run.config.game);
      write(path, report.run.file);
      write(settings, report.run.settings);
      charts.show(shown);
      showCommand();
    },
  };
}
