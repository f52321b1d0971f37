// One set of weights: its plan at some move, and each feature's share of that move.

/** @import {Plan, Weights} from "../../lib/types.js" */

import { catalogue, namedWeights } from "../../lib/catalogue.js";
import { picker } from "../../lib/controls.js";
import { box, facts, h, hint, table, write } from "../../lib/dom.js";
import { duration, number, sentence, signed } from "../../lib/format.js";
import { offerUndo } from "../../lib/undo.js";
import { signedBar } from "../../parts/bars.js";
import { inSight, lettered, pieceQueue, well } from "../../parts/boards.js";
import { dial } from "../../parts/dial.js";
import { editableWeights } from "../../parts/weights.js";

/** How many of a plan's pieces show ahead. */
const QUEUE = 6;

/** A name that may wrap after each `_`. @param {string} name */
const breakable = (name) => name.split(/(?<=_)/).flatMap((part) => [part, h("wbr")]);

/** @type {(plan: Plan, moves: number) => Record<string, string>} */
function figuresOf({ frames, stats, solved, points = 0, upper_bound }, moves) {
  const sofar = { "Points so far": number(frames[moves - 1]?.points ?? 0) };
  if (!stats) return { ...sofar, "Whole game": number(frames.at(-1)?.points ?? 0) };
  return {
    ...sofar,
    "Whole plan": solved ? number(points) : "–",
    Bound: typeof upper_bound === "number" ? number(upper_bound) : "–",
    Nodes: number(stats.expanded),
    Time: duration(stats.seconds),
  };
}

/** Why a move with a lower sum was made. @type {(plan: Plan, move: number) => string} */
function excuse({ frames, stats, algorithm, fallback }, move) {
  const { queue = "", hold } = frames[move];
  if (fallback) return " The fallback, which has other weights, made some of this plan’s moves.";
  const looksAhead = stats
    ? algorithm !== "greedy" && move + 1 < frames.length
    : queue.length > 1 || Boolean(hold);
  if (looksAhead) return " The search looked further ahead, and chose otherwise.";
  return stats ? " A plan also counts the points that a move scores." : "";
}

/** @type {(plan: Plan, move: number) => string} */
function reasoning(plan, move) {
  const [sum, rival] = [plan.sums[move], plan.runners_up[move]];
  if (!plan.weights_file) return "This search uses no weights, so a move has no shares.";
  if (typeof sum !== "number") return "";
  if (!rival) return "No other placement is safe.";
  const place = `rotation ${rival.rotation}, column ${rival.column}`;
  const why = rival.sum > sum ? excuse(plan, move) : "";
  return `Runner-up (dashed): ${place}, with a sum of ${signed(rival.sum)}.${why}`;
}

