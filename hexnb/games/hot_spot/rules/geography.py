"""The map, of any shape: its hexes, its rim and middle, and how far things are across it."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from sys import intern
from typing import Any

from hexnb.engine.caching import cached
from hexnb.engine.errors import HexnbError, one_of, whole_number
from hexnb.engine.hexes import DIRECTIONS, Grid, HexMap, axial_distance, label
from hexnb.kit.paths import costs_from

GRID = Grid(pointy=True)
CENTRAL, MOLTEN, OFF_MAP = "central", "molten", "off-map"
# What `State.ground` calls all the fixed ground that is not Central, whatever its terrain.
ISLAND = "island"
MOST_HEXES, MOST_ROWS = 3000, 100
_SYMBOLS = {"~": MOLTEN, "C": CENTRAL, "x": OFF_MAP}
_Hexes = tuple[tuple[str, str], ...]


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


def _apart(a: str, b: str) -> int:
    return axial_distance(GRID.axial(a), GRID.axial(b))


class Distances(dict[str, int]):
    """The steps from the nearest of some hexes to any other, by way of the `open` ones."""

    def __init__(self, starts: Iterable[str], open: Collection[str]) -> None:
        costs = costs_from(
            dict.fromkeys(starts, 0), lambda h: [(n, 1, 0, False) for n in around(h) if n in open]
        )
        self._reached = {h: int(cost) for h, cost in costs.items()}
        super().__init__(self._reached)

    def __missing__(self, h: str) -> int:
        """Go straight from the nearest hex that there is a way to."""
        apart, steps = min((_apart(h, other), n) for other, n in self._reached.items())
        self[h] = steps + apart
        return self[h]


class Geography:
    """What follows from a map's shape. Games on the same map share it."""

    def __init__(self, terrain: Mapping[str, str]) -> None:
        self.map = HexMap(GRID, terrain, beyond=OFF_MAP)
        self.sheet, self.central = frozenset(terrain), self.map.hexes_of(CENTRAL)
        if not self.central:
            raise HexnbError("map.rows and map.terrain must leave a hex of Central Crustal (C).")
        self.islands = tuple(h for h in self.map.hexes if terrain[h] not in (CENTRAL, MOLTEN))
        self.fixed = dict.fromkeys(self.central, CENTRAL) | dict.fromkeys(self.islands, ISLAND)
        self.edge = tuple(h for h in self.map.hexes if not self.sheet.issuperset(around(h)))
        # HO-5: where platforms may start.
        self.rim = tuple(h for h in self.edge if h not in self.fixed)
        xs, ys = zip(*map(GRID.center, self.central), strict=True)
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.center = min(
            self.central,
            key=lambda h: round((GRID.center(h)[0] - x) ** 2 + (GRID.center(h)[1] - y) ** 2, 6),
        )

    @cached
    def mainland(self) -> frozenset[str]:
        """Central, and the islands from which one can always walk to it."""
        return frozenset(Distances(self.central, self.fixed))

    @cached
    def reefs(self) -> frozenset[str]:
        """The other islands, from which only a body leads on."""
        return frozenset(self.islands) - self.mainland

    @cached
    def to_central(self) -> Distances:
        """The steps to Central, around the map's gaps and the islands that lead nowhere."""
        return Distances(self.central, self._ways)

    @cached
    def to_center(self) -> Distances:
        """The same, to the middle of Central."""
        return Distances([self.center], self._ways)

    @cached
    def to_edge(self) -> Distances:
        """The steps to the last hex before the map ends."""
        return Distances(self.edge, self.sheet)

    @property
    def _ways(self) -> frozenset[str]:
        return self.sheet - self.reefs


def survey(values: Mapping[str, Any], terrains: Collection[str]) -> Geography:
    """Read the map's values. `terrains` are the kinds of island."""
    radius = whole_number("map.radius", values["radius"], 2, 30)
    core = whole_number("map.central-radius", values["central-radius"], 0, radius - 1)
    hexes = _drawn(values["rows"]) if values["rows"] else _hexagon(radius, core)
    if values["terrain"]:
        terrain = dict(hexes)
        for h, name in values["terrain"].items():
            if h not in terrain:
                raise HexnbError(f"map.terrain names {h}, which is not on the map.")
            terrain[h] = one_of("terrain", name, (MOLTEN, CENTRAL, *terrains))
        hexes = tuple(terrain.items())
    return _surveyed(hexes)


@lru_cache(maxsize=16)
def _surveyed(hexes: _Hexes) -> Geography:
    return Geography(dict(hexes))


@lru_cache(maxsize=16)
def _hexagon(radius: int, core: int) -> _Hexes:
    center, span = label(radius + 1, radius + 1), range(2 * radius + 3)
    rings = {h: _apart(h, center) for h in (intern(label(c, r)) for c in span for r in span)}
    return tuple((h, CENTRAL if n <= core else MOLTEN) for h, n in rings.items() if n <= radius)


def _drawn(rows: list[str]) -> _Hexes:
    if len(rows) > MOST_ROWS or any(len(row.split()) > MOST_ROWS for row in rows):
        raise HexnbError(f"map.rows takes up to {MOST_ROWS} rows of up to {MOST_ROWS} symbols.")
    hexes = []
    for row, line in enumerate(rows):
        for column, symbol in enumerate(line.split()):
            if symbol not in _SYMBOLS:
                raise HexnbError(
                    f"map.rows has {symbol[:20]!r} in {label(column, row)}. Write ~ for molten "
                    "rock, C for Central Crustal and x for no hex, with spaces between them."
                )
            if _SYMBOLS[symbol] != OFF_MAP:
                hexes.append((intern(label(column, row)), _SYMBOLS[symbol]))
    if len(hexes) > MOST_HEXES:
        raise HexnbError(f"map.rows holds {len(hexes):,} hexes, and the limit is {MOST_HEXES:,}.")
    return tuple(hexes)
