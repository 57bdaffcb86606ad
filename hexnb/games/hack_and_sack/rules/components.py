"""The counters, map and tables of Hack & Sack New Jersey, checked and laid out for play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from hexnb.engine import state as engine
from hexnb.engine.components import Components
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.hexes import Grid, HexMap, label
from hexnb.engine.scenario import OptionValue, Scenario

PACKAGE = "hexnb.games.hack_and_sack"
KRYLON, JERSEY = SIDES = ("krylon", "jersey")
SIDE_TITLES = {KRYLON: "the Krylons", JERSEY: "New Jersey"}
LAND, WATER, SPACE = TYPES = ("land", "water", "space")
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
ROADS = ("road", "city")
DRY = ("land", *ROADS)
_SYMBOLS = {".": "land", "=": "road", "C": "city", "~": "water", "x": "out-of-state"}
GRID = Grid(pointy=True)
_Terrain = tuple[tuple[str, str], ...]
_Pads = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True, slots=True)
class Counter:
    """What is printed on a kind of counter (III.B), and how many there are."""

    name: str
    side: str
    type: str
    attack: int
    defend: int
    move: int
    range: int
    capacity: int
    count: int
    about: str
    marks: Mapping[str, str]


class Link(NamedTuple):
    """A step that terrain allows: along a road, into traffic, or neither."""

    to: str
    along_road: bool
    traffic: bool


@dataclass(frozen=True, eq=False)
class Setup(engine.Setup):
    """The components, with terrain worked into the steps that each type of unit may take."""

    counters: Mapping[str, Counter]
    cities: Mapping[str, str]
    pads: tuple[str, ...]
    ground: Mapping[str, frozenset[str]]
    links: Mapping[str, Mapping[str, tuple[Link, ...]]]
    # VII: a spaceship's steps, and those between each pad and its gates.
    frigate_links: Mapping[str, tuple[Link, ...]]
    # The hexes and pads one step from each, in the order of their labels; then with itself too.
    next_to: Mapping[str, tuple[str, ...]]
    vicinity: Mapping[str, frozenset[str]]


def lay_out(scenario: Scenario, options: Mapping[str, OptionValue], parts: Components) -> Setup:
    """Lay out the components, refusing values that the rules cannot work with."""
    sheet = parts.values["map"]
    survey = _survey(*_read_map(sheet))
    cities = {h: sheet["cities"].get(h, f"City {h}") for h in survey["map"].hexes_of("city")}
    _check_tables(parts.values["tables"])
    return Setup(
        scenario=scenario,
        options=options,
        components=parts,
        counters={kind: _counter(parts, kind) for kind in parts.values["counters"]},
        sides=SIDES,
        cities=cities,
        pads=tuple(sheet["pads"]),
        **survey,
    )


def _read_map(sheet: Mapping[str, Any]) -> tuple[_Terrain, _Pads]:
    terrain = {
        label(column, row): _SYMBOLS[one_of("map symbol", symbol, _SYMBOLS)]
        for row, line in enumerate(sheet["rows"])
        for column, symbol in enumerate(line.split())
    }
    for h, name in sheet["terrain"].items():
        terrain[one_of("hex", h, terrain)] = one_of("terrain", name, _SYMBOLS.values())
    for pad, gates in sheet["pads"].items():
        if not gates or not set(gates) <= set(terrain):
            raise HexnbError(f"map.pads.{pad} must list hexes of the map, not {gates}.")
    return tuple(terrain.items()), tuple((pad, tuple(g)) for pad, g in sheet["pads"].items())


@lru_cache(maxsize=8)
def _survey(terrain: _Terrain, pads: _Pads) -> Mapping[str, Any]:
    """Work out the fields of `Setup` that follow from the map. Games on the same map share them."""
    hexmap = HexMap(GRID, dict(terrain), boxes={pad: ("pad", gates) for pad, gates in pads})
    water = set(hexmap.hexes_of("water"))
    ports = {h for h in hexmap.hexes_of("city") if water & set(hexmap.neighbors(h))}
    ground = {
        LAND: frozenset(h for h in hexmap.hexes if hexmap.terrain(h) in DRY),
        WATER: frozenset(water | ports),
        SPACE: frozenset(hexmap.hexes),
    }
    links = {t: {h: _links(hexmap, t, h, ground[t]) for h in ground[t]} for t in TYPES}
    flights = dict(links[SPACE])
    for pad, gates in pads:
        flights[pad] = tuple(Link(gate, False, False) for gate in gates)
        for gate in gates:
            flights[gate] += (Link(pad, False, False),)
    next_to = {h: tuple(sorted({link.to for link in steps})) for h, steps in flights.items()}
    return {
        "map": hexmap,
        "ground": ground,
        "links": links,
        "frigate_links": flights,
        "next_to": next_to,
        "vicinity": {h: frozenset([h, *near]) for h, near in next_to.items()},
    }


def _links(hexmap: HexMap, unit_type: str, h: str, ground: frozenset[str]) -> tuple[Link, ...]:
    """VII, HS-17, HS-18: roads matter to land units only; a ship leaves a port only to water."""
    here = hexmap.terrain(h)
    links = []
    for to in hexmap.neighbors(h):
        there = hexmap.terrain(to)
        if to in ground and not (unit_type == WATER and here == there == "city"):
            road = unit_type == LAND and there in ROADS
            links.append(Link(to, road and here in ROADS, road and here not in ROADS))
    return tuple(links)


def _counter(parts: Components, kind: str) -> Counter:
    values = parts.values["counters"][kind]
    one_of("side", values["side"], SIDES)
    one_of("type of unit", values["type"], TYPES)
    # HS-6: odds divide by Defend.
    least = {"attack": 0, "defend": 1, "move": 0, "range": 1, "capacity": 0, "count": 0}
    for key, floor in least.items():
        whole_number(f"counters.{kind}.{key}", values[key], floor, 999)
    marks = {key: parts.mark("counters", kind, key) for key in values}
    return Counter(**values, marks=MappingProxyType(marks))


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
