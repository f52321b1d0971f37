// Starts a run from a built-in config.

/** @import {Context} from "../../lib/types.js" */

import { attempt, call } from "../../lib/api.js";
import { box, card, field, h, hint, input, menu, notice } from "../../lib/dom.js";

const OPTIMIZERS = [
  ["ga", "Genetic algorithm"],
  ["cma", "CMA-ES"],
  ["ce", "Cross-entropy"],
  ["spsa", "SPSA"],
];
const CHANCE = { min: 0, max: 1, step: "any" };

/**
 * @param {Context} context
 * @param {(name: string) => void} started
 */
export function newRunForm({ catalogue: { configs }, signal }, started) {
  const config = menu(
    configs.map(({ name }) => [name]),
    "tetris",
    reset,
  );
  const optimizer = menu(OPTIMIZERS, "", showGenetics);
  const numbers = {
    generations: input({ type: "number", min: 1 }),
    population: input({ type: "number", min: 2 }),
    seed: input({ type: "number", min: 0, placeholder: 1 }),
    crossover: input({ type: "number", ...CHANCE }),
    mutation: input({ type: "number", ...CHANCE }),
    elites: input({ type: "number", min: 0 }),
  };
  const fields = Object.entries(numbers).map(([key, box]) =>
    field(key[0].toUpperCase() + key.slice(1), box),
  );
  const genetics = h("fieldset", { class: "trio" }, ...fields.slice(3));
  const [summary, problem] = [hint(), notice()];
  const usual = () => configs[config.selectedIndex];

  function showGenetics() {
    genetics.hidden = genetics.disabled = optimizer.value !== "ga";
  }

  function reset() {
    summary.textContent = usual().summary;
    optimizer.value = String(usual().optimizer);
    for (const [key, box] of Object.entries(numbers)) box.value = String(usual()[key] ?? "");
    showGenetics();
  }

  /** What differs from the config, so that the run's command stays short. */
  function flags() {
    const typed = Object.entries(numbers).filter(
      ([, box]) => box.value && !box.matches(":disabled"),
    );
    const all = [
      ["optimizer", optimizer.value],
      ...typed.map(([key, box]) => [key, box.valueAsNumber]),
    ];
    return Object.fromEntries(all.filter(([key, value]) => value !== usual()[key]));
  }

  const form = h(
    "form",
    { class: "stack close" },
    field("Config", config),
    summary,
    field("Optimizer", optimizer),
    box("trio", ...fields.slice(0, 3)),
    genetics,
    problem,
    h("button", { class: "primary" }, "Start"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const request = { config: config.value, flags: flags() };
    attempt(problem, async () => started(await call("runs/start", request, signal)));
  });
  reset();
  return card("New run", form);
}
