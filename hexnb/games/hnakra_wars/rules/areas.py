"""Areas of a sheet as sets of bits, since each hnakra chooses among hundreds of hexes a turn."""

from collections import defaultdict
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_

from hexnb.engine.hexes import HexMap
from hexnb.games.hnakra_wars.rules.components import GRID
from hexnb.games.hnakra_wars.rules.ranges import hex_numbers, ranges


class Areas:
    """An area is a whole number, with one bit for each hex of the sheet."""

    def __init__(self, hexmap: HexMap) -> None:
        self._map = hexmap
        self._bits = {h: 1 << bit for bit, h in enumerate(hexmap.hexes)}
        self._cubes = {h: (q, r, -q - r) for h in hexmap.hexes for q, r in [GRID.axial(h)]}
        axes = list(zip(*self._cubes.values(), strict=True))
        self._diameter = max(max(axis) - min(axis) for axis in axes)
        self._up_to = [self._half_planes(axis) for axis in axes]

    def _half_planes(self, axis: tuple[int, ...]) -> dict[int, int]:
        """Give the area in which one cube coordinate is at most so much."""
        lines: dict[int, int] = defaultdict(int)
        for bit, coordinate in enumerate(axis):
            lines[coordinate] |= 1 << bit
        limits = range(min(axis) - self._diameter - 1, max(axis) + self._diameter + 1)
        return dict(zip(limits, accumulate((lines[limit] for limit in limits), or_), strict=True))

    def _disk(self, h: str, radius: int) -> int:
        """Give the area within a radius: no cube coordinate differs by more."""
        n = min(radius, self._diameter)
        (q, r, s), (qs, rs, ss) = self._cubes[h], self._up_to
        return (
            (qs[q + n] ^ qs[q - n - 1]) & (rs[r + n] ^ rs[r - n - 1]) & (ss[s + n] ^ ss[s - n - 1])
        )

    def _hexes(self, area: int) -> list[str]:
        hexes = []
        while area:
            bit = area.bit_length() - 1
            hexes.append(self._map.hexes[bit])
            area ^= 1 << bit
        return hexes

    def nearest(self, center: str, radius: int, to: str) -> list[str]:
        """List those hexes within a radius that are nearest to a hex."""
        gap = self._map.distance(center, to) - radius
        if gap <= 0:
            return [to]
        disk = self._disk(center, radius)
        while not (area := disk & self._disk(to, gap)):
            gap += 1
        return self._hexes(area)

    def farthest(self, center: str, radius: int, away_from: str) -> list[str]:
        """List those hexes within a radius that are farthest from a hex."""
        disk = self._disk(center, radius)
        for gap in reversed(range(self._map.distance(center, away_from) + radius)):
            if area := disk & ~self._disk(away_from, gap):
                return self._hexes(area)
        return self._hexes(disk)

    def roomiest(self, hexes: list[str], crowd: tuple[str, ...]) -> list[str]:
        """Keep the hexes that are farthest from the nearest of a crowd."""
        taken, best = self._area_of(crowd), list[str]()
        room = min(ranges(hexes[0], hex_numbers(crowd)))
        for h in hexes:
            if room and self._disk(h, room - 1) & taken:
                continue
            while not self._disk(h, room) & taken:
                room, best = room + 1, []
            best.append(h)
        return best

    @lru_cache(maxsize=8)  # noqa: B019 (the areas of a map are kept anyway)
    def _area_of(self, hexes: tuple[str, ...]) -> int:
        """Write some hexes as an area."""
        return reduce(or_, map(self._bits.__getitem__, hexes))


areas_of = lru_cache(maxsize=16)(Areas)
