"""A design's tables, checked against one another and laid out for play."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import pairwise
from typing import Any

from hexnb.engine import state as engine
from hexnb.engine.caching import cached
from hexnb.engine.components import OVERRIDDEN, Components, KeyPath
from hexnb.engine.errors import HexnbError, one_of, unknown
from hexnb.engine.hexes import Grid, HexMap, label
from hexnb.engine.plain import plain
from hexnb.engine.scenario import Scenario
from hexnb.engine.spelling import folded
from hexnb.games.classic.rules.design import LONGEST_SIDE, Box, Design, Kind, Terrain, titled
from hexnb.games.classic.rules.ground import Ground, shared_ground
from hexnb.games.classic.rules.results import effect_of
from hexnb.kit.schema import at, build, merged
from hexnb.kit.tables import CombatTable

NO_HEX, UNKNOWN = "_", "unknown"
_GRIDS = {pointy: Grid(pointy) for pointy in (False, True)}
Edge = tuple[str, str]


@dataclass(frozen=True)
class Parts(Components):
    """A design's tables. Overrides are read as the design was, so they may also add entries."""

    @classmethod
    def of(cls, box: Box) -> "Parts":
        """Write the tables out with every default."""
        values = {f.name: plain(getattr(box, f.name)) for f in fields(Box)}
        return cls(values, {(part,): "original" for part in values}, frozenset())

    def overridden(self, overrides: Mapping[str, Any], mark: str = OVERRIDDEN) -> "Parts":
        if not overrides:
            return self
        values = plain(build(Box, merged(self.values, overrides), "overrides"))
        changed = dict.fromkeys(_changes(self.values, values, ()), mark)
        return replace(self, values=values, marks={**self.marks, **changed})


def _changes(old: Any, new: Any, path: KeyPath) -> Iterable[KeyPath]:
    if isinstance(old, dict):
        return [at for key in new for at in _changes(old.get(key), new[key], (*path, key))]
    return [path] if old != new else []


@dataclass(frozen=True)
class Counter(Kind):
    """The values on a kind of counter, and where each comes from."""

    marks: Mapping[str, str] = field(default_factory=dict, repr=False)


@dataclass(frozen=True, eq=False)
class Setup(engine.Setup):
    """The box, ready for play."""

    counters: Mapping[str, Counter]
    design: Design
    """As it was written. `box` has the values in force."""
    box: Box
    table: CombatTable
    roads: frozenset[Edge]
    hexsides: Mapping[Edge, tuple[str, ...]]

    @cached
    def tables(self) -> Mapping[str, Any]:
        """The design's tables other than its counters and its map."""
        return {k: v for k, v in self.components.values.items() if k not in ("counters", "map")}

    @cached
    def has_secrets(self) -> bool:
        """Whether stacks are hidden."""
        return self.box.rules.hidden

    @cached
    def ground(self) -> Ground:
        """The map, as movement sees it."""
        passable = dict.fromkeys(h for h in self.map.hexes if not self.terrain(h).impassable)

        def steps(h: str) -> tuple[tuple[str, float], ...]:
            around = (to for to in self.map.neighbors(h) if to in passable)
            return tuple((to, cost) for to in around if (cost := self._ground_cost(h, to)))

        return shared_ground(self.map.grid, self.box.rules, tuple((h, steps(h)) for h in passable))

    @cached
    def links(self) -> Mapping[str, Mapping[str, float]]:
        """For each hex that can be entered, what the ground charges for a step to each neighbor."""
        return self.ground.links

    def _ground_cost(self, here: str, to: str) -> float | None:
        crossed = [self.box.hexsides[name] for name in self.hexsides.get((here, to), ())]
        cost = self.terrain(to).cost
        for hexside in crossed:
            cost += hexside.cost
        if (here, to) in self.roads:
            return self.box.map.road_cost
        return None if any(hexside.impassable for hexside in crossed) else cost

    @cached
    def objectives(self) -> Collection[str]:
        """The hexes whose holder matters."""
        victory = self.box.victory
        sudden = (h for hexes in victory.sudden_hexes.values() for h in hexes)
        return dict.fromkeys((*(h for h, n in victory.hexes.items() if n), *sudden))

    @cached
    def averages(self) -> Mapping[str, Counter]:
        """What a side's unseen counter is taken for."""

        def average(side: str) -> Counter:
            own = [c for c in self.counters.values() if c.side == side]
            attack, defend, move = (
                round(sum(getattr(c, key) for c in own) / max(len(own), 1))
                for key in ("attack", "defend", "move")
            )
            return Counter(side, attack, defend, move, symbol="blank", name="Unseen unit")

        return {side: average(side) for side in self.sides}

    def stand_in(self, side: str) -> Counter:
        """Take a hidden counter for the average of its side's."""
        return self.averages[side]

    def terrain(self, h: str) -> Terrain:
        """Give the effects of a hex's terrain."""
        return self.box.terrains[self.map.terrain(h)]

    def place_name(self, h: str) -> str:
        """Call a hex by its name, if it has one."""
        return self.box.map.names.get(h) or h


