"""Parameters with conditions: the default tuner with and without them, beside Optuna's TPE.

    pip install . -r benches/peers/requirements.txt
    python benches/peers/conditions.py [--tasks 11] [--games 1000]

Each task has 30 real parameters in [-5, 5], of which its choices leave 10 in use. It prints the
true loss at the answers. TPE is only asked for the parameters that are in use.
"""

import argparse
import random
import statistics
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import optuna
import weightsmith

Weights = Mapping[str, Any]
BOUND = 5.0
VALUES = ("a", "b", "c")


class Task:
    """Each value of a choice has a bowl of its own, and a floor that only tuning it can show."""

    def __init__(self, choices: int, noise: float, seed: int) -> None:
        luck = random.Random(seed)
        self.noise, self.choices = noise, [f"choice{index}" for index in range(choices)]
        self.floors: dict[tuple[str, str], float] = {}
        # For each parameter of a value, its best place and its cost a unit from there.
        self.bowls: dict[tuple[str, str], dict[str, tuple[float, float]]] = {}
        for choice in self.choices:
            for value, floor in zip(VALUES, luck.sample([0, 3, 6], 3), strict=True):
                names = (f"{choice}_{value}{index}" for index in range(10 // choices))
                bowl = {name: (luck.uniform(-3, 3), 10 ** luck.uniform(-1, 0)) for name in names}
                self.floors[choice, value], self.bowls[choice, value] = floor / choices, bowl

    def loss(self, weights: Weights) -> float:
        total = 0.0
        for choice in self.choices:
            bowl = self.bowls[choice, weights[choice]].items()
            total += self.floors[choice, weights[choice]]
            total += sum(cost * (weights[name] - best) ** 2 for name, (best, cost) in bowl)
        return total

    def play(self, weights: Weights, seed: int) -> float:
        """Candidates share no luck."""
        loss = self.loss(weights)
        return loss + random.Random(f"{seed} {loss}").gauss(0, self.noise)


def by_weightsmith(task: Task, games: int, seed: int, declares: bool) -> Weights:
    parameters: dict[str, Any] = {choice: list(VALUES) for choice in task.choices}
    for (choice, value), bowl in task.bowls.items():
        when = {"when": {choice: [value]}} if declares else {}
        parameters |= {name: {"min": -BOUND, "max": BOUND, **when} for name in bowl}
    return weightsmith.tune(
        task.play, parameters, episodes=games, seed=seed, minimize=True, progress=False
    ).weights


def by_optuna(task: Task, games: int, seed: int) -> Weights:
    """With the settings that its manual gives for conditional spaces."""

    def objective(trial: optuna.Trial) -> float:
        for choice in task.choices:
            for name in task.bowls[choice, trial.suggest_categorical(choice, VALUES)]:
                trial.suggest_float(name, -BOUND, BOUND)
        return task.play(trial.params, trial.number)

    sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True, group=True)
    study = optuna.create_study(sampler=sampler)
    study.optimize(objective, n_trials=games)
    return study.best_params


TUNERS: dict[str, Callable[[Task, int, int], Weights]] = {
    "declared": lambda task, games, seed: by_weightsmith(task, games, seed, True),
    "undeclared": lambda task, games, seed: by_weightsmith(task, games, seed, False),
    "optuna": by_optuna,
}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--tasks", type=int, default=11)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--tuners", nargs="+", choices=TUNERS, default=list(TUNERS))
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
    for choices, noise in [(1, 1.0), (1, 0.0), (5, 1.0), (5, 0.0)]:
        tasks = {seed: Task(choices, noise, seed) for seed in range(101, 101 + options.tasks)}
        print(f"{choices} choices, noise {noise}:", end="")
        for name in options.tuners:
            losses = [t.loss(TUNERS[name](t, options.games, seed)) for seed, t in tasks.items()]
            mean, median = statistics.mean(losses), statistics.median(losses)
            figures = (
                f"mean {mean:.2g}, median {median:.2g}, {min(losses):.2g} to {max(losses):.2g}"
            )
            print(f"  {name}: {figures}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
