"""Areas of a sheet as sets of bits, since each hnakra chooses among hundreds of hexes a turn."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from operator import or_

from hexnb.engine.hexes import HexMap
from hexnb.games.hnakra_wars.rules.components import GRID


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
        gaps = range(self._map.distance(center, away_from) + radius)
        # Only the edge of the sheet can keep it from the whole distance.
        if gaps and (rim := disk & ~self._disk(away_from, gaps[-1])):
            return self._hexes(rim)
        most = bisect_left(gaps, True, key=lambda gap: not disk & ~self._disk(away_from, gap))
        return self._hexes(disk & ~self._disk(away_from, most - 1) if most else disk)


areas_of = lru_cache(maxsize=16)(Areas)
