// The runs in the folder, kept up to date: a list, and the chosen run beside it.

/** @import {Context, Run} from "../../lib/types.js" */

import { attempt, call, latestOnly, pause } from "../../lib/api.js";
import { box, button, card, h, hint, input, notice } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { runDetail, statusBadge } from "./detail.js";
import { newRunForm } from "./form.js";
import { RunLog } from "./log.js";

const POLL_MILLISECONDS = { busy: 1500, idle: 3000 };

/** @param {Context} context */
export function build(context) {
  const { catalogue, signal } = context;
  let chosen = new URLSearchParams(location.hash.split("?")[1]).get("name");
  /** @type {Map<string, ReturnType<typeof entry>>} */
  const entries = new Map();
  const [latest, problem, list] = [latestOnly(signal), notice(), h("ul", { class: "runs" })];
  const detail = runDetail(context, follow);
  const welcome = card(
    "Evolve weights by playing",
    h(
      "p",
      {},
      "Choose a config and press Start. The scores and each weight’s path are drawn as the run goes, and you can watch its best weights play.",
    ),
    hint(`Runs that you start in a terminal show here too, if they are in ${catalogue.folder}.`),
  );
  const shelf = card("Runs", list, hint("Tick a run to lay it over the charts."));
  welcome.hidden = shelf.hidden = detail.element.hidden = true;

  /** @param {string} name */
  function choose(name) {
    chosen = name;
    history.replaceState(null, "", `#runs?${new URLSearchParams({ name })}`);
    // On a phone the run is below the list and the form.
    if (detail.element.offsetTop > shelf.offsetTop + shelf.offsetHeight)
      detail.element.scrollIntoView();
    follow();
  }

  /** A run's place in the list. It lasts, so that polling takes no one's focus. @param {string} name */
  function entry(name) {
    const overlay = input({ type: "checkbox", "aria-label": `Overlay ${name}` }, follow);
    const open = button("", () => choose(name));
    return { overlay, open, item: h("li", {}, overlay, open), log: new RunLog(name) };
  }

  /** @param {Run[]} all */
  function showList(all) {
    // A new run may take a deleted one's name, and must not inherit its log.
    const names = new Set(all.map(({ name }) => name));
    for (const name of entries.keys()) if (!names.has(name)) entries.delete(name);
    const rows = all.map((run) => {
      const row = entries.get(run.name) ?? entry(run.name);
      entries.set(run.name, row);
      const isDamaged = run.status === "damaged";
      const about = isDamaged
        ? "cannot be read"
        : `${run.config.optimizer}, ${number(run.generations)} generations`;
      const parts = [h("b", {}, run.name), statusBadge(run), h("small", {}, about)];
      if (row.open.textContent !== parts.map((part) => part.textContent).join(""))
        row.open.replaceChildren(...parts);
      row.open.ariaCurrent = run.name === chosen ? "true" : null;
      row.overlay.disabled = isDamaged;
      return { run, ...row };
    });
    const isInOrder =
      rows.length === list.children.length &&
      rows.every(({ item }, at) => list.children[at] === item);
    if (!isInOrder) list.replaceChildren(...rows.map(({ item }) => item));
    return rows;
  }

  /** @param {AbortSignal} signal */
  async function refresh(signal) {
    const all = await call("runs/list", {}, signal);
    if (!all.some(({ name }) => name === chosen)) {
      chosen = (all.find(({ status }) => status !== "damaged") ?? all[0])?.name;
    }
    const rows = showList(all);
    const own = rows.find(({ run }) => run.name === chosen);
    const others = rows.filter(
      (row) => row !== own && row.overlay.checked && !row.overlay.disabled,
    );
    const shown = own ? [own, ...others] : [];
    await Promise.all(shown.map(({ run, log }) => run.status !== "damaged" && log.catchUp(signal)));
    signal.throwIfAborted();
    welcome.hidden = Boolean(own);
    shelf.hidden = detail.element.hidden = !own;
    if (own)
      detail.show(
        own.run,
        shown.map(({ log }) => log),
      );
    return all.some(({ status }) => status === "running");
  }

  /** Refreshes now, and from time to time until it is called again. */
  function follow() {
    const signal = latest();
    attempt(problem, async () => {
      for (;;) {
        let isBusy = false;
        await attempt(problem, async () => (isBusy = await refresh(signal)));
        await pause(POLL_MILLISECONDS[isBusy ? "busy" : "idle"], signal);
      }
    });
  }

  follow();
  const side = box("stack", shelf, newRunForm(context, choose));
  return box("split", side, box("stack", problem, welcome, detail.element));
}
