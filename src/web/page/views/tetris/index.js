// Tetris: step through the plans or games of one or two sets of weights.

/** @import {Plan, Weights} from "../../lib/types.js" */
/** @import {Point} from "../../parts/chart/points.js" */

import { kept } from "../../lib/address.js";
import { latestOnly, pause, search } from "../../lib/api.js";
import { onCatalogue, weightsWord } from "../../lib/catalogue.js";
import { checkbox, field, menu } from "../../lib/controls.js";
import { box, card, hint, notice, write } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { chart } from "../../parts/chart/index.js";
import { commandLine, temporaryFile } from "../../parts/command.js";
import { transport } from "../../parts/transport.js";
import { watching } from "./game.js";
import { lane } from "./lane.js";
import { planning } from "./problem.js";

/**
 * What the weights are given to do.
 * @typedef {object} Task
 * @property {HTMLElement} element Its controls.
 * @property {(weights: {weights: string, edited: Weights | null}, signal: AbortSignal) => Promise<Plan>} play
 * @property {(plan: Plan, weights: string) => string} command
 */

const MODES = [
  ["plan", "Plan a board and its pieces"],
  ["game", "Watch a game, with previews"],
];
/** A drag makes many changes, and only the last of a burst is solved. */
const SETTLING_MILLISECONDS = 40;

/** Each set of weights plays as it was tuned to, which may be another game. @param {Plan[]} plans */
function unfairness(plans) {
  const [a, b = a] = plans.map(({ conditions }) => conditions ?? {});
  const unlike = Object.keys(a).filter((key) => String(a[key]) !== String(b[key]));
  if (unlike.length === 0) return "";
  const list = new Intl.ListFormat("en-GB").format(unlike);
  return `These games differ in their ${list}, so their points do not say which weights are better.`;
}

/** @param {AbortSignal} signal */
export function tetris(signal) {
  const [mode, compares] = [kept("mode", "plan"), kept("compare", false)];
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const [plan, game] = [planning(solve, signal), watching(solve)];
  const task = () => (mode.get() === "game" ? game : plan);
  mode.follow(() => [plan, game].forEach((form) => (form.element.hidden = form !== task())));
  const lanes = [lane("A", "tetris", solve, signal), lane("B", "dellacherie", solve, signal)];
  const used = () => lanes.slice(0, compares.get() ? 2 : 1);
  compares.follow((isCompared) => (lanes[1].element.hidden = !isCompared));
  const points = chart({ title: "Points by move", height: 150, signal });
  const show = (/** @type {number} */ step) => used().forEach((lane) => lane.show(step));
  const steps = transport({
    unit: "Move",
    speeds: [1, 3, 10, 30],
    place: kept("move", 1),
    show,
    signal,
  });
  const caveat = hint();
  const results = box(
    "stack results",
    box("card slim pinned", steps.element, caveat),
    box("lanes", ...lanes.map(({ element }) => element)),
    card("Points by move", points.element),
    command.element,
  );

  function solve() {
    const signal = latest();
    search(results, problem, async () => {
      await pause(SETTLING_MILLISECONDS, signal);
      const plans = await Promise.all(used().map(({ choice }) => task().play(choice(), signal)));
      plans.forEach((plan, at) => lanes[at].load(plan));
      write(caveat, unfairness(plans));
      steps.load(Math.max(...plans.map(({ frames }) => frames.length)), true);
      const series = plans.map(({ frames }, look) => {
        const earned = [0, ...frames.map((drop) => drop.points)];
        const points = earned.map((y, x) => /** @type {Point} */ ([x, y]));
        return {
          name: `Weights ${lanes[look].letter}`,
          look,
          points,
          note: number(earned[frames.length]),
        };
      });
      points.show({ series, x: "move" });
      command.show(...plans.flatMap((plan, at) => sameCommand(plan, lanes[at])));
    });
  }

  /** @type {(plan: Plan, own: ReturnType<typeof lane>) => string[]} */
  function sameCommand(plan, { letter, choice }) {
    const { weights, edited } = choice();
    if (!edited || !plan.weights_file) return [task().command(plan, weightsWord(weights))];
    const { line, word } = temporaryFile(letter.toLowerCase(), plan.weights_file);
    return [line, task().command(plan, word)];
  }

  onCatalogue(
    () => results.ariaBusy !== "true" && used().some((lane) => lane.isOutdated()) && solve(),
    signal,
  );
  solve();
  const head = box(
    "card",
    field("Task", menu(mode, MODES, solve)),
    checkbox("Compare two sets of weights", compares, solve),
  );
  return box(
    "split",
    box("stack", head, plan.element, game.element),
    box("stack", problem, results),
  );
}
