"""What the expert works out once for a game: distances, marches and the combat table."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from hexnb.engine.caching import LazyTable
from hexnb.games.hack_and_sack.players.distances import distances, march_costs
from hexnb.games.hack_and_sack.rules.combat import read_table
from hexnb.games.hack_and_sack.rules.components import COLUMNS, Setup
from hexnb.games.hack_and_sack.rules.units import BRUCE, CENTURION, SPACE, WATER


class Lookups:
    """Tables that depend on the components alone."""

    def __init__(self, setup: Setup) -> None:
        self.setup, hexmap = setup, setup.map
        self.neighbors = setup.neighbors
        self.distance = distances(hexmap)
        self.cities_beside: LazyTable[str, list[str]] = LazyTable(
            lambda h: [n for n in self.neighbors[h] if n in setup.cities]
        )
        self.nearest_city: LazyTable[str, list[str]] = LazyTable(self._nearest_city)
        # The kinds that can matter to a battle without touching an enemy.
        self.far_reaching = {
            kind
            for kind, c in setup.counters.items()
            if c.range > 1 or c.like in (CENTURION, BRUCE)
        }
        self.roads = {*hexmap.hexes_of("road"), *setup.cities}
        self.faded = lru_cache(maxsize=1 << 8)(self._faded)
        # By whether the defender is in a city, then column.
        self.results = [[self._results(c, city) for c in COLUMNS] for city in (False, True)]

    def _nearest_city(self, h: str) -> list[str]:
        """List the city that a unit in a hex is gathering at: one, or none if all are far."""
        near = [city for city in self.setup.cities if self.distance[city][h] <= 3]
        return sorted(near, key=lambda city: self.distance[city][h])[:1]

    def _results(self, column: str, city: bool) -> list[tuple[str, float]]:
        falls = Counter(read_table(self.setup, column, die, city) for die in range(1, 7))
        return [(result, count / 6) for result, count in falls.items() if result != "nr"]

    def way_to(self, unit_type: str, goal: str) -> Mapping[str, float]:
        """Tabulate the MP from each hex to a goal. A water unit need only get beside it."""
        if unit_type == SPACE:
            return self.distance[goal]
        goals = (goal, *self.neighbors[goal]) if unit_type == WATER else (goal,)
        return march_costs(self.setup.networks[unit_type], goals)

    def _faded(
        self, unit_type: str, goals: tuple[str, ...], fade: float
    ) -> LazyTable[str, tuple[float, ...]]:
        """Tabulate by hex what is left of each goal's pull, if each MP keeps `fade` of it."""
        ways = [self.way_to(unit_type, goal) for goal in goals]
        return LazyTable(lambda h: tuple([fade ** way[h] for way in ways]))


lookups_for = lru_cache(maxsize=4)(Lookups)