def make_setup(scenario: Scenario, design: Design, parts: Components) -> Setup:
    """Check that the tables fit together."""
    box: Box = build(Box, parts.values)
    hexmap, sides = _map(box), design.sides
    _check_names(box, sides, hexmap)
    with at("map.roads"):
        roads = frozenset(e for road in box.map.roads for e in _edges(hexmap, pairwise(road)))
        _check_open(box, hexmap, sorted(h for h, _ in roads))
    hexsides: dict[Edge, tuple[str, ...]] = {}
    for name, hexside in box.hexsides.items():
        with at(f"hexsides.{name}.between"):
            for edge in dict.fromkeys(_edges(hexmap, hexside.between)):
                hexsides[edge] = (*hexsides.get(edge, ()), name)
    counters = {}
    for kind, values in box.counters.items():
        marks = {f.name: parts.mark("counters", kind, f.name) for f in fields(Kind)}
        named = {**vars(values), "name": values.name or titled(kind)}
        counters[kind] = Counter(**named, marks=marks)
    return Setup(
        scenario, {}, parts, hexmap, counters, sides, design, box, _table(box), roads, hexsides
    )


def split_rows(rows: str) -> list[list[str]]:
    """Read the cells of a map or a table."""
    return [line.split() for line in rows.splitlines() if line.strip()]


def _table(box: Box) -> CombatTable:
    rows = split_rows(box.combat.rows.upper())
    for number, row in enumerate(rows, 1):
        with at(f"combat.rows, row {number}"):
            for code in row:
                effect_of(code)
    with at("combat"):
        return CombatTable.of(box.combat.columns, rows, box.combat.dice)


def _symbols(box: Box) -> dict[str, str]:
    symbols: dict[str, str] = {}
    for name, terrain in box.terrains.items():
        with at(f"terrains.{name}.symbol"):
            if terrain.symbol in symbols:
                raise HexnbError(f"{terrain.symbol!r} is taken by {symbols[terrain.symbol]}.")
            if terrain.symbol == NO_HEX or any(map(str.isspace, terrain.symbol)):
                raise HexnbError(f"A symbol has no spaces, and {NO_HEX} stands for no hex.")
        if terrain.symbol:
            symbols[terrain.symbol] = name
    return symbols


def _meant(symbols: Mapping[str, str], cell: str) -> str:
    """Read a symbol or a name. A spreadsheet may have put a capital on either."""
    return symbols.get(cell) or symbols.get(cell.lower()) or folded(cell)


def _map(box: Box) -> HexMap:
    symbols, rows, terrain = _symbols(box), split_rows(box.map.rows), {}
    with at("map.rows"):
        if max([len(rows), *map(len, rows)]) > LONGEST_SIDE:
            raise HexnbError(f"A map has at most {LONGEST_SIDE} rows and {LONGEST_SIDE} columns.")
        for y, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise HexnbError(
                    f"Row {y} has {len(row)} hexes, and row 1 has {len(rows[0])}. "
                    f"Put spaces between the symbols, and {NO_HEX} where there is no hex."
                )
            for x, cell in enumerate(row, 1):
                if cell == NO_HEX:
                    continue
                terrain[label(x, y)] = name = _meant(symbols, cell)
                if name not in box.terrains:
                    raise HexnbError(
                        f"No terrain has the symbol {cell[:40]!r}, in row {y}, column {x}. Put "
                        f"spaces between the symbols, which are: {' '.join(symbols)}"
                    )
        if not terrain:
            raise HexnbError("The map has no hexes.")
    hexmap = HexMap(_GRIDS[box.map.pointy], terrain)
    with at("map.terrain"):
        painted = box.map.terrain.items()
        return hexmap.with_terrain(
            {hexmap.hex(h): one_of("terrain", name, box.terrains) for h, name in painted}
        )


def _edges(hexmap: HexMap, pairs: Iterable[Iterable[str]]) -> Iterable[Edge]:
    for a, b in pairs:
        if hexmap.hex(b) not in hexmap.neighbors(hexmap.hex(a)):
            near = ", ".join(sorted(hexmap.neighbors(a)))
            raise HexnbError(f"{a} and {b} do not touch. The neighbors of {a} are {near}.")
        yield from ((a, b), (b, a))


def _check_open(box: Box, hexmap: HexMap, hexes: Iterable[str]) -> None:
    for h in hexes:
        if box.terrains[hexmap.terrain(h)].impassable:
            raise HexnbError(f"{h} is {hexmap.terrain(h)}, which no unit can enter.")


def _check_names(box: Box, sides: tuple[str, ...], hexmap: HexMap) -> None:
    """Refuse a side or a hex that the design does not have."""
    victory = box.victory
    if UNKNOWN in box.counters:
        raise HexnbError(f"counters.{UNKNOWN}: That name is kept for hidden counters.")
    by_side = {
        "map.exits": box.map.exits,
        "supply.sources": box.supply.sources,
        "victory.sudden_hexes": victory.sudden_hexes,
    }
    named_sides: dict[str, Iterable[str]] = {
        **by_side,
        **{f"counters.{kind}.side": [c.side] for kind, c in box.counters.items()},
        "victory.owners": victory.owners.values(),
        "victory.tie": filter(None, [victory.tie]),
    }
    for where, names in named_sides.items():
        with at(where):
            if strays := [name for name in names if name not in sides]:
                raise unknown("side", strays[0], sides)
    named_hexes: dict[str, Iterable[str]] = {
        **{f"{where}.{s}": hexes for where, table in by_side.items() for s, hexes in table.items()},
        "victory.hexes": [h for h, points in victory.hexes.items() if points],
        "victory.owners": victory.owners,
    }
    for where, hexes in named_hexes.items():
        with at(where):
            _check_open(box, hexmap, hexes)
    with at("map.names"):
        for h in box.map.names:
            hexmap.hex(h)
