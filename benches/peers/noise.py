"""The tasks of `benches/noise.rs`, for the optimizers that Python's users would reach for.

    pip install -r benches/peers/requirements.txt
    python benches/peers/noise.py [--runs 21] [--peers cmaes pygad] [--most-episodes 2000]

It prints the median true loss at each peer's answer, with its 95% interval.
"""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import cmaes
import numpy as np
import optuna
import pygad
from numpy.typing import NDArray

Vector = NDArray[np.float64]
PEAK = np.array([3.0, -1.0, 2.0, 0.0, -2.0, 1.0, -3.0, 0.5])
BOUND = 5.0
# Each of Optuna's trials takes time in proportion to those before it.
MOST_OPTUNA_TRIALS = 2000


def sphere(offsets: Vector) -> float:
    return float(offsets @ offsets)


def ellipsoid(offsets: Vector) -> float:
    return float(0.05 * 2.0 ** np.arange(len(offsets)) @ offsets**2)


def rotated_ellipsoid(offsets: Vector) -> float:
    normal = np.arange(1.0, len(offsets) + 1)
    return ellipsoid(offsets - 2 * (offsets @ normal) / (normal @ normal) * normal)


def steeper_above(offsets: Vector, factor: float) -> Vector:
    return np.where(offsets > 0, factor * offsets, offsets)


@dataclass
class Task:
    name: str
    parameters: int
    episodes: int
    loss_at_offsets: Callable[[Vector], float]
    noise: Literal["gaussian", "win or lose", "none"] = "gaussian"

    def loss(self, weights: Vector) -> float:
        return self.loss_at_offsets(weights - PEAK[: self.parameters])

    def score(self, weights: Vector, luck: np.random.Generator) -> float:
        loss = self.loss(weights)
        if self.noise == "win or lose":
            return float(luck.random() < 1 / (1 + math.exp(loss)))
        return -loss + (luck.normal() if self.noise == "gaussian" else 0)


TASKS = [
    Task("sphere", 2, 2000, sphere),
    Task("ellipsoid", 8, 20_000, ellipsoid),
    Task("rotated ellipsoid", 8, 20_000, rotated_ellipsoid),
    Task("lopsided", 2, 2000, lambda e: sphere(steeper_above(e, 2))),
    Task("lopsided ellipsoid", 8, 20_000, lambda e: ellipsoid(steeper_above(e, 3))),
    Task("exponential wall", 4, 8000, lambda e: float(np.sum(np.exp(1.5 * e) - 1.5 * e - 1))),
    Task("bump on a plain", 4, 10_000, lambda e: 3 - 3 * math.exp(-sphere(e) / 8)),
    Task("win or lose", 2, 4000, lambda e: 0.2 * sphere(e), "win or lose"),
    Task("win or lose, ellipsoid", 8, 20_000, lambda e: 0.1 * ellipsoid(e), "win or lose"),
    Task("sphere", 1, 500, sphere),
    Task("rotated ellipsoid, no noise", 8, 5000, rotated_ellipsoid, "none"),
]


def settled_average(means: Vector, spread: Vector) -> Vector:
    """The average of the late means, by the rule of `src/tune/averaging.rs`."""
    size = 2 ** (len(means) // 48).bit_length()
    blocks = means[len(means) % size :].reshape(-1, size, means.shape[1]).mean(axis=1)

    def error(count: int) -> float:
        return float((blocks[-count:] / spread).var(axis=0).sum() / count**2)

    settled = min(range(len(blocks), max(len(blocks) // 6, 3) - 1, -1), key=error)
    return np.asarray(blocks[-settled:].mean(axis=0))


def run_cmaes(task: Task, seed: int) -> dict[str, Vector]:
    luck, means, points = np.random.default_rng(seed), [], []
    bounds = np.tile([-BOUND, BOUND], (task.parameters, 1))
    optimizer = cmaes.CMA(np.zeros(task.parameters), 2.5, bounds, seed=seed, lr_adapt=True)
    for _ in range(task.episodes // optimizer.population_size):
        generation = [optimizer.ask() for _ in range(optimizer.population_size)]
        optimizer.tell([(point, -task.score(point, luck)) for point in generation])
        means.append(optimizer.mean.copy())
        points += generation
    spread = np.std(points[-50:], axis=0) + 1e-12
    return {"cmaes": means[-1], "cmaes, averaged": settled_average(np.array(means), spread)}


def run_optuna(task: Task, seed: int) -> dict[str, Vector]:
    if task.episodes > MOST_OPTUNA_TRIALS:
        return {}
    luck, names = np.random.default_rng(seed), [f"x{i}" for i in range(task.parameters)]

    def objective(trial: optuna.Trial) -> float:
        return task.score(np.array([trial.suggest_float(n, -BOUND, BOUND) for n in names]), luck)

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(objective, n_trials=task.episodes)
    return {"optuna": np.array([study.best_params[name] for name in names])}


def run_pygad(task: Task, seed: int) -> dict[str, Vector]:
    luck, played = np.random.default_rng(seed), 0

    def fitness(_: pygad.GA, weights: Vector, __: int) -> float:
        nonlocal played
        played += 1
        return task.score(weights, luck)

    optimizer = pygad.GA(
        num_generations=task.episodes,
        on_generation=lambda _: "stop" if played >= task.episodes else None,
        sol_per_pop=40,
        num_parents_mating=20,
        fitness_func=fitness,
        num_genes=task.parameters,
        gene_space={"low": -BOUND, "high": BOUND},
        random_seed=seed,
        suppress_warnings=True,
    )
    optimizer.run()
    return {"pygad": optimizer.best_solution(optimizer.last_generation_fitness)[0]}


PEERS = {"cmaes": run_cmaes, "optuna": run_optuna, "pygad": run_pygad}


def median_with_interval(losses: list[float]) -> str:
    ordered, middle, reach = sorted(losses), len(losses) // 2, round(math.sqrt(len(losses)))
    low, high = ordered[max(middle - reach, 0)], ordered[min(middle + reach, len(losses) - 1)]
    return f"{ordered[middle]:.1e} ({low:.1e} to {high:.1e})"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=21)
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument("--most-episodes", type=float, default=math.inf)
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    for task in (task for task in TASKS if task.episodes <= options.most_episodes):
        for peer in options.peers:
            runs = [PEERS[peer](task, seed) for seed in range(1, options.runs + 1)]
            for name in runs[0]:
                loss = median_with_interval([task.loss(answers[name]) for answers in runs])
                row = f"{task.name:<28}{task.parameters:>3}{task.episodes:>7}  {name:<17}{loss}"
                print(row, flush=True)


if __name__ == "__main__":
    main()
