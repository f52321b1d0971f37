"""A run whose games Python plays. The run loop itself is the command's."""

import contextlib
import dataclasses
import json
import os
import subprocess
import sys
import tempfile
import warnings
import weakref
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Any, NamedTuple, SupportsFloat

from ._command import Error, executable, failure
from ._parameters import Parameters, plain
from ._result import Result, load

LARGEST_SCORE = 1e150


class Trial(NamedTuple):
    """One game to play. Its luck should come from `seed`, which is below 2³¹."""

    weights: dict[str, Any]
    seed: int


class Tuner:
    """Asks for games, and is told their scores. It takes the arguments of `tune`.

    tuner = Tuner({"x": (-5.0, 5.0)}, episodes=1000)
    while trials := tuner.ask():
        tuner.tell([play(weights, seed) for weights, seed in trials])
    print(tuner.result())
    """

    def __init__(
        self,
        parameters: Mapping[str, Any],
        *,
        minimize: bool = False,
        out: str | os.PathLike[str] | None = None,
        resume: bool = False,
        progress: bool = False,
        **settings: Any,
    ) -> None:
        if resume and out is None:
            raise Error("to resume a run, give its folder as `out`")
        self._parameters, self._shows_progress = Parameters(parameters), progress
        self._is_kept, self._has_shown_progress = out is not None, False
        self._result: Result | None = None
        config = {key: plain(value, key) for key, value in settings.items() if value is not None}
        config["library"] = {"goal": "minimize" if minimize else "maximize"}
        config["parameters"] = self._parameters.table

        resources = contextlib.ExitStack()
        self._release = weakref.finalize(self, resources.close)
        folder = resources.enter_context(tempfile.TemporaryDirectory()) if out is None else out
        self._folder, pipe = os.path.abspath(folder), subprocess.PIPE
        # In a session of its own it misses Ctrl-C, and saves the run when its input ends.
        process = subprocess.Popen(
            [executable(), "ask-tell"],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            start_new_session=True,
        )
        self._process = process
        resources.callback(_end, process)
        self._pending = self._exchange({"config": config, "folder": self._folder, "resume": resume})

    def ask(self) -> list[Trial]:
        """The games to play next, in any order: the same until told, and none at the end."""
        return [Trial(self._parameters.restored(weights), seed) for weights, seed in self._pending]

    def tell(self, scores: Iterable[SupportsFloat]) -> None:
        """Takes a score for each of the games asked for, in their order."""
        scores = list(scores)
        if not self._pending or len(scores) != len(self._pending):
            raise Error(f"got {len(scores)} scores for {len(self._pending)} games")
        numbers = list(map(_checked, scores, self._pending))
        self._pending = []
        self._pending = self._exchange(numbers)

    def result(self) -> Result:
        """What the run found, once `ask` gives no more games."""
        if self._result is None:
            raise Error("the run has not finished; tell the scores of every game that it asks for")
        return self._result

    def close(self) -> None:
        """Stops the run. One with a folder can be resumed."""
        self._pending = []
        self._release()
        if self._has_shown_progress:
            print(file=sys.stderr)
            self._has_shown_progress = False

    def __enter__(self) -> "Tuner":  # noqa: PYI034 (Python 3.10 has no Self)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exchange(self, message: object) -> list[Trial]:
        """Sends a line, and returns the next games."""
        process = self._process
        assert process.stdin and process.stdout and process.stderr
        print(json.dumps(message, allow_nan=False), file=process.stdin, flush=True)
        for line in map(json.loads, process.stdout):
            if "jobs" in line:
                return [Trial(weights, seed) for weights, seeds in line["jobs"] for seed in seeds]
            if "warning" in line:
                warnings.warn(line["warning"], stacklevel=4)
            else:
                self._show("{:4.0%}  generation {}  mean {:.4g}".format(*line["progress"]))
        with self:
            errors = process.stderr.read()
            if process.wait() != 0:
                raise failure(errors)
            self._finish(load(self._folder))
        return []

    def _finish(self, run: Result) -> None:
        weights = self._parameters.restored(run.weights)
        folder = run.folder if self._is_kept else None
        self._result = dataclasses.replace(run, weights=weights, folder=folder)
        self._show(f"100%  {run.episodes} episodes  gain {run.gain!r}")

    def _show(self, line: str) -> None:
        if self._shows_progress:
            print(f"\r{line:<50}", end="", file=sys.stderr, flush=True)
            self._has_shown_progress = True


def _end(process: "subprocess.Popen[str]") -> None:
    """Tells the run to save itself and stop. A forked worker may hold its input open."""
    process.communicate("null\n" if process.poll() is None else None)


def _checked(score: SupportsFloat, trial: Trial) -> float:
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        if not isinstance(score, str) and abs(float(score)) < LARGEST_SCORE:
            return float(score)
    raise Error(f"a score must be a finite number, but {trial} scored {score!r}")


def tune(
    play: Callable[[dict[str, Any], int], SupportsFloat],
    parameters: Mapping[str, Any],
    *,
    episodes: int | None = None,
    seed: int | None = None,
    minimize: bool = False,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    progress: bool = True,
    executor: Executor | None = None,
    **settings: Any,
) -> Result:
    """Finds the weights with the best mean of `play(weights, seed)`.

    A parameter is `(min, max)`, where two ints make an integer; a list of choices; a dict with a
    config's keys, such as `start`, `when` and `count`; or a value to hold fixed. `settings` are any other
    keys of a config, such as `optimizer`, `generations` and `time`. `out` keeps the run in a
    folder, where it can be resumed after Ctrl-C or an exception. An `executor` plays in parallel.
    The `seed` is 1 unless it is given, or a resumed run has another.
    """
    settings |= {"episodes": episodes, "seed": seed}
    with Tuner(
        parameters, minimize=minimize, out=out, resume=resume, progress=progress, **settings
    ) as tuner:
        while trials := tuner.ask():
            if executor:
                tuner.tell(executor.map(play, *zip(*trials, strict=True)))
            else:
                tuner.tell([play(*trial) for trial in trials])
        return tuner.result()
