"""What comes in the box: counters, tables and maps read from TOML, each value with its mark."""

import copyreg
import re
import tomllib
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from hexnb.engine.errors import SORTS, HexnbError, native, one_of, unknown

MARKS = ("printed", "derived", "reported", "reconstructed", "original")
OVERRIDDEN = "overridden"
COUNTERS = ("counters",)
NEW_KIND = 'A new kind starts with like = "an old kind".'
MOST_ENTRIES = 100
KeyPath = tuple[str, ...]


def _read_only(table: Mapping[str, Any]) -> MappingProxyType[str, Any]:
    return MappingProxyType(table)


# Counters, and so games, hold such tables, which Python would neither pickle nor deep-copy.
copyreg.pickle(MappingProxyType, lambda table: (_read_only, (dict(table),)))


def read_data(package: str, name: str) -> dict[str, Any]:
    """Read one TOML file from a game's `data` folder."""
    return tomllib.loads((files(package) / "data" / name).read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Components:
    """A game's values as nested tables, and where each value comes from.

    In the TOML, `mark` covers a table and all below it, and `marks` names single keys.
    A table with `open = true` takes new keys in overrides. One with a `blank` entry takes new
    entries that start as that one, and the counters take new kinds that are `like` an old one.
    """

    values: Mapping[str, Any]
    marks: Mapping[KeyPath, str]
    open_tables: frozenset[KeyPath]
    blanks: Mapping[KeyPath, Mapping[str, Any]] = field(default_factory=dict)

    @classmethod
    def read(cls, package: str) -> "Components":
        """Read a game's counters, map and tables."""
        marks: dict[KeyPath, str] = {}
        open_tables: set[KeyPath] = set()
        blanks: dict[KeyPath, Mapping[str, Any]] = {}

        def strip(table: dict[str, Any], path: KeyPath) -> dict[str, Any]:
            if "mark" in table:
                marks[path] = one_of("mark", table.pop("mark"), MARKS)
            for key, mark in table.pop("marks", {}).items():
                marks[(*path, key)] = one_of("mark", mark, MARKS)
            if table.pop("open", False):
                open_tables.add(path)
            if "blank" in table:
                blanks[path] = table.pop("blank")
            return {k: strip(v, (*path, k)) if isinstance(v, dict) else v for k, v in table.items()}

        parts = ("counters", "map", "tables")
        values = {part: strip(read_data(package, f"{part}.toml"), (part,)) for part in parts}
        return cls(values, marks, frozenset(open_tables), blanks)

    def mark(self, *path: str) -> str:
        """Say where a value comes from."""
        return next(self.marks[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.marks)

    def marks_under(self, *path: str) -> dict[KeyPath, str]:
        """Give the mark of every value in a table, by its path within that table."""
        table = self.values
        for key in path:
            table = table[key]
        return {leaf: self.mark(*path, *leaf) for leaf in _leaves(table, ())}

    def overridden(self, overrides: Mapping[str, Any], mark: str = OVERRIDDEN) -> "Components":
        """Lay other values over these, which stay as they are."""
        marks = dict(self.marks)

        def merge(table: Mapping[str, Any], changes: object, path: KeyPath) -> dict[str, Any]:
            if not isinstance(changes, Mapping):
                where = ".".join(path) or "overrides"
                raise HexnbError(f"{where} must be a table of values, not {changes!r}.")
            merged = dict(table)
            for raw_key, new in changes.items():
                key = str(raw_key)
                old = table.get(key, "")
                if key not in table and path not in self.open_tables:
                    old, marks[(*path, key)] = self._new_entry(merged, path, key, new), mark
                    new = {k: v for k, v in new.items() if (path, k) != (COUNTERS, "like")}
                if isinstance(old, dict):
                    merged[key] = merge(old, new, (*path, key))
                else:
                    merged[key] = _like(old, new, ".".join((*path, key)))
                    marks[(*path, key)] = mark
            return merged

        return replace(self, values=merge(self.values, overrides, ()), marks=marks)

    def _new_entry(
        self, table: Mapping[str, Any], path: KeyPath, key: str, given: object
    ) -> dict[str, Any]:
        """Give the values that a new kind of counter, or a new terrain, starts from."""
        is_kind = path == COUNTERS and isinstance(given, Mapping) and "like" in given
        if not is_kind and not (path in self.blanks and isinstance(given, Mapping)):
            error = unknown(f"entry in {'.'.join(path) or 'overrides'} called", key, table)
            raise HexnbError(f"{error} {NEW_KIND}") if path == COUNTERS else error
        if not re.fullmatch("[a-z][a-z0-9-]{0,29}", key):
            raise HexnbError(f"A new name is up to 30 letters, digits and hyphens, not {key!r}.")
        if len(table) >= MOST_ENTRIES:
            raise HexnbError(f"{'.'.join(path)} has more entries than the limit of {MOST_ENTRIES}.")
        name = key.replace("-", " ").title()
        if not is_kind:
            return {**self.blanks[path], "name": name}
        assert isinstance(given, Mapping)
        model = one_of("kind of counter", given["like"], table)
        # It adds nothing to the box unless it is given a count.
        unboxed = {"count": 0} if "count" in table[model] else {}
        return {"like": model, **table[model], **unboxed, "name": name}

    def overrides(self) -> dict[str, Any]:
        """Gather the values that are marked as overridden."""
        found: dict[str, Any] = {}
        for (*tables, key), mark in self.marks_under().items():
            if mark == OVERRIDDEN:
                source, target = self.values, found
                for name in tables:
                    source, target = source[name], target.setdefault(name, {})
                target[key] = deepcopy(source[key])
        return found


def _leaves(table: Mapping[str, Any], path: KeyPath) -> Iterator[KeyPath]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key)


def _like(old: object, new: object, where: str) -> object:
    """Check that an override is the same sort of value as the one it replaces."""
    if isinstance(old, list) and isinstance(new, list | tuple):
        return [_like(old[0] if old else "", item, f"each item of {where}") for item in new]
    new = native(new)
    if type(old) is type(new) or (type(old) is float and type(new) is int):
        return new
    raise HexnbError(f"{where} must be {SORTS[type(old)]}, not {new!r}.")
