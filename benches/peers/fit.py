"""`weightsmith fit` beside scikit-learn's lbfgs and LIBLINEAR, on one file of results.

    pip install -r benches/peers/requirements.txt      # and Debian's liblinear-tools
    python benches/peers/fit.py [--rows 2000000] [--values signs|reals] [--skew 0]

Each row has 30 of 800 features. Each solver is a process of its own, timed from its start to its
end, reading included. Its weights are then scored on fresh rows.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy
from numpy.typing import NDArray

FEATURES, FEATURES_IN_ROW, ROWS_AT_ONCE = 800, 30, 20_000
Floats = NDArray[numpy.float64]
Batch = tuple[NDArray[numpy.intp], Floats, Floats]

SCIKIT_LEARN = """
import sys, numpy
from sklearn.datasets import load_svmlight_file
from sklearn.linear_model import LogisticRegression
rows, labels = load_svmlight_file(sys.argv[1], zero_based=False)
model = LogisticRegression(fit_intercept=False, tol=1e-6, max_iter=1000).fit(rows, labels)
numpy.savetxt(sys.argv[2], model.coef_[0])
"""


def batches(options: argparse.Namespace, count: int, seed: int) -> Iterator[Batch]:
    """Each row's features, their values, and its chance of a win."""
    truth = numpy.random.default_rng(0).normal(0, 0.3, FEATURES)
    # With a skew, some features are far commoner than others.
    rarity = numpy.arange(1, FEATURES + 1) ** options.skew
    luck = numpy.random.default_rng(seed)
    for first in range(0, count, ROWS_AT_ONCE):
        size = min(ROWS_AT_ONCE, count - first)
        turns = luck.exponential(size=(size, FEATURES)) * rarity
        features = numpy.sort(turns.argpartition(FEATURES_IN_ROW)[:, :FEATURES_IN_ROW])
        values = luck.normal(size=features.shape)
        values = numpy.sign(values) if options.values == "signs" else values.round(3)
        yield features, values, 1 / (1 + numpy.exp(-(truth[features] * values).sum(axis=1)))


def write_rows(options: argparse.Namespace, path: Path) -> None:
    luck = numpy.random.default_rng(1)
    form = "%d" + " %d:%g" * FEATURES_IN_ROW + "\n"
    with path.open("w") as file:
        for features, values, chances in batches(options, options.rows, 2):
            pairs = numpy.stack([features + 1, values], axis=2).reshape(len(values), -1)
            rows = numpy.column_stack([luck.random(len(chances)) < chances, pairs])
            file.writelines(form % tuple(row) for row in rows.tolist())


def log_loss(fresh: list[Batch], weights: Floats) -> float:
    losses = []
    for features, values, chances in fresh:
        sums = (weights[features] * values).sum(axis=1)
        losses.append((numpy.logaddexp(0, sums) - chances * sums).mean())
    return float(numpy.mean(losses))


def measure(command: list[str]) -> tuple[float, float]:
    """Its seconds, and its peak megabytes."""
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def our_weights(run: Path) -> Floats:
    named = json.loads((run / "best.json").read_text())["weights"]
    return numpy.array([named.get(str(feature + 1), 0) for feature in range(FEATURES)])


def liblinear_weights(model: Path) -> Floats:
    """They are for whichever label it met first."""
    heading, weights = model.read_text().split("\nw\n")
    return numpy.asarray(numpy.array(weights.split(), float) * (1 if "label 1" in heading else -1))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--rows", type=int, default=2_000_000)
    parser.add_argument("--values", choices=["signs", "reals"], default="signs")
    parser.add_argument("--skew", type=float, default=0.0)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--write", type=Path, help="only write the rows, to this file")
    options = parser.parse_args()
    if options.write:
        write_rows(options, options.write)
        return

    with tempfile.TemporaryDirectory() as folder:
        rows, results = f"{folder}/rows.txt", []
        # A child's peak memory starts at its parent's, so this process stays small until the end.
        subprocess.run([sys.executable, *sys.argv, "--write", rows], check=True)
        solvers: dict[str, tuple[list[str], Callable[[Path], Floats]]] = {
            "weightsmith": (["weightsmith", "fit", rows, "--out"], our_weights),
            "on one thread": (["weightsmith", "fit", rows, "--threads=1", "--out"], our_weights),
            "LIBLINEAR": (["liblinear-train", "-q", "-s", "0", rows], liblinear_weights),
            "scikit-learn": ([sys.executable, "-c", SCIKIT_LEARN, rows], numpy.loadtxt),
        }
        for turn in range(options.rounds):
            for name, (command, read) in solvers.items():
                out = Path(folder, f"{name}-{turn}")
                results.append((name, *measure([*command, str(out)]), read(out)))
    fresh = list(batches(options, 200_000, 3))
    for name, seconds, megabytes, weights in results:
        print(
            f"{name:14} {seconds:6.2f} s {megabytes:6.0f} MB  loss {log_loss(fresh, weights):.6f}"
        )


if __name__ == "__main__":
    main()
