"""How far it is from one place to another, in tables that every game on the same map shares."""

from functools import lru_cache, partial

from hexnb.engine.caching import LazyTable
from hexnb.engine.hexes import HexMap
from hexnb.games.hack_and_sack.rules.routes import open_legs
from hexnb.games.hack_and_sack.rules.terrain import Network
from hexnb.kit.paths import Leg, costs_from

# The MP to a goal that cannot be reached.
_FAR = 99.0


@lru_cache(maxsize=8)
def distances(hexmap: HexMap) -> LazyTable[str, LazyTable[str, int]]:
    """Tabulate the hexes between two places, by one and then the other."""
    return LazyTable(lambda a: LazyTable(partial(hexmap.distance, a)))


@lru_cache(maxsize=1 << 9)
def march_costs(network: Network, goals: tuple[str, ...]) -> LazyTable[str, float]:
    """Tabulate the MP from each hex to the nearest goal. Waiting for traffic counts as one more."""
    legs = open_legs(network)

    def backward(h: str) -> list[Leg[str]]:
        inward = [(n, leg) for n in network.links[h] for leg in legs(n) if leg[0] == h]
        return [(source, cost + rolls, 0, False) for source, (_, cost, rolls, _) in inward]

    costs: LazyTable[str, float] = LazyTable(lambda h: _FAR)
    costs.update(costs_from({goal: 0 for goal in goals if goal in network.links}, backward))
    return costs
