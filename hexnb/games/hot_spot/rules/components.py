"""The counters, map and tables of Hot Spot, checked and laid out for play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from sys import intern
from types import MappingProxyType

from hexnb.engine import state as engine
from hexnb.engine.caching import cached
from hexnb.engine.components import Components
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.hexes import DIRECTIONS, Grid, HexMap, axial_distance, label
from hexnb.engine.scenario import OptionValue, Scenario

PACKAGE = "hexnb.games.hot_spot"
ZIEGLER, TECHNOCRAT = SIDES = ("ziegler", "technocrat")
SIDE_TITLES = {ZIEGLER: "Ziegler", TECHNOCRAT: "the Technocrat"}
INFANTRY = {ZIEGLER: "ziegler-infantry", TECHNOCRAT: "technocrat-infantry"}
HOVERCRAFT, ENGINEER = "hovercraft", "engineer"
OVERRUNNERS = ("crawler", "heavy-beamer")
ONE_HEX, TWO_HEX, TRIANGLE, LONG = (
    "one-hex-crustal",
    "two-hex-crustal",
    "triangular-crustal",
    "long-crustal",
)
PLATFORM = "attack-platform"
SIZES = {ONE_HEX: 1, TWO_HEX: 2, TRIANGLE: 3, LONG: 3, PLATFORM: 1}
CRUSTALS = (ONE_HEX, TWO_HEX, TRIANGLE, LONG)
CENTRAL = "central"
MOST_SQUADS = 3
COLUMNS = ("1:3", "1:2", "1:1", "2:1", "3:1", "4:1")
RESULTS = {"NE": "no effect", "C": "casualties", "X": "all defenders eliminated"}
ASSAULT_RESULTS = {
    "squad": "Ziegler loses a squad",
    "nothing": "no effect",
    "overrunner": "the overrunner is eliminated",
}
GRID = Grid(pointy=True)
FACINGS = {name: direction for direction, name in enumerate(GRID.compass)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Counter:
    """What is printed on a kind of unit or body (2.2). Infantry values are by the squad."""

    name: str
    side: str
    attack: int = 0
    defense: int = 0
    move: int = 0
    rating: int = 0
    count: int
    about: str
    marks: Mapping[str, str]

    def factors(self, squads: int) -> tuple[int, int]:
        """2.2.1: the attack and defense of a counter with so many squads."""
        return self.attack * squads, self.defense * squads


@dataclass(frozen=True, eq=False)
class Setup(engine.Setup):
    """The components, with the hexes that the rules single out. `sheet` is all of the map's."""

    counters: Mapping[str, Counter]
    center: str
    rim: tuple[str, ...]
    sheet: frozenset[str]

    @cached
    def central_radius(self) -> int:
        """The steps from the middle of Central to its edge."""
        return max(self.map.distance(h, self.center) for h in self.map.hexes_of(CENTRAL))

    @cached
    def lowest_stack_limit(self) -> int:
        """The lowest of the stacking limits."""
        return min(map(self.limit, ("side-stack", "crustal-stack", "platform-stack")))


@lru_cache(maxsize=4096)
def around(h: str) -> tuple[str, ...]:
    """HO-15: the six hexes around one, by direction. The grid goes on past the map's edge."""
    q, r = GRID.axial(h)
    # One string for each hex, however it is reached, since searches look them up by the thousand.
    return tuple(intern(GRID.label(q + dq, r + dr)) for dq, dr in DIRECTIONS)


@lru_cache(maxsize=4096)
def within(h: str, steps: int) -> frozenset[str]:
    """Give the hexes no more than so many steps from one, itself among them."""
    if not steps:
        return frozenset([h])
    inner = within(h, steps - 1)
    return inner.union(*map(around, inner))


def lay_out(scenario: Scenario, options: Mapping[str, OptionValue], parts: Components) -> Setup:
    """Lay out the components, refusing values that the rules cannot work with."""
    sizes, tables = parts.values["map"], parts.values["tables"]
    radius = whole_number("map.radius", sizes["radius"], 2, 30)
    core = whole_number("map.central-radius", sizes["central-radius"], 0, radius - 1)
    for column in tables["combat"].values():
        for result in column.values():
            one_of("combat result", result, RESULTS)
    for result in tables["close-assault"].values():
        one_of("close assault result", result, ASSAULT_RESULTS)
    for name, value in tables["limits"].items():
        whole_number(f"tables.limits.{name}", value, 0 if name in ("damage", "control") else 1, 99)
    hexmap, center, rim, sheet = _hexagon(radius, core)
    return Setup(
        scenario=scenario,
        options=options,
        components=parts,
        map=hexmap,
        counters={kind: _counter(parts, kind) for kind in parts.values["counters"]},
        sides=SIDES,
        center=center,
        rim=rim,
        sheet=sheet,
    )


@lru_cache(maxsize=16)
def _hexagon(radius: int, core: int) -> tuple[HexMap, str, tuple[str, ...], frozenset[str]]:
    """Make the map, and give it with its center, its rim and all its hexes."""
    center, span = label(radius + 1, radius + 1), range(2 * radius + 3)
    rings = {
        h: axial_distance(GRID.axial(h), GRID.axial(center))
        for h in (intern(label(column, row)) for column in span for row in span)
    }
    terrain = {h: CENTRAL if n <= core else "molten" for h, n in rings.items() if n <= radius}
    rim = tuple(h for h, n in rings.items() if n == radius)
    return HexMap(GRID, terrain, beyond="off-map"), center, rim, frozenset(terrain)


def _counter(parts: Components, kind: str) -> Counter:
    values = parts.values["counters"][kind]
    if parts.mark("counters", kind, "side") != "printed":
        raise HexnbError(f"counters.{kind}.side cannot be changed.")
    for key in values.keys() & {"attack", "defense", "move", "rating", "count"}:
        fights = key == "rating" or (key == "defense" and kind != ENGINEER)
        whole_number(f"counters.{kind}.{key}", values[key], int(fights), 99)
    marks = {key: parts.mark("counters", kind, key) for key in values}
    return Counter(**values, marks=MappingProxyType(marks))
