// Choosing weights, and getting them in and out of the page.

/** @import {Kept} from "../lib/address.js" */
/** @import {Options} from "../lib/controls.js" */
/** @import {Weights} from "../lib/types.js" */

import { kept } from "../lib/address.js";
import { attempt, call } from "../lib/api.js";
import { catalogue, onCatalogue, refreshCatalogue, weightsOptions } from "../lib/catalogue.js";
import { button, input, menu, offer, onceButton, plainMenu } from "../lib/controls.js";
import { box, h, hint, notice, write } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { offerUndo } from "../lib/undo.js";

/**
 * @typedef {object} Choosing
 * @property {string} game
 * @property {string} label
 * @property {Options} [others] What is offered before the weights.
 * @property {() => void} changed
 * @property {() => void} [leaving] Called just before other weights are chosen.
 * @property {AbortSignal} signal
 */

/**
 * A menu of a game's weights that follows the runs folder, and a button that opens a file into it.
 * @type {(name: Kept<string>, choosing: Choosing) => HTMLElement}
 */
export function weightsMenu(name, { game, label, others = [], changed, leaving, signal }) {
  const options = () => [...others, ...weightsOptions(game)];
  const problem = notice();
  const choice = menu(name, options, () => ((problem.textContent = ""), changed()), leaving);
  choice.ariaLabel = label;
  const absence = hint();
  function follow() {
    offer(choice, options());
    const isThere = options().some(([value]) => value === name.get());
    write(absence, isThere ? "" : `These weights are no longer in ${catalogue.folder}.`);
  }
  onCatalogue(follow, signal);
  name.follow(follow);

  const chooser = h("input", { type: "file", accept: ".json,.txt", hidden: true });
  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    attempt(problem, async () => {
      const request = { name: file.name, game, text: await textOf(file) };
      const opened = await call("weights/open", request, signal);
      await refreshCatalogue(signal);
      leaving?.();
      name.set(opened);
      changed();
    }).then(() => (chooser.value = ""));
  });
  const about = { "aria-label": `Open a file for ${label}`, title: "Open a weights file" };
  return box(
    "chooser",
    choice,
    button("Open…", () => chooser.click(), about),
    chooser,
    problem,
    absence,
  );
}

/** Unlike `file.text()`, it heeds a mark of UTF-16. @type {(file: File) => Promise<unknown>} */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    [reader.onload, reader.onerror] = [() => resolve(reader.result), () => reject(reader.error)];
    reader.readAsText(file);
  });

/**
 * Chosen weights, with edits that can be undone or saved. `changed` is for all but `edit`.
 * @param {string} key Their place in the address.
 * @param {string} usual
 * @param {Choosing} choosing
 */
export function editableWeights(key, usual, choosing) {
  const { game, label, changed, signal } = choosing;
  const [name, edits] = [
    kept(key, usual),
    kept(`${key}_edited`, /** @type {Weights} */ ({}), { holes: 0 }),
  ];
  const edited = () => (Object.keys(edits.get()).length > 0 ? edits.get() : null);
  const problem = notice();
  const about = { placeholder: "A name for this edit", "aria-label": `Name to save ${label} as` };
  const typed = input(about, () => (problem.textContent = ""));

  function reset() {
    edits.set({});
    typed.value = problem.textContent = "";
    changed();
  }

  function leaving() {
    if (edited()) offerUndo("Your edits to the weights were discarded.");
  }

  const save = () =>
    attempt(problem, async () => {
      // The edit holds the last number that could be read, which is not what such a field shows.
      const wrong = saving.closest(".card")?.querySelector("[aria-invalid=true]");
      if (wrong) throw new Error(`Nothing was saved, since ${wrong.ariaLabel} cannot be read.`);
      const request = { name: typed.value, game, weights: name.get() || "zero", edited: edited() };
      const saved = await call("weights/save", request, signal);
      await refreshCatalogue(signal);
      name.set(saved);
      reset();
    });

  const keys = [
    onceButton("Save", save, { type: "submit" }),
    button("Reset", () => (leaving(), reset())),
  ];
  const saving = h("form", { class: "chooser" }, typed, ...keys, problem);
  edits.follow(() => (saving.hidden = !edited()));
  const choice = weightsMenu(name, { ...choosing, changed: reset, leaving });
  return { choice, saving, name: name.get, edited, edit: edits.set };
}

/**
 * A menu of `export`'s forms, and a button that downloads some weights in the chosen one.
 * @param {AbortSignal} signal
 */
export function downloader(signal) {
  let weights = "";
  const [problem, warnings] = [notice(), hint()];
  const forget = () => (problem.textContent = warnings.textContent = "");
  const form = plainMenu([], "", forget);
  form.ariaLabel = "Form to download";
  const download = () =>
    attempt(problem, async () => {
      const request = { weights, form: form.value || null };
      const { file, text, ...answer } = await call("weights/export", request, signal);
      const href = URL.createObjectURL(new Blob([text]));
      h("a", { href, download: file }).click();
      signal.addEventListener("abort", () => URL.revokeObjectURL(href));
      write(warnings, answer.warnings.map(sentence).join(" "));
    });
  return {
    element: box("chooser", form, onceButton("Download", download), problem, warnings),
    /** @type {(name: string, game?: string) => void} */
    offer(name, game) {
      if (name !== weights) forget();
      weights = name;
      const forms = catalogue.forms.filter(([id]) => game === "tetris" || !id.endsWith("-player"));
      const chosen = forms.some(([id]) => id === form.value) ? form.value : "";
      offer(form, [["", "The weights file (JSON)"], ...forms], chosen);
    },
  };
}
