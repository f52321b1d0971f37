// The list of runs, in which one is chosen and others are ticked.

/** @import {Run} from "../../lib/types.js" */

import { button, input } from "../../lib/controls.js";
import { clamp, h, redrawn } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";

const MARKS = { running: "●", stopped: "■", finished: "✓", damaged: "!" };

/** @param {Run["status"]} status */
export const statusBadge = (status) =>
  h("span", { class: `state ${status}` }, `${MARKS[status]} ${status}`);

/** @type {(run: Run, chosen: Run) => boolean} */
export const canOverlay = (run, chosen) =>
  [run, chosen].every(({ status, fit }) => status !== "damaged" && !fit) &&
  run.config.game === chosen.config.game;

/** The folder of runs that a run is in, if any. @param {Run} run */
const studyOf = ({ name }) => (name.includes("/") ? name.split("/")[0] : "");

/** @param {Run} run */
function describe({ status, fit, config, generations }) {
  if (status === "damaged") return "cannot be read";
  if (fit) return `fitted to ${counted(fit.rows, "row")}`;
  return `${config.optimizer}, ${counted(generations, "generation")}`;
}

/**
 * @param {object} actions
 * @param {(name: string, others?: string[]) => void} actions.choose
 * @param {(name: string, isTicked: boolean) => void} actions.tick
 */
export function runList({ choose, tick }) {
  const element = h("ul", { class: "runs" });
  /** They last, so that polling takes no one's focus. @type {Map<string, ReturnType<typeof entry>>} */
  let entries = new Map();
  /** @type {Run[]} */
  let runs = [];
  let revealed = "";

  /** @param {string} name A study's ends in a slash. */
  function entry(name) {
    const isStudy = name.endsWith("/");
    const ticker = input({ type: "checkbox", "aria-label": `Overlay ${name}` }, () =>
      tick(name, ticker.checked),
    );
    const open = button("", () => (isStudy ? chooseAll(name) : choose(name)), { title: name });
    const label = redrawn(open, (/** @type {{about: string, status?: Run["status"]}} */ shown) => [
      h("b", {}, name.split("/").findLast(Boolean) ?? name),
      shown.status ? statusBadge(shown.status) : null,
      h("small", {}, shown.about),
    ]);
    const kind = isStudy ? "study" : name.includes("/") && "member";
    return { item: h("li", { class: kind }, !isStudy && ticker, open), ticker, label };
  }

  /** @param {string} study */
  function chooseAll(study) {
    const members = runs.filter(
      ({ name, status }) => name.startsWith(study) && status !== "damaged",
    );
    const [first, ...others] = members.map(({ name }) => name);
    if (first) choose(first, others);
  }

  /** Scrolls the list, and not the page, to a run that is out of its view. @param {string} name */
  function reveal(name) {
    const { offsetTop = 0, offsetHeight = 0 } = entries.get(name)?.item ?? {};
    const least = offsetTop + offsetHeight - element.clientHeight;
    element.scrollTop = clamp(element.scrollTop, least, offsetTop);
    revealed = name;
  }

  /** @type {(all: Run[], chosen: Run | undefined, ticked: string[]) => void} */
  function show(all, chosen, ticked) {
    const former = entries;
    [runs, entries] = [all, new Map()];
    /** @param {string} name */
    const place = (name) => {
      const item = former.get(name) ?? entry(name);
      entries.set(name, item);
      return item;
    };
    for (const run of all) {
      const study = studyOf(run);
      if (study && !entries.has(`${study}/`)) {
        const size = all.filter((member) => studyOf(member) === study).length;
        place(`${study}/`).label.show({ about: `Compare its ${counted(size, "run")}` });
      }
      const { label, ticker } = place(run.name);
      label.show({ about: describe(run), status: run.status });
      label.element.ariaCurrent = run === chosen ? "true" : null;
      ticker.disabled = !chosen || !canOverlay(run, chosen);
      ticker.checked = !ticker.disabled && ticked.includes(run.name);
    }
    const items = [...entries.values()].map(({ item }) => item);
    const isInOrder =
      items.length === element.children.length &&
      items.every((item, at) => element.children[at] === item);
    if (!isInOrder) element.replaceChildren(...items);
    if (chosen && chosen.name !== revealed) reveal(chosen.name);
  }

  return { element, show };
}