/**
 * @param {string} letter
 * @param {string} usual The weights that it starts with.
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function lane(letter, usual, changed, signal) {
  /** @type {Plan | null} */
  let plan = null;
  /** What the dials stand at. @type {Weights} */
  let weights = {};
  /** @type {Map<string, {value: HTMLElement, share: HTMLElement}>} */
  const cells = new Map();
  const meanings = new Map(catalogue.features.tetris);
  const label = `Weights ${letter}`;
  const source = editableWeights(letter.toLowerCase(), usual, {
    game: "tetris",
    label,
    changed: reset,
    signal,
  });
  const onFile = () => namedWeights(source.name());
  const [picture, figures, features, sight] = [
    box("picture"),
    box(""),
    box("features"),
    box("sight"),
  ];
  const [warning, runnerUp, sum] = [hint(), hint(), h("b", { "data-fact": "Sum" })];
  const verdict = h("p", { class: "verdict", role: "status" });

  function reset() {
    list(onFile()?.weights ?? {});
    changed();
  }

  /** @type {(name: string, weight: number) => void} */
  function edit(name, weight) {
    source.edit((weights = { ...weights, [name]: weight }));
    changed();
  }

  /** @param {Weights} shown */
  function list(shown) {
    weights = shown;
    const reach = 3 * (Math.max(...Object.values(weights).map(Math.abs), 0) || 1);
    cells.clear();
    const rows = Object.entries(weights).map(([name, value]) => {
      const row = { value: h("span"), share: box("") };
      cells.set(name, row);
      const title = meanings.get(name) ?? onFile()?.formulas?.[name];
      const control = dial({
        name,
        value,
        reach,
        fine: reach / 3000,
        changed: (to) => edit(name, to),
      });
      return [h("span", { title }, ...breakable(name)), control, row.value, row.share];
    });
    const unused = [...meanings].filter(([name]) => !(name in weights));
    const options = unused.map(([name, meaning]) => [name, `${name}: ${meaning}`]);
    const add = picker("Add a feature", "Add", options, (name) => {
      edit(name, 0);
      list(weights);
      [...features.querySelectorAll("input")].at(-2)?.focus();
    });
    const present = Object.keys(weights).map((name) => [name]);
    const remove = picker("Remove a feature", "Remove", present, (unwanted) => {
      offerUndo(`${unwanted} was removed.`);
      source.edit(
        Object.fromEntries(Object.entries(weights).filter(([name]) => name !== unwanted)),
      );
      list(source.edited() ?? {});
      changed();
    });
    remove.hidden = present.length < 2;
    const heads = ["Feature", "Weight", "Value", "Share of this move"];
    features.replaceChildren(
      table(heads, [...rows, [h("b", {}, "Sum"), "", "", sum]]),
      runnerUp,
      box("pickers", add, remove),
    );
  }

  /** @param {number} step */
  function show(step) {
    if (!plan) return;
    const moves = Math.min(step, plan.frames.length);
    const [drop, shares = [], total] = [
      plan.frames[moves - 1],
      plan.explanation[moves - 1],
      plan.sums[moves - 1],
    ];
    const rival = plan.runners_up[moves - 1]?.cells;
    picture.replaceChildren(
      well(drop?.before ?? plan.board ?? [], { drop, rival, rows: plan.rows }),
    );
    figures.replaceChildren(facts(figuresOf(plan, moves)));
    const seesAll = plan.stats && pieceQueue("Next", plan.pieces.slice(moves, moves + QUEUE));
    sight.replaceChildren(...(seesAll ? [seesAll] : drop ? inSight(drop) : []));
    const largest = Math.max(...shares.map(({ contribution }) => Math.abs(contribution)));
    for (const [name, { value, share }] of cells) {
      const part = shares.find(({ feature }) => feature === name);
      value.textContent = part ? number(part.value) : "–";
      share.replaceChildren(
        signedBar(part ? part.contribution / largest : 0, part ? signed(part.contribution) : "–"),
      );
    }
    sum.textContent = typeof total === "number" ? signed(total) : "–";
    runnerUp.textContent = reasoning(plan, moves - 1);
  }

  /** Whether the dials are unedited, and stand at other weights than these. @param {Weights} [others] */
  const differsFrom = (others) =>
    !source.edited() && JSON.stringify(others ?? weights) !== JSON.stringify(weights);

  list(source.edited() ?? onFile()?.weights ?? {});
  const head = box("row head", h("h2", {}, label), source.choice);
  const play = box("play", picture, box("stack close", figures, verdict, warning, sight));
  const body = box("lane-body", play, box("stack close", features, source.saving));
  return {
    element: h("section", { class: "card lane", "aria-label": `Plan ${letter}` }, head, body),
    letter,
    show,
    choice: () => ({ weights: source.name(), edited: source.edited() }),
    /** A run's weights change as it goes on. */
    isOutdated: () => differsFrom(onFile()?.weights),
    /** @param {Plan} latest */
    load(latest) {
      plan = { ...latest, frames: lettered(latest.frames) };
      const played = plan.weights_file?.weights ?? onFile()?.weights;
      if (played && differsFrom(played)) list(played);
      write(verdict, plan.verdict);
      write(warning, plan.warning ? sentence(plan.warning) : "");
    },
  };
}
