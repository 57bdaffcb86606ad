"""Overrides as people type them, in a file or in a cell."""

import re
from collections.abc import Mapping
from typing import Any

from hexnb.engine.components import KeyPath
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.engine.rules import Rules
from hexnb.files import spelling
from hexnb.files.checking import check_count, located
from hexnb.files.spelling import folded, word

LARGEST_NUMBER, MOST_ITEMS, MOST_CHARACTERS = 999, 100, 2000
_FREE_TEXT = ("name", "title", "about")


def kinds_of(rules: Rules[Any]) -> dict[str, str]:
    """Give the printed name of each kind of counter."""
    return {kind: values["name"] for kind, values in rules.components.values["counters"].items()}


def read_overrides(rules: Rules[Any], typed: object) -> dict[str, Any]:
    """Respell overrides as the components spell them."""
    if not isinstance(typed, Mapping):
        raise HexnbError(f"overrides must be a table of values, not {typed!r}.")
    with located("overrides"):
        return _table(rules, rules.components.values, typed, ())


def read_terrain(typed: object) -> dict[str, Any]:
    """Respell a table of hexes and their terrain."""
    return {h: folded(kind) for h, kind in spelling.hex_table(typed).items()}


def _table(
    rules: Rules[Any], values: Mapping[str, Any], typed: object, path: KeyPath
) -> dict[str, Any]:
    if path in rules.components.open_tables:
        return read_terrain(typed) if path[-1] == "terrain" else spelling.hex_table(typed)
    changes = spelling.table(
        "entry", typed, values, kinds_of(rules) if path == ("counters",) else None
    )
    free_text = {*_FREE_TEXT, *rules.free_text}
    for key, value in changes.items():
        with located(key):
            if isinstance(values[key], dict):
                changes[key] = _table(rules, values[key], value, (*path, key))
            elif free_text.isdisjoint((*path, key)):
                shipped = spelling.words_in(rules.components.values[path[0]], free_text)
                words = {folded(name): name for name in shipped}
                changes[key] = _spelled_like(values[key], value, words)
    return changes


def _spelled_like(old: object, typed: object, words: Mapping[str, str]) -> object:
    """Respell an override as a hex or a name, if that is what it replaces."""
    if isinstance(old, list) and isinstance(typed, list | tuple) and old:
        return [_spelled_like(old[0], item, words) for item in typed]
    if isinstance(old, str) and re.fullmatch("[0-9]{4}", old):
        return spelling.hex_label(typed)
    if isinstance(old, str) and isinstance(typed, str):
        return words.get(folded(typed), word(typed))
    return typed


def check_bulk(value: object) -> None:
    """Refuse more than a scenario file may hold."""
    if isinstance(value, dict):
        for key, item in value.items():
            with located(key):
                check_bulk(item)
    elif isinstance(value, list):
        check_count("items", len(value), MOST_ITEMS)
        for item in value:
            check_bulk(item)
    elif isinstance(value, str):
        check_count("characters", len(value), MOST_CHARACTERS)
    elif type(value) is int:
        whole_number("It", value, -LARGEST_NUMBER, LARGEST_NUMBER)
