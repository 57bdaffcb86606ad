"""Sets of hexes as the bits of an integer, which the search can compare and look up quickly."""

from collections.abc import Iterable
from functools import lru_cache

from hexnb.engine.caching import LazyTable
from hexnb.games.hack_and_sack.rules.components import Setup


class Masks:
    """A bit for each hex and pad."""

    def __init__(self, setup: Setup) -> None:
        self._places = ["", *sorted(setup.neighbors.keys() | setup.pads.keys())]
        self.bit = {h: 1 << n for n, h in enumerate(self._places[1:])}
        self.ring = {h: self.of(setup.neighbors.get(h, ())) for h in self.bit}
        self.cities = self.of(setup.cities)
        self.ground = {unit_type: self.of(hexes) for unit_type, hexes in setup.ground.items()}
        # By a hex and a distance, the hexes that are no farther from it.
        self.disc: LazyTable[tuple[str, int], int] = LazyTable(self._disc)

    def of(self, hexes: Iterable[str]) -> int:
        """Make the mask of some hexes."""
        mask = 0
        for h in hexes:
            mask |= self.bit[h]
        return mask

    def hexes(self, mask: int) -> list[str]:
        """List the hexes of a mask."""
        found = []
        while mask:
            found.append(h := self._places[mask.bit_length()])
            mask ^= self.bit[h]
        return found

    def beside(self, mask: int) -> int:
        """Give the hexes that touch any in a mask."""
        found = 0
        for h in self.hexes(mask):
            found |= self.ring[h]
        return found

    def _disc(self, circle: tuple[str, int]) -> int:
        h, radius = circle
        if not radius:
            return self.bit[h]
        return (inner := self.disc[h, radius - 1]) | self.beside(inner)


masks_for = lru_cache(maxsize=4)(Masks)
