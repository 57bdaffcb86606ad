"""Distances in bulk, since every hnakra and every gun measures its range to hundreds of hexes.

A hex is packed into one number, so that the way from one hex to another is a subtraction.
"""

from collections.abc import Iterable, Set
from functools import lru_cache
from math import isqrt

from hexnb.engine.hexes import HexMap, axial_distance
from hexnb.games.hnakra_wars.rules.components import GRID

# Wider than any label can count, so no two ways are packed alike.
_WIDTH = 10_000_019


@lru_cache(maxsize=1 << 14)
def hex_number(h: str) -> int:
    """Write a hex as one number."""
    q, r = GRID.axial(h)
    return q * _WIDTH + r


@lru_cache(maxsize=1 << 14)
def _length(way: int) -> int:
    q = round(way / _WIDTH)
    return axial_distance((q, way - q * _WIDTH), (0, 0))


def ranges(h: str, places: Iterable[int]) -> list[int]:
    """Count the steps from a hex to each of some packed hexes."""
    here = hex_number(h)
    return [_length(place - here) for place in places]


@lru_cache(maxsize=64)
def _ring(radius: int) -> list[int]:
    span = range(-radius, radius + 1)
    return [q * _WIDTH + r for q in span for r in span if axial_distance((q, r), (0, 0)) == radius]


def clearance(h: str, places: Set[int]) -> int:
    """Count the steps from a hex to the nearest of some packed hexes."""
    # In a crowd it is quicker to look outward, while the rings hold fewer hexes than the crowd.
    here = hex_number(h)
    for radius in range(isqrt(len(places) // 4)):
        if not places.isdisjoint(map(here.__add__, _ring(radius))):
            return radius
    return min(ranges(h, places))


@lru_cache(maxsize=16)
def _sheet(hexmap: HexMap) -> tuple[dict[int, str], list[int]]:
    """Give the label of each packed hex, and those on the edge."""
    edge = [hex_number(h) for h in hexmap.hexes if len(hexmap.neighbors(h)) < 6]
    return {hex_number(h): h for h in hexmap.hexes}, edge


@lru_cache(maxsize=1024)
def rim(hexmap: HexMap, h: str, radius: int) -> dict[int, str]:
    """Outline the part of the sheet that is within a radius: each hex under its packed number."""
    here, (labels, edge) = hex_number(h), _sheet(hexmap)
    ring = {place: labels[place] for way in _ring(radius) if (place := here + way) in labels}
    return ring | {place: labels[place] for place in edge if _length(place - here) < radius}
