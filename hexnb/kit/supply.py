"""Supply lines."""

from collections.abc import Container, Iterable
from math import inf

from hexnb.kit.paths import Leg, search
from hexnb.kit.zones import Touching


def supplied(
    sources: Iterable[str], touching: Touching, blocked: Container[str], length: float = inf
) -> frozenset[str]:
    """Give the hexes from which a line of at most `length` steps runs to a source.

    A line may start in a blocked hex, so that the answer holds for a unit that moves there.
    """

    def legs(here: str) -> Iterable[Leg[str]]:
        # One search does for all sources, from a place off the map that has a free leg to each.
        onward, cost = (touching(here), 1) if here else (sources, 0)
        return ((h, cost, 0, h in blocked) for h in onward)

    return frozenset(search("", legs, length))
