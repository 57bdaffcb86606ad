"""The counters, map and tables of Hack & Sack New Jersey, checked and laid out for play."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from hexnb.engine import state as engine
from hexnb.engine.caching import remembered
from hexnb.engine.components import Components
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.hexes import Grid, HexMap, label
from hexnb.engine.scenario import OptionValue, Scenario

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
class Box(engine.Box):
    """The components, with terrain worked into the steps that each type of unit may take."""

    counters: Mapping[str, Counter]
    cities: Mapping[str, str]
    pads: tuple[str, ...]
    ground: Mapping[str, frozenset[str]]
    links: Mapping[str, Mapping[str, tuple[Link, ...]]]

    @remembered
    def frigate_links(self) -> Mapping[str, tuple[Link, ...]]:
        """VII: a spaceship's steps, and those between each pad and its gates."""
        links = dict(self.links[SPACE])
        for pad in self.pads:
            links[pad] = tuple(Link(gate, False, False) for gate in self.map.gates(pad))
            for gate in self.map.gates(pad):
                links[gate] += (Link(pad, False, False),)
        return links

    @remembered
    def next_to(self) -> Mapping[str, tuple[str, ...]]:
        """The hexes and pads one step from each, in the order of their labels."""
        return {h: tuple(sorted(k.to for k in links)) for h, links in self.frigate_links.items()}

    @remembered
    def vicinity(self) -> Mapping[str, frozenset[str]]:
        """Each hex or pad, together with those one step away."""
        return {h: frozenset([h, *near]) for h, near in self.next_to.items()}


def lay_out(scenario: Scenario, options: Mapping[str, OptionValue], parts: Components) -> Box:
    """Build the box, refusing values that the rules cannot work with."""
    sheet = parts.values["map"]
    hexmap = _map(sheet)
    cities = {h: sheet["cities"].get(h, f"City {h}") for h in hexmap.hexes_of("city")}
    water = set(hexmap.hexes_of("water"))
    ground = {
        LAND: frozenset(h for h in hexmap.hexes if hexmap.terrain(h) in DRY),
        WATER: frozenset(water | {h for h in cities if water & set(hexmap.neighbors(h))}),
        SPACE: frozenset(hexmap.hexes),
    }
    _check_tables(parts.values["tables"])
    return Box(
        scenario=scenario,
        options=options,
        components=parts,
        map=hexmap,
        counters={kind: _counter(parts, kind) for kind in parts.values["counters"]},
        sides=SIDES,
        cities=cities,
        pads=tuple(sheet["pads"]),
        ground=ground,
        links={t: {h: _links(hexmap, t, h, ground[t]) for h in ground[t]} for t in TYPES},
    )


def _map(sheet: Mapping[str, Any]) -> HexMap:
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
    pads = {pad: ("pad", tuple(gates)) for pad, gates in sheet["pads"].items()}
    return HexMap(GRID, terrain, boxes=pads)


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
