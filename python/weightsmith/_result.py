"""What a run found."""

import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ._command import Error, executable, failure


class Estimate(float):
    """A mean, with the two ends of its 95% interval."""

    ci95: tuple[float, float] | None = None

    @property
    def mean(self) -> float:
        return float(self)

    def __repr__(self) -> str:
        margin = f" ± {(self.ci95[1] - self.ci95[0]) / 2:.2g}" if self.ci95 else ""
        return f"{self.mean:.4g}{margin}"


@dataclass(frozen=True)
class Result:
    """A run, as `weightsmith inspect` reads it. Printing it gives the terminal's verdict."""

    weights: dict[str, Any]
    """The answer, or the estimate so far."""
    held_out: Estimate
    """Its score on games that tuning never saw. It is NaN until the run has finished."""
    gain: Estimate
    """That score minus the start's, on the same games."""
    episodes: int
    finished: bool
    verdict: str = field(repr=False)
    log: list[dict[str, Any]] = field(repr=False)
    """A flat row for each generation, ready for `pandas.DataFrame`."""
    effects: list[dict[str, Any]] = field(repr=False)
    """For each `parameter`, the `change` in score at a value `instead`, and if it `mattered`."""
    folder: Path | None = field(repr=False)

    def __str__(self) -> str:
        weights = "".join(f"{name} = {value}\n" for name, value in self.weights.items())
        return weights + self.verdict


@dataclass(frozen=True)
class Fit(Result):
    """A fit. Its `held_out` is the mean loss on held-out rows, so a `gain` below 0 is good."""

    start_loss: float
    """The start's loss on the same rows."""
    pull: float
    scale: float
    """The weights' points for one unit of log odds."""
    converged: bool
    unseen: list[str]
    collinear: list[list[str]]
    """Sets of features that the rows cannot tell apart."""
    calibration: list[tuple[float, float]] = field(repr=False)
    """The mean prediction and the mean label of each tenth of the held-out rows."""


def fit_result(run: dict[str, Any], folder: Path | None) -> Fit:
    record = run["fit"]
    held_out = record["held_out"]
    return Fit(
        weights=run["weights"],
        held_out=Estimate(held_out["fitted"]["loss"] if held_out else "nan"),
        gain=_estimate(held_out and held_out["change"]),
        episodes=0,
        finished=True,
        verdict="\n".join(run["verdict"]),
        log=[],
        effects=[],
        folder=folder,
        start_loss=held_out["start"]["loss"] if held_out else float("nan"),
        pull=record["pull"],
        scale=record["scale"]["points"],
        converged=record["converged"],
        unseen=record["unseen"],
        collinear=record["collinear"],
        calibration=[(x, y) for x, y in held_out["fitted"]["calibration"]] if held_out else [],
    )


def load(folder: str | os.PathLike[str]) -> Result:
    """Reads a run folder, whoever made it, and even while it is being tuned."""
    command = [executable(), "inspect", "--json", "--", os.fspath(folder)]
    inspected = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if inspected.returncode != 0:
        raise failure(inspected.stderr)
    runs = inspected.stdout.strip().split("\n")
    if len(runs) > 1:
        raise Error(f"{folder} holds {len(runs)} runs; name one of them")
    run = json.loads(runs[0])
    if "fit" in run:
        return fit_result(run, Path(run["run"]))
    return Result(
        weights=run["weights"] or {},
        held_out=_estimate(run["held_out"]),
        gain=_estimate(run["gain"]),
        episodes=run["episodes"],
        finished=run["status"] == "finished",
        verdict="\n".join(run["verdict"] or ["The run has not finished."]),
        log=[_row(record) for record in run["log"]],
        effects=[own | {"change": _estimate(own["change"])} for own in run["effects"]],
        folder=Path(run["run"]),
    )


def _estimate(given: dict[str, Any] | None) -> Estimate:
    estimate = Estimate(given["mean"] if given else "nan")
    estimate.ci95 = tuple(given["ci95"]) if given and given["ci95"] else None
    return estimate


def _row(record: dict[str, Any]) -> dict[str, Any]:
    weights, spread = record.pop("weights"), record.pop("spread")
    return (
        record
        | {"held_out": record.get("held_out", {}).get("mean")}
        | _columns("weight", weights)
        | _columns("spread", spread)
    )


def _columns(prefix: str, values: dict[str, Any]) -> dict[str, Any]:
    """One for each parameter, and for each cell of a table."""
    columns: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, list):
            columns |= {f"{prefix}_{name}[{index}]": cell for index, cell in enumerate(value)}
        else:
            columns[f"{prefix}_{name}"] = value
    return columns
