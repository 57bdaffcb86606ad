"""The counters, map and tables of Hot Spot, checked and laid out for play."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from hexnb.engine import state as engine
from hexnb.engine.caching import cached
from hexnb.engine.components import Components
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.games.hot_spot.rules.geography import CENTRAL, GRID, MOLTEN, OFF_MAP, Geography, survey
from hexnb.kit.terrains import Terrain, read_terrains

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
UNKNOWN = "unknown"
MOST_SQUADS = 3
COLUMNS = ("1:3", "1:2", "1:1", "2:1", "3:1", "4:1")
RESULTS = {"NE": "no effect", "C": "the defenders lose a squad", "X": "all defenders eliminated"}
ASSAULT_RESULTS = {
    "squad": "Ziegler loses a squad",
    "nothing": "no effect",
    "overrunner": "the overrunner is eliminated",
}
FACINGS = {name: direction for direction, name in enumerate(GRID.compass)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Counter:
    """What is printed on a kind of unit or body (2.2). Infantry values are by the squad.

    A new kind has the special rules of the shipped one that it is `like`.
    """

    name: str
    side: str
    attack: int = 0
    defense: int = 0
    move: int = 0
    rating: int = 0
    count: int
    about: str
    marks: Mapping[str, str]
    like: str = ""

    def factors(self, squads: int) -> tuple[int, int]:
        """2.2.1: the attack and defense of a counter with so many squads."""
        return self.attack * squads, self.defense * squads


@dataclass(frozen=True, eq=False)
class Setup(engine.Setup):
    """The components, with the hexes that the rules single out. `sheet` is all of the map's."""

    counters: Mapping[str, Counter]
    terrains: Mapping[str, Terrain]
    geography: Geography
    center: str
    rim: tuple[str, ...]
    sheet: frozenset[str]

    def stand_in(self, side: str) -> Counter:
        """Take a hidden counter for infantry, as the odds do."""
        counter: Counter = self.counters[INFANTRY[side]]
        return counter

    @cached
    def islands(self) -> dict[str, Terrain]:
        """The terrain of each hex of an island."""
        return {h: self.terrains[self.map.terrain(h)] for h in self.geography.islands}

    def shift(self, h: str) -> int:
        """Give the columns in the attacker's favor when the defender stands in a hex."""
        return self.islands[h].shift if h in self.islands else 0

    @cached
    def lowest_stack_limit(self) -> int:
        """The lowest of the stacking limits."""
        return min(map(self.limit, ("side-stack", "crustal-stack", "platform-stack")))

    def _like(self, *shipped: str) -> frozenset[str]:
        return frozenset(k for k, c in self.counters.items() if (c.like or k) in shipped)

    @cached
    def infantry(self) -> frozenset[str]:
        """The kinds that are made of squads."""
        return self._like(*INFANTRY.values())

    @cached
    def engineers(self) -> frozenset[str]:
        """The kinds that take control of crustals."""
        return self._like(ENGINEER)

    @cached
    def hovercraft(self) -> frozenset[str]:
        """The kinds that move twice."""
        return self._like(HOVERCRAFT)

    @cached
    def overrunners(self) -> frozenset[str]:
        """The kinds that drive through infantry."""
        return self._like(*OVERRUNNERS)


def lay_out(scenario: Scenario, options: Mapping[str, OptionValue], parts: Components) -> Setup:
    """Lay out the components, refusing values that the rules cannot work with."""
    tables = parts.values["tables"]
    for column in tables["combat"].values():
        for result in column.values():
            one_of("combat result", result, RESULTS)
    for result in tables["close-assault"].values():
        one_of("close assault result", result, ASSAULT_RESULTS)
    for name, value in tables["limits"].items():
        whole_number(f"tables.limits.{name}", value, 0 if name in ("damage", "control") else 1, 99)
    terrains = read_terrains(tables["terrains"], (MOLTEN, CENTRAL, OFF_MAP))
    geography = survey(parts.values["map"], terrains)
    return Setup(
        scenario=scenario,
        options=options,
        components=parts,
        map=geography.map,
        counters={kind: _counter(parts, kind) for kind in parts.values["counters"]},
        sides=SIDES,
        terrains=terrains,
        geography=geography,
        center=geography.center,
        rim=geography.rim,
        sheet=geography.sheet,
    )


def _counter(parts: Components, kind: str) -> Counter:
    counters = parts.values["counters"]
    values = counters[kind]
    like = one_of("kind of counter", values.get("like", kind), counters)
    if like != kind and like in SIZES:
        raise HexnbError(
            f"counters.{kind} cannot be like {like}: a new kind is a unit, not a body. "
            f"Override counters.{like} instead."
        )
    if kind in (UNKNOWN, "platform"):
        raise HexnbError(f"counters.{kind}: that name is taken.")
    if (
        parts.mark("counters", like, "side") != "printed"
        or values["side"] != counters[like]["side"]
    ):
        raise HexnbError(f"counters.{kind}.side cannot be changed.")
    for key in values.keys() & {"attack", "defense", "move", "rating", "count"}:
        fights = key == "rating" or (key == "defense" and like != ENGINEER)
        whole_number(f"counters.{kind}.{key}", values[key], int(fights), 99)
    marks = {key: parts.mark("counters", kind, key) for key in values}
    return Counter(**values, marks=MappingProxyType(marks))
