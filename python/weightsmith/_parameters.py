"""Parameters as Python writes them, as a config's `[parameters]`."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from ._command import Error


class Parameters:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self._objects: dict[str, dict[object, object]] = {}
        self.table = {name: self._entry(name, own) for name, own in given.items()}

    def restored(self, weights: Mapping[str, Any]) -> dict[str, Any]:
        """The tuner's `weights`, with each choice as the very object that was given."""
        return {
            name: self._objects[name][value] if name in self._objects else value
            for name, value in weights.items()
        }

    def _entry(self, name: str, given: Any) -> dict[str, Any]:
        if isinstance(given, Mapping):
            entry = {key: plain(value) for key, value in given.items()}
            return entry | (self._choices(name, given) if "choices" in given else {})
        if isinstance(given, range) and given.step == 1:
            return {"min": given.start, "max": given.stop - 1, "integer": True}
        if isinstance(given, list | range):
            return self._choices(name, {"choices": given})
        if not isinstance(given, tuple):
            return self._choices(name, {"choices": [given]})
        if len(given) != 2 or any(isinstance(x, bool) or not isinstance(x, Real) for x in given):
            raise Error(f"{name}: a tuple is (min, max); write choices as a list, not {given!r}")
        is_whole = all(isinstance(end, Integral) for end in given)
        return {"min": plain(given[0]), "max": plain(given[1]), "integer": is_whole}

    def _choices(self, name: str, given: Mapping[str, Any]) -> dict[str, Any]:
        choices = list(given["choices"])
        labels = [_label(choice) for choice in choices]
        # Python takes 1 and True for one key, and two lambdas have one name.
        if len(set(labels)) < len(labels):
            labels = [f"{index}: {label}" for index, label in enumerate(labels)]
        self._objects[name] = dict(zip(labels, choices, strict=True))
        start = given.get("start", choices[0] if choices else None)
        return {
            "choices": labels,
            "start": labels[choices.index(start)] if start in choices else start,
        }


def plain(value: Any) -> Any:
    """NumPy's numbers as Python's own, which JSON can hold."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return value
    return int(value) if isinstance(value, Integral) else float(value)


def _label(choice: Any) -> object:
    """What the run's files call a choice."""
    if isinstance(choice, str | Real):
        return plain(choice)
    return getattr(choice, "__name__", None) or repr(choice)
