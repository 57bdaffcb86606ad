"""What comes in the box: counters, tables and maps read from TOML, each value with its mark."""

import copyreg
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from hexnb.engine.errors import SORTS, HexnbError, native, one_of, unknown

MARKS = ("printed", "derived", "reported", "reconstructed", "original")
OVERRIDDEN = "overridden"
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
    A table with `open = true` takes new keys in overrides.
    """

    values: Mapping[str, Any]
    marks: Mapping[KeyPath, str]
    open_tables: frozenset[KeyPath]

    @classmethod
    def read(cls, package: str) -> "Components":
        """Read a game's counters, map and tables."""
        marks: dict[KeyPath, str] = {}
        open_tables: set[KeyPath] = set()

        def strip(table: dict[str, Any], path: KeyPath) -> dict[str, Any]:
            if "mark" in table:
                marks[path] = one_of("mark", table.pop("mark"), MARKS)
            for key, mark in table.pop("marks", {}).items():
                marks[(*path, key)] = one_of("mark", mark, MARKS)
            if table.pop("open", False):
                open_tables.add(path)
            return {k: strip(v, (*path, k)) if isinstance(v, dict) else v for k, v in table.items()}

        parts = ("counters", "map", "tables")
        values = {part: strip(read_data(package, f"{part}.toml"), (part,)) for part in parts}
        return cls(values, marks, frozenset(open_tables))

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
                if key not in table and path not in self.open_tables:
                    raise unknown(f"entry in {'.'.join(path) or 'overrides'} called", key, table)
                old = table.get(key, "")
                if isinstance(old, dict):
                    merged[key] = merge(old, new, (*path, key))
                else:
                    merged[key] = _like(old, new, ".".join((*path, key)))
                    marks[(*path, key)] = mark
            return merged

        return Components(merge(self.values, overrides, ()), marks, self.open_tables)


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
