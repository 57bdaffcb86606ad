"""The counters, map and tables of Hack & Sack New Jersey, checked and laid out for play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from operator import eq
from sys import intern
from types import MappingProxyType
from typing import Any

from hexnb.engine import state as engine
from hexnb.engine.components import OVERRIDDEN, Components
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.hexes import Grid, HexMap, label
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.games.hack_and_sack.rules.terrain import (
    Network,
    by_land,
    ground_of,
    neighbors_of,
    networks_of,
)
from hexnb.games.hack_and_sack.rules.units import FRIGATE, LAND, SIDES, TYPES, WATER, Counter
from hexnb.kit.terrains import Terrain, read_terrains

PACKAGE = "hexnb.games.hack_and_sack"
COLUMNS = ("Worse", "-3", "-2", "-1", "1", "2", "3", "4", "5", "Better")
RESULTS = {
    "Ax": "attacker destroyed",
    "A-2": "attacker retreats two hexes",
    "A-1": "attacker retreats one hex",
    "Ac": "attacker Confused",
    "nr": "no result",
    "Dc": "defender Confused",
    "D-1": "defender retreats one hex",
    "D-2": "defender retreats two hexes",
    "Dx": "defender destroyed",
}
_SYMBOLS = {".": "land", "=": "road", "C": "city", "~": "water", "x": "out-of-state"}
# A sheet of New Jersey's size is still New Jersey if this share of its hexes is as shipped.
_LIKENESS = 0.9
GRID = Grid(pointy=True)
_Terrain = tuple[tuple[str, str], ...]
# Each new terrain's name, the shipped one that it is like, and its cost.
_Novelties = tuple[tuple[str, str, int], ...]
_Pads = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True, eq=False)
class Setup(engine.Setup):
    """The components, with terrain worked into the steps that each type of unit may take."""

    counters: Mapping[str, Counter]
    # Each kind of counter's `like`. Special rules go by this, and never by the kind.
    roles: Mapping[str, str]
    # The terrains that overrides have added, and the shift in each hex that has one.
    terrains: Mapping[str, Terrain]
    shifts: Mapping[str, int]
    # The map with each new terrain as the one that it is like.
    plain_map: HexMap
    # Whether the map is the shipped one, give or take a few hexes.
    is_new_jersey: bool
    cities: Mapping[str, str]
    # What each pad is called.
    pads: Mapping[str, str]
    ground: Mapping[str, frozenset[str]]
    networks: Mapping[str, Network]
    # VI.1: the same while there is a Toll Increase.
    toll_networks: Mapping[str, Network]
    neighbors: Mapping[str, tuple[str, ...]]
    # Each hex or pad, with the hexes and pads one step from it.
    vicinity: Mapping[str, tuple[str, ...]]


@cache
def shipped() -> Components:
    """Give the components with nothing overridden."""
    return Components.read(PACKAGE)


def lay_out(scenario: Scenario, options: Mapping[str, OptionValue], parts: Components) -> Setup:
    """Lay out the components, refusing values that the rules cannot work with."""
    sheet = parts.values["map"]
    table = parts.values["tables"]["terrains"]
    terrains = read_terrains(table, (*_SYMBOLS.values(), "pad"))
    for name, values in table.items():
        if (like := values["like"]) not in (LAND, WATER):
            raise HexnbError(f"tables.terrains.{name}.like must be land or water, not {like!r}.")
    novelties = tuple((name, table[name]["like"], t.cost) for name, t in terrains.items())
    survey = _survey(*_read_map(parts), novelties)
    counters = {intern(kind): _counter(parts, kind) for kind in parts.values["counters"]}
    is_new_jersey = _resembles_new_jersey(sheet["rows"])
    names = map_labels(parts, "cities", is_new_jersey)
    cities = {h: names.get(h, f"City {h}") for h in survey["map"].hexes_of("city")}
    _check_tables(parts.values["tables"])
    return Setup(
        scenario=scenario,
        options=options,
        components=parts,
        counters=counters,
        roles={kind: counter.like for kind, counter in counters.items()},
        terrains=terrains,
        shifts={
            h: t.shift
            for name, t in terrains.items()
            if t.shift
            for h in survey["map"].hexes_of(name)
        },
        sides=SIDES,
        is_new_jersey=is_new_jersey,
        cities=cities,
        pads={pad: f"Pad {pad[-1].upper()}" for pad in sheet["pads"]},
        **survey,
    )


def _resembles_new_jersey(rows: list[str]) -> bool:
    own, ours = ([row.split() for row in each] for each in (rows, shipped().values["map"]["rows"]))
    if list(map(len, own)) != list(map(len, ours)):
        return False
    alike = sum(map(eq, chain(*own), chain(*ours)))
    return alike >= _LIKENESS * sum(map(len, own))


def map_labels(parts: Components, table: str, is_new_jersey: bool) -> dict[str, str]:
    """Give the cities' names or the routes. Another map has only those that were given for it."""
    return {
        key: value
        for key, value in parts.values["map"][table].items()
        if is_new_jersey or parts.mark("map", table, key) == OVERRIDDEN
    }


