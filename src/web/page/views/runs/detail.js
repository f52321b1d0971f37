// One run: its figures, and the controls that stop and resume it.

/** @import {Context, Run} from "../../lib/types.js" */
/** @import {RunLog} from "./log.js" */

import { attempt, call } from "../../lib/api.js";
import { box, button, facts, h, hint, input, notice } from "../../lib/dom.js";
import { duration, estimate, number, quoted, sentence, signed } from "../../lib/format.js";
import { commandLine } from "../../parts/command.js";
import { curves } from "./curves.js";
import { preview } from "./preview.js";

const MARKS = { running: "●", stopped: "■", finished: "✓", damaged: "!" };

/** @param {Run} run */
export const statusBadge = ({ status }) =>
  h("span", { class: `state ${status}` }, `${MARKS[status]} ${status}`);

/** @type {(run: Run, log: RunLog) => HTMLElement} */
function figures(run, log) {
  const measured = log.measured.at(-1);
  const heldOut = run.held_out ?? measured?.held_out;
  const total = run.config.generations;
  return facts({
    [run.held_out ? "Held-out score" : "Held out so far"]: heldOut ? estimate(heldOut) : "–",
    ...(measured?.elo === undefined ? {} : { "Elo over the start": signed(measured.elo) }),
    Generations:
      number(run.generations) + (total && total !== run.generations ? ` of ${number(total)}` : ""),
    Episodes: number(run.episodes),
    Population: number(run.config.population),
    Time: duration(run.seconds),
  });
}

/**
 * @param {Context} context
 * @param {() => void} changed
 */
export function runDetail({ catalogue, signal }, changed) {
  /** @type {Run} */
  let current;
  const [title, numbers, remark] = [h("h2", { class: "title" }), box(""), hint()];
  const [damage, refusal, command] = [notice(), notice(), commandLine()];
  const [charts, player] = [curves(signal), preview(signal)];
  const total = input({ type: "number", min: 1, "aria-label": "Generations in all" });
  const extent = h("label", { class: "inline" }, "Up to generation", total);
  const action = button("", act, { class: "primary" });
  const controls = box("row", extent, action);
  const body = box("stack", box("wide-narrow", charts.scores, player.element), charts.weights);

  function act() {
    const { name, status, config } = current;
    const generations = total.value && +total.value !== config.generations ? +total.value : null;
    attempt(refusal, async () => {
      if (status === "running") await call("runs/stop", { name }, signal);
      else await call("runs/resume", { name, generations }, signal);
      changed();
    });
  }

  /** @type {(run: Run, logs: RunLog[]) => void} The run's own log comes first. */
  function show(run, logs) {
    const isNew = current?.name !== run.name || current.status !== run.status;
    const path = quoted(`${catalogue.folder}/${run.name}`);
    const problems = [run.problem, ...logs.map(({ problem }) => problem)].filter(
      (text) => text !== null && text !== "",
    );
    const damaged = problems.map((text) => sentence(String(text))).join(" ");
    if (damage.textContent !== damaged) damage.textContent = damaged;
    current = run;
    if (isNew) refusal.textContent = remark.textContent = "";
    title.replaceChildren(h("span", {}, run.name), statusBadge(run));
    body.hidden = numbers.hidden = controls.hidden = run.status === "damaged";
    player.follow(run);
    if (run.status === "damaged") return command.show(`weightsmith inspect ${path}`);

    const isRunning = run.status === "running";
    const resume = `weightsmith tune --resume ${path}`;
    if (isNew) {
      const planned = run.status === "finished" ? 2 * run.generations : run.config.generations;
      total.value = String(planned ?? "");
    }
    extent.hidden = isRunning;
    action.textContent = isRunning ? "Stop" : run.status === "finished" ? "Extend" : "Resume";
    controls.hidden = isRunning ? !run.can_stop : !run.config.game;
    remark.textContent = !controls.hidden
      ? ""
      : isRunning
        ? "This run was started in a terminal, so the page cannot stop it. Press Ctrl-C there."
        : `This run plays your own program, which the page never starts. Go on with: ${resume}`;
    numbers.replaceChildren(figures(run, logs[0]));
    charts.show(logs);
    const inspected = logs.map(({ name }) => quoted(`${catalogue.folder}/${name}`)).join(" ");
    const lines = [
      run.config.made_by,
      run.status === "stopped" ? resume : "",
      `weightsmith inspect ${inspected}`,
    ];
    command.show(...lines.filter(Boolean));
  }

  const head = h(
    "section",
    { class: "card", "aria-label": "The run" },
    box("spread", title, controls),
    damage,
    refusal,
    remark,
    numbers,
  );
  return { element: box("stack", head, body, command.element), show };
}
