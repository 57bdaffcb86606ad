"""Zones of control."""

from collections.abc import Callable, Iterable

Touching = Callable[[str], Iterable[str]]
"""Gives the neighbors of a hex that nothing impassable parts from it."""


def zone_of(hexes: Iterable[str], touching: Touching) -> frozenset[str]:
    """Give the hexes that units standing in these control."""
    return frozenset(near for h in hexes for near in touching(h))
