"""Checks that the library keeps all that a release offered, by rustdoc's JSON of each.

Usage: api.py RELEASED.json CURRENT.json. It lists every promise that is gone, and fails if any is.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Item = dict[str, Any]

# The compiler's own markers, which no program can name.
UNSTABLE_TRAITS = {"Freeze", "UnsafeUnpin", "StructuralPartialEq"}


class Crate:
    def __init__(self, file: str) -> None:
        self.doc: Item = json.loads(Path(file).read_text(encoding="utf-8"))

    def items(self, ids: list[int | None]) -> list[Item]:
        index = self.doc["index"]
        return [index[str(own)] for own in ids if str(own) in index]

    def plain(self, value: Any) -> Any:
        """`value` without what a caller cannot see: ids, import paths and arguments' names."""
        if isinstance(value, list):
            return [self.plain(each) for each in value]
        if not isinstance(value, dict):
            return value
        if "path" in value and "id" in value:
            return [value["path"].split("::")[-1], self.plain(value["args"])]
        if "is_c_variadic" in value:
            return self.plain([[own for _, own in value["inputs"]], value["output"]])
        return {key: self.plain(each) for key, each in value.items() if each}

    def members(self, kind: str, inner: Item) -> list[Item]:
        """The fields, variants or trait items."""
        shape = inner["kind"] if kind in ("struct", "variant") else inner
        if not isinstance(shape, dict):
            return []
        fields = shape.get("plain") or shape.get("struct") or {}
        lists = [fields.get("fields"), *map(shape.get, ("tuple", "variants", "items"))]
        return self.items(next(filter(None, lists), []))

    def promises(self, path: str, item: Item) -> Iterator[str]:
        """A line for each thing that a program may rely on, from `item` down."""
        ((kind, inner),) = item["inner"].items()
        if kind == "use":
            for target in self.items([inner["id"]]):
                yield from self.promises(path, target)
        elif kind == "module":
            for child in self.items(inner["items"]):
                name = child["name"] or child["inner"]["use"]["name"]
                yield from self.promises(f"{path}::{name}", child)
        elif kind in ("struct", "enum", "variant", "trait"):
            yield f"{kind} {path} {self.plain(inner.get('generics'))} {self.plain(inner.get('bounds'))}"
            yield from self.of_members(path, item, self.members(kind, inner))
            for block in self.items(inner.get("impls", [])):
                yield from self.of_impl(path, block["inner"]["impl"])
        else:
            # A constant's value is no part of the promise.
            shown = inner["type"] if "const" in kind else inner
            yield f"{kind} {path} {self.plain(shown)}"

    def of_members(self, path: str, item: Item, members: list[Item]) -> Iterator[str]:
        for member in members:
            yield from self.promises(f"{path}::{member['name']}", member)
        # Whoever matches on it, builds it or implements it relies on there being no more.
        is_open = "non_exhaustive" in item["attrs"] or 'stripped_fields": true' in json.dumps(item)
        if not is_open:
            needed = [m for m in members if not m["inner"].get("function", {}).get("has_body")]
            yield f"all members of {path} are {sorted(member['name'] for member in needed)}"

    def of_impl(self, path: str, block: Item) -> Iterator[str]:
        if block["trait"] is None:
            for member in self.items(block["items"]):
                yield from self.promises(f"{path}::{member['name']}", member)
        elif not (block["blanket_impl"] or block["is_negative"]):
            trait = self.plain(block["trait"])
            if trait[0] not in UNSTABLE_TRAITS:
                yield f"impl {trait} for {path} {self.plain(block['generics'])}"

    def surface(self) -> set[str]:
        (root,) = self.items([self.doc["root"]])
        return set(self.promises(root["name"], root))


def main(released: str, current: str) -> None:
    promised = Crate(released).surface()
    broken = sorted(promised - Crate(current).surface())
    print(*(f"broken: {line}" for line in broken), sep="\n")
    print(f"{len(promised) - len(broken)} of the release's {len(promised)} promises are kept")
    sys.exit(1 if broken or not promised else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
