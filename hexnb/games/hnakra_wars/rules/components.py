"""The counters, map and charts of Hnakra Wars, checked and laid out for one edition."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product, starmap
from types import MappingProxyType
from typing import Any

from hexnb.engine import state as engine
from hexnb.engine.caching import cached
from hexnb.engine.components import Components
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.hexes import Axial, Grid, HexMap, axial_distance, label
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.kit.terrains import Terrain, read_terrains

PACKAGE = "hexnb.games.hnakra_wars"
SIDES = ("red", "blue", "green", "gold")
NEUTRAL = "neutral"
HNAKRA, UNARMED, TANK = "hnakra", "unarmed", "tank"
EXPLODING_BODY, STUPID_HROSS = "exploding-body", "stupid-hross"
LITTER = ("pothole", "refried-beans")
CLEAR, DIFFICULT = "clear", "difficult"
MISS = "miss"
RESULTS = {MISS: "a miss", "X": "a kill", "B": "blown to bits"}
LAYOUTS = ("camps", "columns", "anywhere", "dumped", "nowhere")
GRID = Grid(pointy=False)
# The bounds on a counter's MP, whose reach must be searched, and on its other values.
MOST_MP, MOST_VALUE = 50, 999


@dataclass(frozen=True, slots=True, kw_only=True)
class Counter:
    """What is printed on a kind of counter, in the edition being played."""

    name: str
    # The shipped kind whose special rules it has: its own, unless it is a new kind.
    like: str
    strength: int
    move: int = 0
    range: int
    charges: int = 0
    penalty_distance: int
    explosion: int = 0
    armor: int = 0
    turn_mode: int = 0
    count: int = 0
    about: str = ""
    marks: Mapping[str, str]

    @property
    def is_hross(self) -> bool:
        """Whether a player owns it."""
        return self.like != HNAKRA and self.like not in LITTER


@dataclass(frozen=True, eq=False)
class Setup(engine.Setup):
    """The components, with one edition's chart and the scenario's terms."""

    counters: Mapping[str, Counter]
    edition: int
    chart: Mapping[str, Mapping[str, str]]
    # Each column's heading, with the lowest strength that reads it; highest first.
    columns: tuple[tuple[int, str], ...]
    thrown_armor: Counter
    terms: Mapping[str, Any]
    # The terrains that overrides have added.
    terrains: Mapping[str, Terrain]

    @cached
    def hnakra_kinds(self) -> frozenset[str]:
        """The hnakra, and any new kinds that are like it."""
        return frozenset(kind for kind, c in self.counters.items() if c.like == HNAKRA)

    @cached
    def headings(self) -> tuple[str, ...]:
        """The chart's columns, weakest first."""
        return tuple(heading for _, heading in reversed(self.columns))

    @property
    def sheet(self) -> Mapping[str, Any]:
        """The map's own values: its center, holes and camps."""
        sheet: Mapping[str, Any] = self.components.values["map"]
        return sheet

    def hross_allowance(self, kind: str, armored: bool) -> int:
        """Movement Segment, Hross Armor: the printed MP, and more with no armor."""
        return self.counters[kind].move + (0 if armored else self.limit("unarmored-move"))


def sides_for(options: Mapping[str, OptionValue]) -> tuple[str, ...]:
    """Name the seats in play."""
    return SIDES[: int(options["seats"])]


def has_difficult_terrain(options: Mapping[str, OptionValue]) -> bool:
    """Say whether difficult terrain counts. Only the second edition has any."""
    return int(options["edition"]) == 2 and options["terrain"] != CLEAR


