"""The default tuner beside other optimizers on COCO's clean and noisy functions.

    pip install -r benches/peers/requirements.txt
    cargo build --release
    python benches/peers/coco.py [--instances 11 12 13 14 15] [--keep losses.jsonl]

Every method gets the box from -5 to 5, starts in its middle, and is charged for every evaluation.
A cell is the median, over the problems, of our true loss at the answer over the peer's.
"""

import argparse
import contextlib
import json
import statistics
import subprocess
import tempfile
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import cma
import cmaes
import cocoex
import nevergrad
import numpy as np
import optuna
from numpy.typing import NDArray

Vector = NDArray[np.float64]
BOUND = 5.0
# The first step that COCO's own examples give CMA-ES.
STEP = 2.0
# COCO's last target. A smaller loss counts as this one.
SOLVED = 1e-8
DIMENSIONS = (2, 5, 10)
FUNCTIONS = {"clean": range(1, 25), "noisy": range(101, 131)}
# The clean function behind each three noisy ones, whose optimum they share.
CLEAN_TWINS = (1, 8, 1, 8, 7, 10, 14, 17, 19, 21)
# The peers at each budget, which is in evaluations for each dimension.
CELLS = {
    ("clean", 20): ("pycma", "tpe", "ngopt"),
    ("clean", 100): ("pycma", "lq"),
    ("clean", 1000): ("pycma",),
    ("noisy", 20): ("tpe", "ngopt"),
    ("noisy", 100): ("pycma", "lq"),
    ("noisy", 1000): ("lra",),
}


class Case(NamedTuple):
    suite: str
    effort: int
    function: int
    dimension: int
    instance: int


class Finished(Exception):
    """The budget is spent, or a clean problem is solved."""


class Problem:
    """A COCO function that counts its evaluations, and remembers the lowest."""

    def __init__(self, case: Case) -> None:
        self.case, self.is_clean = case, case.suite == "clean"
        self.dimension, self.budget = case.dimension, case.effort * case.dimension
        self.seed = 1000 * case.instance + case.function
        self.spent, self.lowest, self.best = 0, np.inf, np.zeros(case.dimension)
        name = "bbob" if self.is_clean else "bbob-noisy"
        self._suite = cocoex.Suite(
            name, f"instances: {case.instance}", f"dimensions: {case.dimension}"
        )
        self._function = self._numbered(case.function)
        twin = case.function if self.is_clean else CLEAN_TWINS[(case.function - 101) // 3]
        self._optimum = cocoex.BareProblem("bbob", twin, case.dimension, case.instance).best_value()

    def __call__(self, point: Vector) -> float:
        if self.spent >= self.budget:
            raise Finished
        self.spent += 1
        value = float(self._function(point))
        if value < self.lowest:
            self.lowest, self.best = value, np.array(point)
        return value

    def stop_if_solved(self, _: object) -> None:
        if self.is_clean and self.lowest - self._optimum < SOLVED:
            raise Finished

    def true_loss(self, point: Vector) -> float:
        if self.is_clean:
            return max(float(self._function(point) - self._optimum), SOLVED)
        # Of each three, the last adds a constant to most values and Cauchy noise to the rest.
        cauchy = self._numbered(103 + (self.case.function - 101) // 3 * 3)
        constant = 10.0 if self.case.function <= 106 else 1000.0
        usual = statistics.median(cauchy(point) for _ in range(31))
        return max(float(usual - constant - self._optimum), SOLVED)

    def _numbered(self, function: int) -> Any:
        return self._suite.get_problem(function - FUNCTIONS[self.case.suite].start)


def run_pycma_with(minimise: Callable[..., object], problem: Problem) -> Vector:
    """With restarts. The answer is the best point if there is no noise, and else the mean."""
    means = [np.zeros(problem.dimension)]
    options = {"bounds": [-BOUND, BOUND], "seed": problem.seed, "verbose": -9}

    def watch(strategy: Any) -> None:
        means.append(np.array(strategy.result.xfavorite))

    with contextlib.suppress(Finished):
        callbacks = [watch, problem.stop_if_solved]
        minimise(problem, means[0], STEP, options, restarts=9, callback=callbacks)
    return problem.best if problem.is_clean else means[-1]


def run_lra(problem: Problem) -> Vector:
    bounds = np.tile([-BOUND, BOUND], (problem.dimension, 1))
    start = np.zeros(problem.dimension)
    optimizer = cmaes.CMA(start, STEP, bounds, seed=problem.seed, lr_adapt=True)
    for _ in range(problem.budget // optimizer.population_size):
        points = [optimizer.ask() for _ in range(optimizer.population_size)]
        optimizer.tell([(point, problem(point)) for point in points])
    return np.array(optimizer.mean).clip(-BOUND, BOUND)


def run_tpe(problem: Problem) -> Vector:
    def objective(trial: optuna.Trial) -> float:
        names = (f"x{index}" for index in range(problem.dimension))
        return problem(np.array([trial.suggest_float(name, -BOUND, BOUND) for name in names]))

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=problem.seed))
    study.optimize(objective, n_trials=problem.budget)
    return problem.best


def run_ngopt(problem: Problem) -> Vector:
    np.random.seed(problem.seed)
    box = nevergrad.p.Array(shape=(problem.dimension,), lower=-BOUND, upper=BOUND)
    optimizer = nevergrad.optimizers.NGOpt(box, budget=problem.budget)
    return np.array(optimizer.minimize(problem).value)


PEERS: dict[str, Callable[[Problem], Vector]] = {
    "pycma": lambda problem: run_pycma_with(cma.fmin2, problem),
    "lq": lambda problem: run_pycma_with(cma.fmin_lq_surr2, problem),
    "lra": run_lra,
    "tpe": run_tpe,
    "ngopt": run_ngopt,
}


def run_weightsmith(command: str, problem: Problem) -> Vector:
    """With no setting but the budget, over the lines that the Python module exchanges."""
    names = [f"x{index}" for index in range(problem.dimension)]
    config = {
        "library": {"goal": "minimize"},
        "episodes": problem.budget,
        "seed": problem.seed,
        "parameters": {name: {"min": -BOUND, "max": BOUND} for name in names},
    }
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([command, "ask-tell"], stdin=pipe, stdout=pipe, text=True) as tuner,
    ):
        assert tuner.stdin and tuner.stdout
        opening = {"config": config, "folder": folder, "resume": False}
        print(json.dumps(opening), file=tuner.stdin, flush=True)
        for line in map(json.loads, tuner.stdout):
            if "jobs" in line:
                games = (weights for weights, seeds in line["jobs"] for _ in seeds)
                scores = [problem(np.array([weights[name] for name in names])) for weights in games]
                print(json.dumps(scores), file=tuner.stdin, flush=True)
        answer = json.loads(Path(folder, "best.json").read_text())["weights"]
    return np.array([answer[name] for name in names])


