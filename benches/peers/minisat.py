"""MiniSat's options, tuned by the default tuner and by Optuna with the same number of runs.

    apt-get install minisat
    pip install -r benches/peers/requirements.txt
    cargo build --release
    python benches/peers/minisat.py [--runs 300 1500] [--seeds 5]

Each tuner has 100 random 3-SAT instances, and starts from MiniSat's defaults. It prints each
answer's change in conflicts from those defaults, as a geometric mean over 500 other instances.
"""

import argparse
import json
import math
import random
import re
import statistics
import subprocess
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import optuna

Options = dict[str, Any]
COMMAND = (
    "minisat -var-decay={decay} -cla-decay={clause_decay} -rfirst={first} -rinc={growth} "
    "-rnd-freq={random} -phase-saving={phase} -ccmin-mode={minimise} -{luby} {instance}"
)
SCORE = r"conflicts\s*: (\d+)"
PARAMETERS: dict[str, Options] = {
    "decay": {"min": 0.7, "max": 0.999, "start": 0.95},
    "clause_decay": {"min": 0.9, "max": 0.9999, "start": 0.999},
    "first": {"min": 10, "max": 10000, "start": 100, "integer": True, "scale": "log"},
    "growth": {"min": 1.1, "max": 4.0, "start": 2.0},
    "random": {"min": 0.0, "max": 0.2, "start": 0.0},
    "phase": {"choices": [2, 1, 0], "start": 2},
    "minimise": {"choices": [2, 1, 0], "start": 2},
    "luby": {"choices": ["luby", "no-luby"], "start": "luby"},
}
DEFAULTS = {name: parameter["start"] for name, parameter in PARAMETERS.items()}
# Random 3-SAT is hardest at this many clauses for each variable.
HARDEST = 4.26


def write_instances(folder: Path, count: int, luck: random.Random) -> list[Path]:
    folder.mkdir()
    for number in range(count):
        variables = luck.randint(110, 150)
        lines = [f"p cnf {variables} {round(HARDEST * variables)}"]
        for _ in range(round(HARDEST * variables)):
            clause = [luck.choice([-1, 1]) * v for v in luck.sample(range(1, variables + 1), 3)]
            lines.append(" ".join(map(str, [*clause, 0])))
        (folder / f"{number}.cnf").write_text("\n".join(lines) + "\n")
    return sorted(folder.iterdir())


def log_conflicts(options: Options, instance: Path) -> float:
    words = [word.format(instance=instance, **options) for word in COMMAND.split()]
    output = subprocess.run(words, capture_output=True, text=True, check=False).stdout
    return math.log1p(int(re.findall(SCORE, output)[-1]))


def by_weightsmith(command: str, instances: list[Path], runs: int, seed: int) -> Options:
    """With no setting but the budget. Its held-out games count against it."""
    lines = [
        "[objective]",
        f"run = '{COMMAND}'",
        f"score = '{SCORE}'",
        # Paths decide which instances are held out, so the temporary folder's must not be in them.
        f"instances = '{instances[0].parent.name}'",
        "goal = 'minimize'",
        "exit_statuses = [10, 20]",
    ]
    for name, parameter in PARAMETERS.items():
        lines.append(f"[parameters.{name}]")
        lines.extend(f"{key} = {json.dumps(value)}" for key, value in parameter.items())
    config = instances[0].parent.with_name("minisat.toml")
    config.write_text("\n".join(lines))
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"--episodes={runs}", f"--seed={seed}", f"--out={folder}/run", "--json"]
        best = subprocess.check_output([command, "tune", config, *flags], stderr=subprocess.DEVNULL)
    return dict(json.loads(best)["weights"])


def suggestion(trial: optuna.Trial, name: str, parameter: Options) -> Any:
    if "choices" in parameter:
        return trial.suggest_categorical(name, parameter["choices"])
    suggest = trial.suggest_int if "integer" in parameter else trial.suggest_float
    return suggest(name, parameter["min"], parameter["max"], log="scale" in parameter)


def by_optuna(games: int, prunes: bool, instances: list[Path], runs: int, seed: int) -> Options:
    """TPE on a fixed set of instances. Wilcoxon's test may end a trial that is clearly behind."""
    luck = random.Random(seed)
    chosen = list(enumerate(luck.sample(instances, games)))
    study = optuna.create_study(
        sampler=optuna.samplers.TPESampler(seed=seed),
        pruner=optuna.pruners.WilcoxonPruner() if prunes else optuna.pruners.NopPruner(),
    )
    study.enqueue_trial(DEFAULTS)
    while runs >= games:
        trial = study.ask()
        options = {name: suggestion(trial, name, each) for name, each in PARAMETERS.items()}
        scores, is_pruned = [], False
        for step, instance in luck.sample(chosen, games):
            scores.append(log_conflicts(options, instance))
            trial.report(scores[-1], step)
            if is_pruned := trial.should_prune():
                break
        runs -= len(scores)
        if is_pruned:
            study.tell(trial, state=optuna.trial.TrialState.PRUNED)
        else:
            study.tell(trial, statistics.mean(scores))
    return study.best_params


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, nargs="+", default=[300, 1500])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--weightsmith", default="target/release/weightsmith")
    arguments = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    warnings.simplefilter("ignore")
    tuners: dict[str, Callable[[list[Path], int, int], Options]] = {
        "weightsmith": partial(by_weightsmith, arguments.weightsmith),
        "Optuna, 5 instances": partial(by_optuna, 5, False),
        "Optuna, 15 instances": partial(by_optuna, 15, False),
        "Optuna, 30, pruned": partial(by_optuna, 30, True),
    }
    with tempfile.TemporaryDirectory() as folder:
        luck = random.Random(1)
        training = write_instances(Path(folder, "training"), 100, luck)
        unseen = write_instances(Path(folder, "unseen"), 500, luck)

        def score(options: Options) -> float:
            return statistics.mean(log_conflicts(options, instance) for instance in unseen)

        usual = score(DEFAULTS)
        for runs in arguments.runs:
            for name, tuner in tuners.items():
                answers = (tuner(training, runs, seed) for seed in range(1, arguments.seeds + 1))
                changes = [100 * math.expm1(score(answer) - usual) for answer in answers]
                each = " ".join(f"{change:+.1f}" for change in changes)
                print(
                    f"{runs:>5}  {name:<22}{statistics.mean(changes):+6.1f}%  ({each})", flush=True
                )


if __name__ == "__main__":
    main()
