"""Distances in bulk, since every hnakra and every gun measures its range to hundreds of hexes.

Each hex has a number, chosen so that the offset from one hex to another is a subtraction.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from math import isqrt

from hexnb.engine.hexes import HexMap, axial_distance
from hexnb.games.hnakra_wars.rules.components import GRID

# Wider than any label can count, so no two offsets are alike.
_WIDTH = 10_000_019


@lru_cache(maxsize=1 << 14)
def hex_number(h: str) -> int:
    """Write a hex's two axial coordinates as one number."""
    q, r = GRID.axial(h)
    return q * _WIDTH + r


@lru_cache(maxsize=1 << 14)
def _length(offset: int) -> int:
    q = round(offset / _WIDTH)
    return axial_distance((q, offset - q * _WIDTH), (0, 0))


def ranges(h: str, numbers: Iterable[int]) -> list[int]:
    """Count the steps from a hex to each of some numbered hexes."""
    here = hex_number(h)
    return [_length(number - here) for number in numbers]


def nearest_to(targets: Iterable[str], hexes: Sequence[str]) -> str:
    """Pick the first of the hexes that are nearest to any of the targets."""
    numbers = [*map(hex_number, hexes)]
    rows = (ranges(target, numbers) for target in targets)
    _, index = min((gap := min(row), row.index(gap)) for row in rows)
    return hexes[index]


@lru_cache(maxsize=64)
def _ring(radius: int) -> list[int]:
    span = range(-radius, radius + 1)
    return [q * _WIDTH + r for q in span for r in span if axial_distance((q, r), (0, 0)) == radius]


def clearance(h: str, numbers: Set[int]) -> int:
    """Count the steps from a hex to the nearest of some numbered hexes."""
    # In a crowd it is quicker to look outward, while the rings hold fewer hexes than the crowd.
    here = hex_number(h)
    for radius in range(isqrt(len(numbers) // 4)):
        if not numbers.isdisjoint(map(here.__add__, _ring(radius))):
            return radius
    return min(ranges(h, numbers))


@lru_cache(maxsize=16)
def _sheet(hexmap: HexMap) -> tuple[dict[int, str], list[int]]:
    """Give the label of each numbered hex, and the numbers of those on the edge."""
    edge = [hex_number(h) for h in hexmap.hexes if len(hexmap.neighbors(h)) < 6]
    return {hex_number(h): h for h in hexmap.hexes}, edge


@lru_cache(maxsize=1024)
def rim(hexmap: HexMap, h: str, radius: int) -> Mapping[int, str]:
    """Outline the part of the sheet that is within a radius: each hex under its number."""
    here, (labels, edge) = hex_number(h), _sheet(hexmap)
    ring = {n: labels[n] for offset in _ring(radius) if (n := here + offset) in labels}
    return ring | {n: labels[n] for n in edge if _length(n - here) < radius}
