// Starts a run from a built-in config.

/** @import {Limits} from "../../lib/controls.js" */

import { kept } from "../../lib/address.js";
import { attempt, call } from "../../lib/api.js";
import { catalogue } from "../../lib/catalogue.js";
import { field, menu, numberIn, onceButton, textInput } from "../../lib/controls.js";
import { box, card, h, hint, notice, withCode } from "../../lib/dom.js";
import { offerUndo } from "../../lib/undo.js";

const OPTIMIZERS = [
  ["ga", "Genetic algorithm"],
  ["model", "Model-led CMA-ES"],
  ["cma", "CMA-ES"],
  ["ce", "Cross-entropy"],
  ["spsa", "SPSA"],
];
const UNITS = [
  ["generations", "Generations"],
  ["episodes", "Episodes"],
];
export const MOST_BUDGET = 1e9;
const MOST_POPULATION = 10_000;
const CHANCE = { least: 0, most: 1 };
const USUAL_CONFIG = "tetris";

/** What the form holds for a config that is not changed. @param {string} name */
function usualOf(name) {
  const config = catalogue.configs.find((known) => known.name === name) ?? catalogue.configs[0];
  const unit = config.generations ? "generations" : "episodes";
  const mutation = Number(config.mutation.toPrecision(3));
  return { ...config, mutation, unit, budget: config[unit], seed: 1 };
}

/**
 * @param {(name: string) => void} started
 * @param {AbortSignal} signal
 */
export function newRunForm(started, signal) {
  const config = kept("config", USUAL_CONFIG);
  const usual = () => usualOf(config.get());
  const keys = /** @type {const} */ ([
    "optimizer",
    "unit",
    "budget",
    "population",
    "seed",
    "crossover",
    "mutation",
    "elites",
  ]);
  const values = Object.fromEntries(
    keys.map((key) => [key, kept(key, String(usualOf(USUAL_CONFIG)[key]))]),
  );
  const { optimizer, unit } = values;
  /** @param {string} key */
  const numeric = (key) =>
    textInput(
      values[key],
      { inputmode: "decimal", "aria-label": key[0].toUpperCase() + key.slice(1) },
      check,
    );
  const [budget, population, seed, crossover, mutation, elites] = keys.slice(2).map(numeric);
  const genetics = box(
    "trio",
    field("Crossover", crossover),
    field("Mutation", mutation),
    field("Elites", elites),
  );
  const [summary, problem] = [hint(), notice()];
  const sizes = () =>
    usual().populations[optimizer.get()] ?? { usual: usual().population, least: 2 };
  config.follow(() => summary.replaceChildren(...withCode(usual().summary)));
  optimizer.follow((name) => (genetics.hidden = name !== "ga"));
  unit.follow((name) => (budget.ariaLabel = name === "episodes" ? "Episodes" : "Generations"));

  /** What differs from the config, so that the run's command stays short. */
  function flags() {
    /** @type {(least: number, most: number) => Limits} */
    const whole = (least, most) => ({ least, most, isWhole: true });
    const total = numberIn(budget, whole(1, MOST_BUDGET));
    const size = numberIn(population, whole(sizes().least, MOST_POPULATION));
    const all = {
      optimizer: optimizer.get(),
      [unit.get()]: total,
      population: size,
      seed: numberIn(seed, whole(0, 2 ** 32 - 1)),
      ...(optimizer.get() === "ga" && {
        crossover: numberIn(crossover, CHANCE),
        mutation: numberIn(mutation, CHANCE),
        elites: numberIn(elites, whole(0, size - 1)),
      }),
    };
    const same = new Map(Object.entries(usual()));
    const changed = Object.fromEntries(
      Object.entries(all).filter(([key, value]) => value !== same.get(key)),
    );
    // Left unsaid, the population would follow these, and not be the one shown.
    const mayShift = "optimizer" in changed || unit.get() !== usual().unit || "episodes" in changed;
    return mayShift ? { ...changed, population: size } : changed;
  }

  function check() {
    attempt(problem, async () => flags());
  }

  function leaveConfig() {
    const isEdited = keys.some((key) => values[key].get() !== String(usual()[key]));
    if (isEdited) offerUndo("Your changes to the config were discarded.");
  }

  function reset() {
    for (const key of keys) values[key].set(String(usual()[key]));
    check();
  }

  let wasUsual = true;
  const noteSize = () => (wasUsual = population.value === String(sizes().usual));

  /** A population that was typed is kept. */
  function resize() {
    if (wasUsual) values.population.set(String(sizes().usual));
    check();
  }

  const start = () =>
    attempt(problem, async () => {
      started(await call("runs/start", { config: config.get(), flags: flags() }, signal));
    });

  const configs = catalogue.configs.map(({ name }) => [name]);
  const form = h(
    "form",
    { class: "stack close" },
    field("Config", menu(config, configs, reset, leaveConfig)),
    summary,
    field("Optimizer", menu(optimizer, OPTIMIZERS, resize, noteSize)),
    box("pair", field("Budget", budget), field("Counted in", menu(unit, UNITS, check))),
    box("pair", field("Population", population), field("Seed", seed)),
    genetics,
    problem,
    onceButton("Start", start, { type: "submit", class: "primary" }),
  );
  check();
  return card("New run", form);
}
