"""Parameters as Python writes them, as a config's `[parameters]`."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from copy import copy
from numbers import Integral, Real
from typing import Any

from ._command import Error

# The run's files hold whole numbers in 64 bits.
LARGEST_INTEGER = 2**63 - 1
# Far more than the tuner takes, which it will say. A longer range is not worth listing.
LONGEST_RANGE = 10**6


class Parameters:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self._objects: dict[str, dict[object, object]] = {}
        entries = {name: self._entry(name, entry) for name, entry in given.items()}
        for entry in entries.values():
            if isinstance(when := entry.get("when"), Mapping):
                entry["when"] = {key: self._condition(key, values) for key, values in when.items()}
        self.table = {name: plain(entry, name) for name, entry in entries.items()}

    def restored(self, weights: Mapping[str, Any]) -> dict[str, Any]:
        """A copy of the tuner's `weights`, with each choice as the very object that was given."""
        return {
            name: self._objects[name][value] if name in self._objects else copy(value)
            for name, value in weights.items()
        }

    def _condition(self, parent: str, given: Any) -> list[Any]:
        """The values of a `parent` as the run's files know them. One alone needs no list."""
        values = list(given) if isinstance(given, list | tuple | set | range) else [given]
        if parent not in self._objects:
            return values
        return [_label_among(self._objects[parent], value) for value in values]

    def _entry(self, name: str, given: Any) -> dict[str, Any]:
        if not isinstance(name, str):
            raise Error(f"a parameter's name must be a string, not {name!r}")
        if isinstance(given, Mapping):
            return dict(given) | (self._choices(name, given) if "choices" in given else {})
        if isinstance(given, range) and given.step == 1:
            return {"min": given.start, "max": given.stop - 1, "integer": True}
        if isinstance(given, list | range):
            return self._choices(name, {"choices": given})
        if not isinstance(given, tuple):
            return self._choices(name, {"choices": [given]})
        if len(given) != 2 or any(isinstance(x, bool) or not isinstance(x, Real) for x in given):
            raise Error(f"{name}: a tuple is (min, max); write choices as a list, not {given!r}")
        is_whole = all(isinstance(end, Integral) for end in given)
        return {"min": given[0], "max": given[1], "integer": is_whole}

    def _choices(self, name: str, given: Mapping[str, Any]) -> dict[str, Any]:
        choices = given["choices"]
        if not isinstance(choices, Iterable) or isinstance(choices, str):
            raise Error(f"{name}: `choices` must be a list, not {choices!r}")
        if isinstance(choices, range) and choices[LONGEST_RANGE:]:
            raise Error(f"{name}: {choices!r} has too many choices; give (min, max) instead")
        # A set of anything but numbers has another order in each process.
        if isinstance(choices, set | frozenset) and not all(isinstance(x, Real) for x in choices):
            choices = sorted(choices, key=lambda choice: str(_label(choice)))
        choices = list(choices)
        labels = [_label(choice) for choice in choices]
        # Python takes 1 and True for one key, and two lambdas have one name.
        if len(set(labels)) < len(labels):
            labels = [f"{index}: {label}" for index, label in enumerate(labels)]
        self._objects[name] = dict(zip(labels, choices, strict=True))
        key = "value" if "value" in given else "start"
        chosen = given.get(key, choices[0] if choices else None)
        return {"choices": labels, key: _label_among(self._objects[name], chosen)}


def _label_among(choices: Mapping[object, object], wanted: Any) -> object:
    """The label of the `wanted` one of these `choices`, or else one that the tuner will refuse."""
    # The very object comes first, since 1 equals True, and NaN or an array equals nothing.
    same = (label for label, choice in choices.items() if choice is wanted)
    equal = (label for label, choice in choices.items() if _are_equal(choice, wanted))
    return next(same, next(equal, _label(wanted)))


def plain(value: Any, place: str) -> Any:
    """`value` as JSON can hold it, with NumPy's numbers and arrays as Python's own and paths as strings."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item, f"{place}.{key}") for key, item in value.items()}
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        return [plain(item, place) for item in value]
    if not isinstance(value, Real):
        raise Error(f"{place}: expected a number, a string or a list, not {value!r}")
    if not _fits(value):
        raise Error(f"{place}: a number must be finite, and a whole one below 2**63, not {value!r}")
    return int(value) if isinstance(value, Integral) else float(value)


def _fits(number: Real) -> bool:
    if isinstance(number, Integral):
        return abs(int(number)) <= LARGEST_INTEGER
    return math.isfinite(number)


def _are_equal(first: Any, second: Any) -> bool:
    """Arrays compare item by item, which is no answer."""
    answer = first == second
    return getattr(answer, "ndim", 0) == 0 and bool(answer)


def _label(choice: Any) -> object:
    """What the run's files call a choice. A resume needs it to be the same in every process."""
    if isinstance(choice, str) or isinstance(choice, Real) and _fits(choice):
        return plain(choice, "a choice")
    if isinstance(choice, set | frozenset) and choice:
        items = "{" + ", ".join(sorted(map(repr, choice))) + "}"
        text = items if isinstance(choice, set) else f"frozenset({items})"
    else:
        text = getattr(choice, "__name__", None) or repr(choice)
    return re.sub(r" at 0x[0-9A-Fa-f]+", "", str(text))
