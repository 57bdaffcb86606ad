"""What the expert works out once for a game: distances, marches and the combat table."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from typing import TypeVar

from hexnb.games.hack_and_sack.rules.combat import read_table
from hexnb.games.hack_and_sack.rules.components import COLUMNS, LAND, WATER, Setup

K = TypeVar("K")
V = TypeVar("V")
# The MP to a goal that cannot be reached.
_FAR = 99.0


class LazyTable(dict[K, V]):
    """A table that fills itself as it is read."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self.compute(key)
        return value


class Lookups:
    """Tables that depend on the components alone."""

    def __init__(self, setup: Setup) -> None:
        self.setup, hexmap = setup, setup.map
        self.neighbors: LazyTable[str, tuple[str, ...]] = LazyTable(hexmap.neighbors)
        self.distance: LazyTable[str, LazyTable[str, int]] = LazyTable(
            lambda a: LazyTable(lambda b: hexmap.distance(a, b))
        )
        self.cities_beside: LazyTable[str, list[str]] = LazyTable(
            lambda h: [n for n in self.neighbors[h] if n in setup.cities]
        )
        self.nearest_city: LazyTable[str, list[str]] = LazyTable(self._nearest_city)
        self.retreats = lru_cache(maxsize=1 << 14)(self._retreats)
        self.ranged = {kind for kind, counter in setup.counters.items() if counter.range > 1}
        self.roads = {*hexmap.hexes_of("road"), *setup.cities}
        # By type of unit, then goal, then start.
        self.march = {LAND: LazyTable(self._by_land), WATER: LazyTable(self._by_water)}
        # By whether the defender is in a city, then column.
        self.results = [[self._results(c, city) for c in COLUMNS] for city in (False, True)]

    def _nearest_city(self, h: str) -> list[str]:
        """List the city that a unit in a hex is gathering at: one, or none if all are far."""
        near = [city for city in self.setup.cities if self.distance[city][h] <= 3]
        return sorted(near, key=lambda city: self.distance[city][h])[:1]

    def _retreats(
        self, unit_type: str, h: str, winners: tuple[str, ...], length: int
    ) -> list[tuple[str, str]]:
        """List the first and last hex of each retreat that an empty map would allow."""
        links = self.setup.links[unit_type]

        def away(start: str) -> list[str]:
            gap = min([self.distance[w][start] for w in winners])
            ahead = (link.to for link in links[start])
            return [to for to in ahead if all(self.distance[w][to] > gap for w in winners)]

        if length == 1:
            return [(first, first) for first in away(h)]
        return [(first, last) for first in away(h) for last in away(first)]

    def _results(self, column: str, city: bool) -> list[tuple[str, float]]:
        falls = Counter(read_table(self.setup, column, die, city) for die in range(1, 7))
        return [(result, count / 6) for result, count in falls.items() if result != "nr"]

    def _by_land(self, goal: str) -> LazyTable[str, float]:
        return self._costs(LAND, [goal])

    def _by_water(self, goal: str) -> LazyTable[str, float]:
        return self._costs(WATER, [goal, *self.neighbors[goal]])

    def _costs(self, unit_type: str, goals: list[str]) -> LazyTable[str, float]:
        """Find the MP from each hex to the nearest goal. Waiting for traffic counts as one more."""
        links = self.setup.links[unit_type]
        costs: LazyTable[str, float] = LazyTable(lambda h: _FAR)
        queue = sorted((0.0, h) for h in goals if h in links)
        while queue:
            cost, h = heappop(queue)
            if h not in costs:
                costs[h] = cost
                for link in links[h]:
                    wait = unit_type == LAND and h in self.roads and link.to not in self.roads
                    heappush(queue, (cost + (0.5 if link.along_road else 1 + wait), link.to))
        return costs


lookups_for = lru_cache(maxsize=4)(Lookups)
