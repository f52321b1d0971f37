// The button that stops, resumes or extends a run, and the total that it goes on to.

/** @import {Run} from "../../lib/types.js" */

import { kept } from "../../lib/address.js";
import { attempt, call } from "../../lib/api.js";
import { numberIn, onceButton, textInput } from "../../lib/controls.js";
import { box, h, notice, write } from "../../lib/dom.js";
import { MOST_BUDGET } from "./form.js";

/** What a run's budget counts. One of time alone is extended by generations. @param {Run} run */
const unitOf = ({ config }) =>
  config.episodes && !config.generations ? "episodes" : "generations";

/**
 * @param {() => Promise<unknown>} acted Resolves once the page shows what was done.
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function budgetControl(acted, changed, signal) {
  /** @type {Run} */
  let run;
  let suggested = "";
  /** Only what the user typed is kept. */
  const typedTotal = kept("total", "");
  const [problem, label] = [notice(), h("span")];
  const total = textInput(typedTotal, { inputmode: "numeric" }, () => {
    attempt(problem, async () => wanted());
    changed();
  });
  const extent = h("label", { class: "inline" }, label, total);
  const action = onceButton("", () => attempt(problem, act), { class: "primary" });
  const element = box("row", extent, action);

  /** The new budget, or none if the run goes on to its own. @returns {Record<string, number>} */
  function wanted() {
    if (extent.hidden) return {};
    const unit = unitOf(run);
    const least =
      run.status === "finished"
        ? Math.max(run[unit], run.config[unit] ?? 0) + 1
        : Math.max(1, run[unit]);
    const value = numberIn(total, { least, most: MOST_BUDGET, isWhole: true });
    return value === run.config[unit] ? {} : { [unit]: value };
  }

  async function act() {
    const { name, status } = run;
    if (status === "running") await call("runs/stop", { name }, signal);
    else await call("runs/resume", { name, ...wanted() }, signal);
    forget();
    await acted();
  }

  function forget() {
    typedTotal.set("");
    [suggested, problem.textContent, total.ariaInvalid] = ["", "", null];
  }

  return {
    element,
    problem,
    forget,
    /** @param {Run} latest */
    show(latest) {
      run = latest;
      const unit = unitOf(run);
      const [isRunning, isFinished] = [run.status === "running", run.status === "finished"];
      const planned = isFinished
        ? 2 * Math.max(run[unit], run.config[unit] ?? 0)
        : run.config[unit];
      if (suggested !== String(planned) && !typedTotal.get()) total.value = String(planned ?? "");
      suggested = String(planned);
      total.ariaLabel = `Total of ${unit}`;
      write(label, `Total of ${unit}`);
      write(action, isRunning ? "Stop" : isFinished ? "Extend" : "Resume");
      extent.hidden = isRunning || !planned;
      action.hidden = isRunning ? !run.can_stop : !run.config.game;
    },
    /** The command that does what the button does, unless there is none. */
    command() {
      if (run.status === "running") return "";
      try {
        const flags = Object.entries(wanted()).map(([unit, value]) => ` --${unit} ${value}`);
        return `weightsmith tune --resume ${run.word}${flags}`;
      } catch {
        return "";
      }
    },
  };
}
