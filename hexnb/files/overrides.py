"""Overrides as people type them, in a file or in a cell."""

import re
from collections.abc import Mapping
from typing import Any

from hexnb.engine import spelling
from hexnb.engine.components import COUNTERS, NEW_KIND, KeyPath
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.engine.rules import Rules
from hexnb.engine.spelling import folded, word
from hexnb.files.checking import check_count, located

LARGEST_NUMBER, MOST_ITEMS, MOST_CHARACTERS = 999, 100, 2000
_FREE_TEXT = ("name", "title", "about")


def kinds_of(rules: Rules[Any]) -> dict[str, str]:
    """Give the printed name of each kind of counter."""
    return {kind: values["name"] for kind, values in rules.components.values["counters"].items()}


def read_overrides(
    rules: Rules[Any], typed: object, values: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Respell overrides as the components spell them, or as a game's own `values` do."""
    if not isinstance(typed, Mapping):
        raise HexnbError(f"overrides must be a table of values, not {typed!r}.")
    if rules.spells_overrides:
        return dict(typed)
    with located("overrides"):
        return _table(rules, values or rules.components.values, typed, ())


def read_terrain(typed: object) -> dict[str, Any]:
    """Respell a table of hexes and their terrain."""
    return {h: folded(kind) for h, kind in spelling.hex_table(typed).items()}


def _table(
    rules: Rules[Any], values: Mapping[str, Any], typed: object, path: KeyPath
) -> dict[str, Any]:
    if path in rules.components.open_tables:
        return read_terrain(typed) if path[-1] == "terrain" else spelling.hex_table(typed)
    starts = _new_entries(rules, values, typed, path)
    titles = kinds_of(rules) if path == COUNTERS else None
    values = {**values, **starts}
    try:
        changes = spelling.table("entry", typed, values, titles)
    except HexnbError as error:
        raise HexnbError(f"{error} {NEW_KIND}" if path == COUNTERS else str(error)) from None
    free_text = {*_FREE_TEXT, *rules.free_text}
    for key, value in changes.items():
        with located(key):
            if isinstance(values[key], dict):
                changes[key] = _table(rules, values[key], value, (*path, key))
            elif key == "rows" and isinstance(values[key], list) and isinstance(value, str):
                changes[key] = [row.strip() for row in value.splitlines() if row.strip()]
            elif path[:1] == COUNTERS and key == "like":
                changes[key] = values[key]
            elif free_text.isdisjoint((*path, key)):
                shipped = spelling.words_in(rules.components.values[path[0]], free_text)
                words = {folded(name): name for name in shipped}
                changes[key] = _spelled_like(values[key], value, words)
    return changes


def _new_entries(
    rules: Rules[Any], values: Mapping[str, Any], typed: object, path: KeyPath
) -> dict[str, Any]:
    """Give each new kind or terrain that is typed the values whose spelling it follows."""
    starts: dict[str, Any] = {}
    known = set(map(folded, values))
    for key, entry in typed.items() if isinstance(typed, Mapping) else ():
        if folded(key) in known or not isinstance(entry, Mapping):
            continue
        if path in rules.components.blanks:
            starts[word(str(key))] = {**rules.components.blanks[path], "name": ""}
        elif path == COUNTERS and (like := [v for k, v in entry.items() if folded(k) == "like"]):
            with located(f"{key}: like"):
                kinds = {**values, **starts}
                model = spelling.spelled("kind of counter", like[0], kinds, kinds_of(rules))
            starts[word(str(key))] = {**kinds[model], "like": model}
    return starts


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