def terrain_of(parts: Components) -> dict[str, str]:
    """Read the terrain of each hex."""
    sheet, known = parts.values["map"], (*_SYMBOLS.values(), *parts.values["tables"]["terrains"])
    terrain = {
        intern(label(column, row)): _SYMBOLS[one_of("map symbol", symbol, _SYMBOLS)]
        for row, line in enumerate(sheet["rows"])
        for column, symbol in enumerate(line.split())
    }
    for h, name in sheet["terrain"].items():
        terrain[one_of("hex", h, terrain)] = one_of("terrain", name, known)
    return terrain


def _read_map(parts: Components) -> tuple[_Terrain, _Pads]:
    sheet, terrain = parts.values["map"], terrain_of(parts)
    for pad, gates in sheet["pads"].items():
        if not gates or not set(gates) <= set(terrain):
            raise HexnbError(f"map.pads.{pad} must list hexes of the map, not {gates}.")
    return tuple(terrain.items()), tuple((pad, tuple(g)) for pad, g in sheet["pads"].items())


@lru_cache(maxsize=8)
def _survey(terrain: _Terrain, pads: _Pads, novelties: _Novelties) -> Mapping[str, Any]:
    """Work out the fields of `Setup` that follow from the map. Games on the same map share them."""
    boxes = {pad: ("pad", gates) for pad, gates in pads}
    hexmap = HexMap(GRID, dict(terrain), boxes=boxes)
    costs = {h: cost for name, _, cost in novelties for h in hexmap.hexes_of(name)}
    usual = {h: like for name, like, _ in novelties for h in hexmap.hexes_of(name)}
    plain = HexMap(GRID, {**dict(terrain), **usual}, boxes=boxes) if usual else hexmap
    networks = networks_of(plain, tuple(boxes), costs)
    flights = networks[FRIGATE].links
    return {
        "map": hexmap,
        "plain_map": plain,
        "ground": ground_of(plain),
        "networks": networks,
        "toll_networks": {**networks, LAND: by_land(plain, costs, road_cost=1)},
        "neighbors": {h: neighbors_of(hexmap, h) for h in flights},
        "vicinity": {h: (h, *near) for h, near in flights.items()},
    }


def _counter(parts: Components, kind: str) -> Counter:
    values = parts.values["counters"][kind]
    one_of("side", values["side"], SIDES)
    one_of("type of unit", values["type"], TYPES)
    # HS-6: odds divide by Defend.
    least = {"attack": 0, "defend": 1, "move": 0, "range": 1, "capacity": 0, "count": 0}
    for key, floor in least.items():
        whole_number(f"counters.{kind}.{key}", values[key], floor, 999)
    marks = {key: parts.mark("counters", kind, key) for key in values}
    like = intern(values.get("like", kind))
    return Counter(**{**values, "like": like}, marks=MappingProxyType(marks))


def _check_tables(tables: Mapping[str, Any]) -> None:
    for column in tables["combat"].values():
        for result in column.values():
            one_of("combat result", result, RESULTS)
    for direction in tables["confused-movement"].values():
        one_of("direction", direction, GRID.compass)
    for condition in tables["state"].values():
        one_of("condition", condition, tables["conditions"])
    GRID.axial(tables["conditions"]["devil"]["hex"])
    for name in ("jams", "empty-roads"):
        whole_number(f"The traffic roll in {name}", tables["conditions"][name]["traffic"], 1, 6)
    for name, value in tables["limits"].items():
        whole_number(
            f"tables.limits.{name}", value, 1, 6 if name in ("traffic", "recovery") else 99
        )
