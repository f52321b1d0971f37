// One set of weights: its plan at some move, and each feature's share of that move.

/** @import {Catalogue, Plan, Weights} from "../../lib/types.js" */

import { box, facts, h, hint, menu, table } from "../../lib/dom.js";
import { duration, number, sentence, signed, weightsOptions } from "../../lib/format.js";
import { signedBar } from "../../parts/bars.js";
import { well } from "../../parts/boards.js";
import { dial } from "../../parts/dial.js";

/** How many pieces of the queue show. */
const QUEUE = 6;

/**
 * @param {Catalogue} catalogue
 * @param {string} letter
 * @param {string} first The weights that it starts with.
 * @param {() => void} changed
 */
export function lane(catalogue, letter, first, changed) {
  /** @type {Weights} */
  let weights = {};
  /** @type {Record<string, string>} */
  let formulas = {};
  let isEdited = false;
  /** @type {Map<string, {value: HTMLElement, share: HTMLElement}>} */
  const cells = new Map();
  const meanings = new Map(catalogue.features.tetris);
  const source = menu(weightsOptions(catalogue, "tetris"), first, reset);
  source.ariaLabel = `Weights ${letter}`;
  const undo = h("button", { type: "button" }, "Reset");
  undo.addEventListener("click", () => (source.focus(), reset()));
  const [picture, figures, features, warning] = [box("picture"), box(""), box("features"), hint()];
  const [verdict, queue] = [h("p", { class: "verdict", role: "status" }), box("queue")];

  function reset() {
    load();
    changed();
  }

  function load() {
    const file = catalogue.weights.find(({ name }) => name === source.value);
    [weights, formulas] = [{ ...file?.weights }, file?.formulas ?? {}];
    [isEdited, undo.hidden] = [false, true];
    listFeatures();
  }

  /** @type {(name: string, weight: number) => void} */
  function edit(name, weight) {
    [weights[name], isEdited, undo.hidden] = [weight, true, false];
    changed();
  }

  function listFeatures() {
    const reach = 3 * (Math.max(...Object.values(weights).map(Math.abs), 0) || 1);
    cells.clear();
    const rows = Object.entries(weights).map(([name, value]) => {
      const scale = { ends: /** @type {[number, number]} */ ([-reach, reach]), fine: reach / 3000 };
      const { slider, typed } = dial({ name, value, ...scale, changed: (to) => edit(name, to) });
      const own = { value: h("span"), share: box("") };
      cells.set(name, own);
      return [
        h("span", { title: meanings.get(name) ?? formulas[name] }, name),
        box("dial", slider, typed),
        own.value,
        own.share,
      ];
    });
    const unused = [...meanings].filter(([name]) => !(name in weights));
    const options = [
      ["", "Add a feature…"],
      ...unused.map(([name, meaning]) => [name, `${name}: ${meaning}`]),
    ];
    const add = menu(options, "", () => {
      edit(add.value, 0);
      listFeatures();
      [...features.querySelectorAll("input")].at(-2)?.focus();
    });
    add.ariaLabel = "Add a feature";
    features.replaceChildren(
      table(["Feature", "Weight", "Value", "Share of this move"], rows),
      add,
    );
  }

  /** @type {(plan: Plan, step: number) => void} */
  function show(plan, step) {
    const at = Math.min(step, plan.frames.length);
    const [drop, shares] = [plan.frames[at - 1], plan.explanation[at - 1] ?? []];
    picture.replaceChildren(well(drop?.before ?? plan.board, drop));
    figures.replaceChildren(
      facts({
        "Points so far": number(drop?.points ?? 0),
        "Whole plan": plan.solved ? number(plan.points) : "–",
        Bound: plan.upper_bound === null ? "–" : number(plan.upper_bound),
        Nodes: number(plan.stats.expanded),
        Time: duration(plan.stats.seconds),
      }),
    );
    if (verdict.textContent !== plan.verdict) verdict.textContent = plan.verdict;
    warning.textContent = plan.warning ? sentence(plan.warning) : "";
    const next = [...plan.pieces.toUpperCase().slice(at, at + QUEUE)].map((piece) =>
      h("kbd", {}, piece),
    );
    queue.replaceChildren(next.length > 0 ? "Next" : "", ...next);
    const largest = Math.max(...shares.map(({ contribution }) => Math.abs(contribution)));
    for (const [name, { value, share }] of cells) {
      const own = shares.find(({ feature }) => feature === name);
      value.textContent = own ? number(own.value) : "–";
      share.replaceChildren(
        signedBar(own ? own.contribution / largest : 0, own ? signed(own.contribution) : "–"),
      );
    }
  }

  load();
  const head = box("row head", h("h2", {}, `Weights ${letter}`), source, undo);
  const play = box("play", picture, box("stack close", figures, verdict, warning, queue));
  return {
    element: h(
      "section",
      { class: "card lane", "aria-label": `Plan ${letter}` },
      head,
      box("lane-body", play, features),
    ),
    letter,
    show,
    choice: () => ({ weights: source.value, edited: isEdited ? weights : null }),
    formulas: () => formulas,
  };
}
