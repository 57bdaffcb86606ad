"""Hex labels, their geometry, and maps made of them."""

import math
import re
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import lru_cache

from hexnb.engine.errors import HexnbError

Axial = tuple[int, int]
Point = tuple[float, float]

# Clockwise on the screen, from north-east (pointy tops) or from north-east-by-east (flat tops).
DIRECTIONS: tuple[Axial, ...] = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_LABEL = re.compile(r"([0-9]{2})([0-9]{2})|(-?[0-9]{1,6}),(-?[0-9]{1,6})")
_ROW_STEP = math.sqrt(3) / 2
_CORNERS = {
    pointy: [(math.cos(a) / math.sqrt(3), math.sin(a) / math.sqrt(3)) for a in angles]
    for pointy, start in ((True, -90), (False, -60))
    for angles in [[math.radians(start + 60 * i) for i in range(6)]]
}


def label(column: int, row: int) -> str:
    """Write a hex as printed, "0812", or as "-3,104" where two digits do not suffice."""
    if 0 <= column < 100 and 0 <= row < 100:
        return f"{column:02}{row:02}"
    return f"{column},{row}"


@lru_cache(maxsize=1 << 16)
def column_row(name: str) -> tuple[int, int]:
    """Read a label's two numbers."""
    match = _LABEL.fullmatch(name)
    if not match:
        raise HexnbError(f"{name!r} is not a hex. Write column then row, like '0812'.")
    column, row = (int(part) for part in match.groups() if part is not None)
    return column, row


def names_a_hex(name: str) -> bool:
    """Tell a hex's label from a unit's id, which starts with a letter."""
    return not name[:1].isalpha()


def axial_distance(a: Axial, b: Axial) -> int:
    """Count the steps between two axial positions."""
    dq, dr = a[0] - b[0], a[1] - b[1]
    if dq < 0:
        dq, dr = -dq, -dr
    # The largest of |dq|, |dr| and |dq + dr|, without the calls.
    return dq + dr if dr >= 0 else dq if dq > -dr else -dr