def lay_out(scenario: Scenario, options: Mapping[str, OptionValue], parts: Components) -> Setup:
    """Lay out the components for one game, refusing values that the rules cannot work with."""
    edition, tables = int(options["edition"]), parts.values["tables"]
    kinds = parts.values["counters"]
    left_out = {k for k in kinds if edition == 1 and kinds[k].get("like", k) == TANK}
    counters = {k: _counter(parts, k, edition) for k in kinds if k not in left_out}
    marked = edition == 1 and options["terrain"] == "marked"
    if marked or left_out.intersection(tables["terms"]["squad"]):
        raise HexnbError(f"{scenario.title}: tanks and difficult terrain need the second edition.")
    hrossa = [kind for kind, counter in counters.items() if counter.is_hross]
    for kind in tables["terms"]["squad"]:
        one_of("kind of hross for tables.terms.squad called", kind, hrossa)
    one_of("tables.terms.layout called", tables["terms"]["layout"], LAYOUTS)
    whole_number("tables.limits.difficult-cost", tables["limits"]["difficult-cost"], 1, 99)
    chart = tables["chart"][str(edition)]
    for heading, column in chart.items():
        for result in column.values():
            one_of(f"result for tables.chart.{edition}.{heading} called", result, RESULTS)
    lowest = ((int(re.split(r"\D", heading)[0]), heading) for heading in chart)
    terrains = read_terrains(tables["terrains"], (CLEAR, DIFFICULT))
    return Setup(
        scenario=scenario,
        options=options,
        components=parts,
        map=_map(parts.values["map"], terrains, rough=has_difficult_terrain(options)),
        counters=counters,
        sides=sides_for(options),
        edition=edition,
        chart=chart,
        columns=tuple(sorted(lowest, reverse=True)),
        thrown_armor=Counter(name="Thrown armor", like="", marks={}, **tables["thrown-armor"]),
        terms=tables["terms"],
        terrains=terrains,
    )


def _map(sheet: Mapping[str, Any], added: Collection[str], *, rough: bool) -> HexMap:
    columns, rows = (whole_number(f"map.{n}", sheet[n], 1, 99) for n in ("columns", "rows"))
    try:
        center = GRID.axial(sheet["center"])
    except HexnbError as error:
        raise HexnbError(f"map.center: {error}") from None
    terrain = dict(_ice(columns, rows, center, sheet["lake"], tuple(sheet["ridges"])))
    if not terrain:
        raise HexnbError("map.center and map.lake leave no hex to play on.")
    for h, name in sheet["terrain"].items():
        terrain[one_of("hex", h, terrain)] = one_of("terrain", name, (CLEAR, DIFFICULT, *added))
    if not rough:
        terrain = {h: CLEAR if name == DIFFICULT else name for h, name in terrain.items()}
    return _shared_map(tuple(terrain.items()), sheet["endless"])


@lru_cache(maxsize=8)
def _ice(
    columns: int, rows: int, center: Axial, lake: int, ridges: tuple[int, ...]
) -> Mapping[str, str]:
    """Give the terrain of each hex in play, before any single hex is changed."""
    terrain = {}
    for h in starmap(label, product(range(1, columns + 1), range(1, rows + 1))):
        ring = axial_distance(GRID.axial(h), center)
        if not lake or ring <= lake:
            terrain[h] = DIFFICULT if ring and ring in ridges else CLEAR
    return terrain


@lru_cache(maxsize=8)
def _shared_map(terrain: tuple[tuple[str, str], ...], endless: bool) -> HexMap:
    """Games on the same ice share a map, and so all that has been worked out about it."""
    return HexMap(GRID, dict(terrain), beyond=CLEAR if endless else None, endless=endless)


def _counter(parts: Components, kind: str, edition: int) -> Counter:
    values = dict(parts.values["counters"][kind])
    marks = {key: parts.mark("counters", kind, key) for key in values}
    marks["strength"] = parts.mark("counters", kind, "strength", str(edition))
    values["strength"] = values["strength"][str(edition)]
    if edition == 1:
        # Its counters have three numbers, which implies that these are all zero.
        for key in ("penalty_distance", "explosion", "armor", "turn_mode"):
            values[key], marks[key] = 0, "derived"
    for key, value in values.items():
        if isinstance(value, int):
            most = MOST_MP if key in ("move", "turn_mode", "count") else MOST_VALUE
            whole_number(f"counters.{kind}.{key}", value, -99 if key == "armor" else 0, most)
    values.setdefault("like", kind)
    return Counter(**values, marks=MappingProxyType(marks))
