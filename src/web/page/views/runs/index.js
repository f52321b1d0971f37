// The runs in the folder, kept up to date: a list, and the chosen run beside it.

/** @import {Report, Run} from "../../lib/types.js" */

import { kept, leaveForBack } from "../../lib/address.js";
import { attempt, call, latestOnly, pause } from "../../lib/api.js";
import { catalogue } from "../../lib/catalogue.js";
import { box, card, h, hint, notice, write } from "../../lib/dom.js";
import { runDetail } from "./detail.js";
import { fitDetail } from "./fit.js";
import { newRunForm } from "./form.js";
import { canOverlay, runList } from "./list.js";
import { RunLog } from "./log.js";

const POLL_MILLISECONDS = { busy: 1500, idle: 3000 };

/** @param {AbortSignal} signal */
export function runs(signal) {
  const [chosen, ticked] = [kept("name", ""), kept("overlay", [], ["a run"])];
  /** Those of the runs in view. @type {RunLog[]} */
  let logs = [];
  /** @type {{of: string, report: Report} | null} */
  let known = null;
  const [latest, problem, absence] = [latestOnly(signal), notice(), notice()];
  const [list, detail] = [runList({ choose, tick }), runDetail(follow, signal)];
  const fit = fitDetail(signal);
  /** The fit in view, by its name and edition. It never changes, so it is fetched once. */
  let shownFit = "";
  const welcome = card(
    "Evolve weights by playing",
    h(
      "p",
      {},
      "Choose a config and press Start. The scores and each weight’s path are drawn as the run goes, and you can watch its best weights play.",
    ),
    hint(`Runs that you start in a terminal show here too, if they are in ${catalogue.folder}.`),
  );
  const main = box("stack", problem, absence, welcome, detail.element, fit.element);
  const shelf = card(
    "Runs",
    list.element,
    hint("Tick a run of the same game to lay it over the charts."),
  );
  welcome.hidden = shelf.hidden = detail.element.hidden = fit.element.hidden = true;

  /** @type {(name: string, others?: string[]) => void} */
  function choose(name, others = ticked.get()) {
    if (name !== chosen.get()) leaveForBack();
    // Choosing one of the runs in view keeps the rest in view.
    const isAmongThem = others.includes(name) && name !== chosen.get();
    ticked.set(isAmongThem ? [...new Set([chosen.get(), ...others])] : others);
    chosen.set(name);
    detail.forget();
    // On a phone the run is below the list and the form.
    if (main.offsetTop > shelf.offsetTop + shelf.offsetHeight) main.scrollIntoView();
    follow();
  }

  /** @type {(name: string, isTicked: boolean) => void} */
  function tick(name, isTicked) {
    const others = ticked.get().filter((other) => other !== name);
    ticked.set(isTicked ? [...others, name] : others);
    follow();
  }

  /** @type {(shown: Run[], signal: AbortSignal) => Promise<Report>} */
  async function reportOn(shown, signal) {
    const of = JSON.stringify([shown, list.element.childElementCount]);
    const names = shown.map(({ name }) => name);
    if (known?.of !== of) known = { of, report: await call("runs/report", { names }, signal) };
    return known.report;
  }

  /** @type {(run: Run, signal: AbortSignal) => Promise<void>} */
  async function showFit(run, signal) {
    const wanted = `${run.name} ${run.edition}`;
    if (wanted !== shownFit) fit.show(run, await call("runs/fit", { name: run.name }, signal));
    shownFit = wanted;
  }

  /** @param {AbortSignal} signal */
  async function refresh(signal) {
    const all = await call("runs/list", {}, signal);
    const readable = all.find(({ status }) => status !== "damaged");
    if (!chosen.get()) chosen.set((readable ?? all[0])?.name ?? "");
    const selected = all.find(({ name }) => name === chosen.get());
    const isMissing = !selected && chosen.get() !== "";
    write(
      absence,
      isMissing ? `There is no run called ${chosen.get()} in ${catalogue.folder}.` : "",
    );
    welcome.hidden = all.length > 0;
    shelf.hidden = all.length === 0;
    list.show(all, selected, ticked.get());
    if (selected?.status === "damaged") detail.showDamage(selected);
    else if (selected?.fit) await showFit(selected, signal);
    else if (selected) {
      const shown = [
        selected,
        ...all.filter(
          (run) => run !== selected && canOverlay(run, selected) && ticked.get().includes(run.name),
        ),
      ];
      const report = await reportOn(shown, signal);
      // A study's curves are its groups' means, which the report has.
      const charted = report.study ? [selected] : shown;
      logs = charted.map((run) => logs.find((log) => log.isOf(run)) ?? new RunLog(run));
      await Promise.all(logs.map((log) => log.catchUp(signal)));
      detail.show({ runs: shown, logs, report });
    }
    detail.element.hidden = !selected || Boolean(selected.fit);
    fit.element.hidden = !selected?.fit;
    return all.some(({ status }) => status === "running");
  }

  /** Refreshes now, and from time to time until it is called again. It resolves after the first. */
  function follow() {
    const signal = latest();
    let isBusy = false;
    const once = () => attempt(problem, async () => (isBusy = await refresh(signal)));
    const first = once();
    attempt(problem, async () => {
      for (await first; ; await once())
        await pause(POLL_MILLISECONDS[isBusy ? "busy" : "idle"], signal);
    });
    return first;
  }

  follow();
  const side = box("stack", shelf, newRunForm(choose, signal));
  return box("split", side, main);
}
