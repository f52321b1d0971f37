"""Arrays, matrices, DataFrames and dicts, as the text that `weightsmith fit` reads."""

import csv
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TextIO

from ._command import Error

# No feature is likely to have these names.
LABEL, GROUP = "row's label", "row's group"


def write_rows(
    file: TextIO,
    rows: Any,
    labels: Iterable[Any] | None,
    groups: Iterable[Any] | None,
    names: Sequence[str] | None,
    has_group_column: bool,
) -> dict[str, str]:
    """Writes the rows, and gives the flags that it takes to read them."""
    if labels is None:
        if not hasattr(rows, "to_csv"):
            raise Error("give `labels` beside the rows")
        return _write_labelled_frame(file, rows, groups, names)
    if hasattr(rows, "to_numpy"):
        names, rows = list(rows.columns if names is None else names), rows.to_numpy()
    if not hasattr(rows, "shape"):
        rows = list(rows)
    count = rows.shape[0] if hasattr(rows, "shape") else len(rows)
    if count == 0:
        raise Error("there are no rows")
    labels = _one_for_each("labels", labels, count)
    numbered = [] if groups is None else _numbered(groups, count)

    if hasattr(rows, "tocsr"):
        _write_pairs(file, _sparse_rows(rows.tocsr(), names), labels, numbered)
        return {}
    if isinstance(rows[0], Mapping):
        if names is not None:
            warnings.warn("`names` cannot apply to dicts", stacklevel=3)
        _write_pairs(file, rows, labels, numbered)
        return {}
    if not hasattr(rows[0], "__len__"):
        raise Error("each row must be a list of numbers; for one feature, reshape to (-1, 1)")
    writer = csv.writer(file)
    writer.writerow([LABEL, GROUP, *_column_names(names, len(rows[0]))])
    for index, row in enumerate(rows):
        cells = row.tolist() if hasattr(row, "tolist") else row
        writer.writerow([labels[index], numbered[index] if numbered else "", *cells])
    if has_group_column and not numbered:
        return {"label": LABEL, "ignore": GROUP}
    return {"label": LABEL, "group": GROUP}


def _write_labelled_frame(
    file: TextIO, frame: Any, groups: Iterable[Any] | None, names: Sequence[str] | None
) -> dict[str, str]:
    if names is not None:
        frame = frame.set_axis(_column_names(names, len(frame.columns)), axis="columns")
    if groups is not None:
        frame = frame.assign(**{GROUP: _numbered(groups, len(frame))})
    frame.to_csv(file, index=False, na_rep="nan")
    return {} if groups is None else {"group": GROUP}


def column_of(rows: Any, labels: Any) -> list[str]:
    """The name of the column of `rows` that these `labels` are, if any. It would predict itself."""
    name = getattr(labels, "name", None)
    is_column = name in list(getattr(rows, "columns", [])) and rows[name].equals(labels)
    return [str(name)] if is_column else []


def _numbered(groups: Iterable[Any], count: int) -> list[int]:
    """Numbers for the `groups`, whose own names might hold anything."""
    numbers: dict[Any, int] = {}
    given = _one_for_each("groups", groups, count)
    return [numbers.setdefault(group, len(numbers)) for group in given]


def _one_for_each(what: str, given: Iterable[Any], count: int) -> list[Any]:
    values = list(given)
    if len(values) != count:
        raise Error(f"there are {count} rows, but {len(values)} {what}")
    return values


def _column_names(names: Sequence[str] | None, count: int) -> list[str]:
    if names is not None and len(names) != count:
        raise Error(f"the rows have {count} columns, but there are {len(names)} names")
    return [str(name) for name in (range(count) if names is None else names)]


def _sparse_rows(matrix: Any, names: Sequence[str] | None) -> Iterator[dict[str, Any]]:
    columns = _column_names(names, matrix.shape[1])
    if len(set(columns)) < len(columns):
        raise Error("two columns have the same name")
    matrix = matrix.copy()
    matrix.sum_duplicates()
    for index in range(matrix.shape[0]):
        span = slice(matrix.indptr[index], matrix.indptr[index + 1])
        pairs = zip(matrix.indices[span].tolist(), matrix.data[span].tolist(), strict=True)
        # The first row names every column, so that each gets a weight, in order.
        row = dict.fromkeys(columns, 0) if index == 0 else {}
        yield row | {columns[column]: value for column, value in pairs}


def _write_pairs(
    file: TextIO, rows: Iterable[Mapping[Any, Any]], labels: list[Any], groups: list[int]
) -> None:
    checked: set[Any] = set()
    for index, row in enumerate(rows):
        for name in row.keys() - checked:
            word = str(name)
            if word.split() != [word] or word.startswith("#") or word.lower() == "qid":
                raise Error(f"{name!r} cannot name a feature in sparse rows; use one plain word")
            checked.add(name)
        group = f" qid:{groups[index]}" if groups else ""
        pairs = "".join(f" {name}:{value}" for name, value in row.items())
        file.write(f"{labels[index]}{group}{pairs}\n")
