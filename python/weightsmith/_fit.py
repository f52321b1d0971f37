"""Weights from labelled rows, by `weightsmith fit`."""

import json
import os
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from ._command import executable, failure
from ._parameters import plain
from ._result import Fit, fit_result
from ._rows import column_of, write_rows

PathLike = str | os.PathLike[str]


def fit(
    rows: Any,
    labels: Iterable[Any] | None = None,
    *,
    loss: Literal["result", "value", "choice"] = "result",
    groups: Iterable[Any] | None = None,
    names: Sequence[str] | None = None,
    config: PathLike | None = None,
    start: PathLike | Mapping[str, Any] | None = None,
    label: str | None = None,
    group: str | None = None,
    ignore: Sequence[str] = (),
    pull: float | None = None,
    scale: float | None = None,
    threads: int | None = None,
    out: PathLike | None = None,
) -> Fit:
    """Fits weights to `rows`: a file, a list of files, or a DataFrame with a column of labels.

    With `labels` beside them, the rows may be a 2-D array, a sparse matrix, a DataFrame or a list
    of dicts. `names` are an array's columns. The others are named for the command's flags.
    """
    with tempfile.TemporaryDirectory() as scratch:
        flags: dict[str, object] = {"label": label, "group": group}
        files: Any = [rows] if isinstance(rows, str | os.PathLike) else rows
        if not (isinstance(files, list | tuple) and all(map(_is_path, files)) and files):
            files = [Path(scratch, "rows")]
            with open(files[0], "w", encoding="utf-8", newline="") as file:
                written = write_rows(file, rows, labels, groups, names, group is not None)
            unused = [f"`{key}`" for key in written if flags.get(key) is not None]
            flags |= written
        else:
            beside = {"labels": labels, "groups": groups, "names": names}
            unused = [f"`{key}`" for key, value in beside.items() if value is not None]
        if unused:
            warnings.warn(f"{' and '.join(unused)} cannot apply to these rows", stacklevel=2)
        if isinstance(start, Mapping):
            weights = {name: plain(value, name) for name, value in start.items()}
            start = Path(scratch, "start.json")
            start.write_text(json.dumps({"weights": weights}), encoding="utf-8")
        flags |= {"loss": loss, "config": config, "from": start, "pull": pull, "scale": scale}
        flags |= {"threads": threads, "out": Path(scratch, "fit") if out is None else out}

        command = [executable(), "fit", "--json"]
        command += [f"--{name}={value}" for name, value in flags.items() if value is not None]
        ignored = [ignore] if isinstance(ignore, str) else list(ignore)
        ignored += column_of(rows, labels) if names is None else []
        command += [f"--ignore={name}" for name in ignored]
        command += ["--", *map(os.fspath, files)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        messages = done.stderr.replace(scratch + os.sep, "")
    if done.returncode != 0:
        raise failure(messages)
    for line in messages.splitlines():
        warnings.warn(line.removeprefix("warning: "), stacklevel=2)
    run = json.loads(done.stdout)
    if out is None:
        # The advice names a folder that is gone.
        run["verdict"][-1] = "A lower loss is no proof of strength: test the weights in play."
    return fit_result(run, None if out is None else Path(out))


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)