class Losses:
    """The peers' losses, which take far longer than ours, and may be kept in a file."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        lines = path.read_text().splitlines() if path and path.exists() else []
        self._known = {(peer, Case(*case)): loss for peer, case, loss in map(json.loads, lines)}

    def of(self, peer: str, case: Case) -> float:
        if (peer, case) not in self._known:
            problem = Problem(case)
            self._known[peer, case] = problem.true_loss(PEERS[peer](problem))
            if self._path:
                with self._path.open("a") as file:
                    print(json.dumps([peer, case, self._known[peer, case]]), file=file)
        return float(self._known[peer, case])


def cases_of(suite: str, effort: int, instances: list[int]) -> Iterator[Case]:
    for instance in instances:
        for function in FUNCTIONS[suite]:
            for dimension in DIMENSIONS:
                yield Case(suite, effort, function, dimension, instance)


def comparison(ours: list[float], theirs: list[float]) -> str:
    ratios = sorted(mine / other for mine, other in zip(ours, theirs, strict=True))
    # The number of ratios below the true median is binomial.
    middle, reach = len(ratios) // 2, round(len(ratios) ** 0.5)
    median = f"{statistics.median(ratios):.2f} ({ratios[middle - reach]:.2f} to {ratios[middle + reach]:.2f})"
    ahead, behind = sum(ratio < 1 for ratio in ratios), sum(ratio > 1 for ratio in ratios)
    solved = f"solved {ours.count(SOLVED)} to {theirs.count(SOLVED)}"
    return f"{median:<24}ahead on {ahead}, behind on {behind} of {len(ratios)}; {solved}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--instances", type=int, nargs="+", default=[11, 12, 13, 14, 15])
    parser.add_argument("--weightsmith", default="target/release/weightsmith")
    parser.add_argument("--keep", type=Path, help="a file that keeps the peers' losses")
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    warnings.simplefilter("ignore")
    losses = Losses(options.keep)
    for (suite, effort), peers in CELLS.items():
        cases = list(cases_of(suite, effort, options.instances))
        ours = [p.true_loss(run_weightsmith(options.weightsmith, p)) for p in map(Problem, cases)]
        for peer in peers:
            theirs = [losses.of(peer, case) for case in cases]
            print(f"{suite} {effort:>5} D  {peer:<7}{comparison(ours, theirs)}", flush=True)


if __name__ == "__main__":
    main()