@dataclass(frozen=True, eq=False)
class Grid:
    """How printed labels lie on the plane.

    Pointy tops: odd rows sit half a hex to the east. Flat tops: even columns sit half a hex lower.
    """

    pointy: bool

    @property
    def compass(self) -> tuple[str, ...]:
        """The names of `DIRECTIONS` on this grid."""
        if self.pointy:
            return ("NE", "E", "SE", "SW", "W", "NW")
        return ("NE", "SE", "S", "SW", "NW", "N")

    @lru_cache(maxsize=1 << 14)  # noqa: B019 (each game has one grid)
    def axial(self, name: str) -> Axial:
        """Turn a label into axial coordinates."""
        column, row = column_row(name)
        return (column - row // 2, row) if self.pointy else (column, row - (column + 1) // 2)

    def label(self, q: int, r: int) -> str:
        """Turn axial coordinates into a label."""
        return label(q + r // 2, r) if self.pointy else label(q, r + (q + 1) // 2)

    @lru_cache(maxsize=1 << 14)  # noqa: B019 (each game has one grid)
    def center(self, name: str) -> Point:
        """Locate a hex on the page, where neighbors are 1 apart."""
        q, r = self.axial(name)
        return (q + r / 2, r * _ROW_STEP) if self.pointy else (q * _ROW_STEP, r + q / 2)

    @lru_cache(maxsize=1 << 12)  # noqa: B019 (each game has one grid)
    def corners(self, name: str, scale: float = 1.0) -> tuple[Point, ...]:
        """Outline a hex. The side from corner i to corner i + 1 faces direction i."""
        x, y = self.center(name)
        return tuple([(x + scale * dx, y + scale * dy) for dx, dy in _CORNERS[self.pointy]])


def _by_terrain(terrain: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    names = set(terrain.values())
    return {name: tuple(sorted(h for h in terrain if terrain[h] == name)) for name in names}


class HexMap:
    """The sheet: its hexes, their terrain, and any boxes printed beside it.

    A box (a landing pad, say) has no neighbors, but is one step from each of its gates.
    With `beyond`, hexes past the sheet can be named, and that is their terrain. On an `endless`
    map they are neighbors like any other.
    """

    def __init__(
        self,
        grid: Grid,
        terrain: Mapping[str, str],
        *,
        boxes: Mapping[str, tuple[str, tuple[str, ...]]] | None = None,
        beyond: str | None = None,
        endless: bool = False,
    ) -> None:
        self.grid = grid
        self.hexes = tuple(sorted(terrain))
        self._terrain = dict(terrain)
        self._boxes = dict(boxes or {})
        self._beyond = beyond
        self.endless = endless
        self._by_terrain = _by_terrain(terrain)
        self._axial = {h: grid.axial(h) for h in self.hexes}
        self._neighbors = {h: self._around(h) for h in self.hexes}

    def __repr__(self) -> str:
        return f"<map of {len(self.hexes)} hexes, {self.hexes[0]} to {self.hexes[-1]}>"

    def __contains__(self, h: object) -> bool:
        return isinstance(h, str) and h in self._terrain

    def hex(self, h: object) -> str:
        """Return the label of a hex or box of this map, and raise if there is none."""
        if not isinstance(h, str):
            raise HexnbError(f"A hex is a label in quotes, like '0812', not {h!r}.")
        if h in self._terrain or h in self._boxes:
            return h
        if self._boxes and h[:1].isalpha():
            raise HexnbError(f"{h!r} is neither a hex like '0812' nor {', '.join(self._boxes)}.")
        name = label(*column_row(h))
        if name in self._terrain or self._beyond:
            return name
        raise HexnbError(f"Hex {h} is not on the map ({self.hexes[0]} to {self.hexes[-1]}).")

    def terrain(self, h: str) -> str:
        """Name the terrain of a hex."""
        if isinstance(h, str) and h in self._terrain:
            return self._terrain[h]
        h = self.hex(h)
        if h in self._boxes:
            return self._boxes[h][0]
        return self._terrain.get(h) or self._beyond or ""

    def with_terrain(self, changes: Mapping[str, str]) -> "HexMap":
        """Copy the map, with other terrain in some hexes of the sheet."""
        other = copy(self)
        other._terrain = {**self._terrain, **changes}
        other._by_terrain = _by_terrain(other._terrain)
        return other

    def hexes_of(self, terrain: str) -> tuple[str, ...]:
        """List the hexes of the sheet that have one terrain."""
        return self._by_terrain.get(terrain, ())

    def neighbors(self, h: str) -> tuple[str, ...]:
        """List the hexes that touch this one."""
        try:
            return self._neighbors[h]
        except (KeyError, TypeError):
            h = self.hex(h)
            return () if h in self._boxes else self._around(h)

    def distance(self, a: str, b: str) -> int:
        """Count the fewest steps between two hexes, over any terrain."""
        try:
            return axial_distance(self._axial[a], self._axial[b])
        except (KeyError, TypeError):
            a, b = self.hex(a), self.hex(b)
        if a == b:
            return 0
        for box, other in ((a, b), (b, a)):
            if box in self._boxes:
                return 1 + min(self.distance(gate, other) for gate in self.gates(box))
        return axial_distance(self.grid.axial(a), self.grid.axial(b))

    def gates(self, box: str) -> tuple[str, ...]:
        """List the hexes one step from a box beside the map."""
        return self._boxes[box][1] if box in self._boxes else ()

    def toward(self, h: str, direction: int) -> str:
        """Label the next hex in one of `DIRECTIONS`, whether or not it is on the sheet."""
        q, r = self.grid.axial(h)
        dq, dr = DIRECTIONS[direction % 6]
        return self.grid.label(q + dq, r + dr)

    def _around(self, h: str) -> tuple[str, ...]:
        around = (self.toward(h, direction) for direction in range(6))
        return tuple(n for n in around if self.endless or n in self._terrain)
