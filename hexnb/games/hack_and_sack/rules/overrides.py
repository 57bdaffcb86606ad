"""The overrides that a new game refuses, since it could not obey them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from hexnb.engine.components import OVERRIDDEN, Components
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.engine.hexes import axial_distance, column_row, label
from hexnb.games.hack_and_sack.rules.components import GRID, shipped, terrain_of
from hexnb.games.hack_and_sack.rules.terrain import ROADS
from hexnb.games.hack_and_sack.rules.units import COW, SPACE, SPECIALISTS

MOST_HEXES = 10_000
MOST_GATES = 100
MOST_POINTS = 999


def check(parts: Components) -> None:
    """Refuse a value that would be ignored, or would keep a game from starting promptly."""
    changed = [path for path, mark in parts.marks.items() if mark == OVERRIDDEN]
    for kind, values in parts.values["counters"].items():
        _check_counter(kind, values)
    conditions, sheet = parts.values["tables"]["conditions"], parts.values["map"]
    whole_number("tables.conditions.devil.radius", conditions["devil"]["radius"], 0)
    points = conditions["casino"]["points"]
    whole_number("tables.conditions.casino.points", points, -MOST_POINTS, MOST_POINTS)
    if not changed:
        return
    size = sum(len(row.split()) for row in sheet["rows"])
    if not 0 < size <= MOST_HEXES:
        raise HexnbError(f"map.rows must hold from 1 to {MOST_HEXES:,} hexes, not {size:,}.")
    terrain = terrain_of(parts)
    for pad, gates in sheet["pads"].items():
        whole_number(f"The number of hexes in map.pads.{pad}", len(gates), 1, MOST_GATES)
    # A shipped name, route or lair that another map has no place for is simply left out.
    for path in changed:
        match path:
            case ("map", "cities", h) if terrain.get(h) != "city":
                raise HexnbError(
                    f"map.cities.{h} names a hex that is no city. Make it one in map.terrain."
                )
            case ("map", "routes", name):
                _check_route(name, sheet["routes"][name].split(), terrain)
            case ("tables", "conditions", "devil", "hex"):
                lair = conditions["devil"]["hex"]
                if label(*column_row(lair)) not in terrain:
                    raise HexnbError(f"{'.'.join(path)} must be a hex of the map, not {lair!r}.")


def _check_counter(kind: str, values: Mapping[str, Any]) -> None:
    role = values.get("like", kind)
    usual = shipped().values["counters"][role]
    fixed = ("side", "type", "range") if role == COW else ("side", "type")
    for key in fixed if role in SPECIALISTS else ():
        if values[key] != usual[key]:
            raise HexnbError(
                f"counters.{kind}.{key} must stay {usual[key]!r}, not {values[key]!r}: "
                "this counter's own rules depend on it."
            )
    if values["capacity"] and values["type"] != SPACE:
        raise HexnbError(
            f"counters.{kind}.capacity must be 0, not {values['capacity']}: only spaceships carry "
            f"units, and its type is {values['type']!r}."
        )


def _check_route(name: str, hexes: list[str], terrain: Mapping[str, str]) -> None:
    rule = f"map.routes.{name} must list road or city hexes, each next to the last"
    for h in hexes:
        if terrain.get(h) not in ROADS:
            raise HexnbError(f"{rule}, and {h!r} is neither.")
    for a, b in pairwise(hexes):
        if axial_distance(GRID.axial(a), GRID.axial(b)) != 1:
            raise HexnbError(f"{rule}, and {b} is not next to {a}.")
