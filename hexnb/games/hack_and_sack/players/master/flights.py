"""Where a spaceship has to stop to carry some units to their posts, and whether it has the MP."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from hexnb.engine.caching import LazyTable
from hexnb.games.hack_and_sack.players.distances import distances
from hexnb.games.hack_and_sack.players.master.masks import Masks, masks_for
from hexnb.games.hack_and_sack.players.master.memo import Memo
from hexnb.games.hack_and_sack.rules.mover import legs
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.steps import mover_of, why_immobile
from hexnb.games.hack_and_sack.rules.terrain import Network
from hexnb.games.hack_and_sack.rules.units import Unit
from hexnb.kit.paths import Leg

Range = tuple[int, ...]
"""Where a ship could be with at least 0 MP left, at least 1, and so on."""
Errand = tuple[str, str]
"""A passenger, and the hex that it is to be landed for. With no hex, it is to be loaded."""
# The most MP that a passenger is planned to walk after landing.
_WALK = 2


class _Ship(NamedTuple):
    start: str
    points: int
    halts: frozenset[str]
    around: Mapping[tuple[str, int], int]


class Flights:
    """One side's airlifts, from one position."""

    def __init__(self, state: State) -> None:
        self.state, self.masks = state, masks_for(state.setup)
        self._taken = self.masks.of([*state.at, *state.roster.berths])
        self._ships = Memo(self._ship)
        self._ranges: Memo[tuple[str, tuple[int, ...]], Range] = Memo(self._range)
        self._approach: Memo[tuple[str, str, float, int], int] = Memo(self._approach_to)
        self._drop_zones: Memo[tuple[str, str, int], int] = Memo(self._drop_zone)

    def tour(self, ship: Unit, fares: Mapping[str, str]) -> tuple[list[Errand], Range]:
        """Order the errands that take some units to their hexes, and give the range then left."""
        units, distance, here = self.state.units, distances(self.state.setup.map), ship.hex
        boarding = [(distance[here][units[n].hex], n) for n in fares if not units[n].carrier]
        loads = [(name, "") for _, name in sorted(boarding)]
        if loads:
            here = units[loads[-1][0]].hex
        landing = sorted([(distance[here][h], name, h) for name, h in fares.items() if h])
        drops = [(name, h) for _, name, h in landing]
        if (left := self.after(ship, self.stops(ship, loads + drops))) or len(drops) < 2:
            return loads + drops, left
        # Those who land first may be in the way of those who have to walk on.
        errands = loads + drops[::-1]
        return errands, self.after(ship, self.stops(ship, errands))

    def stops(self, ship: Unit, errands: Iterable[Errand]) -> tuple[int, ...]:
        """Give for each errand the hexes in which a ship could stop for it."""
        masks, found, landed = self.masks, [], 0
        free = ~self._taken | masks.bit[ship.hex]
        for name, h in errands:
            if h:
                found.append(self.drop_zone(name, h, landed) & free)
                landed |= masks.bit[h]
            else:
                h = self.state.units[name].hex
                found.append((masks.ring[h] or masks.bit[h]) & free)
        return tuple(found)

    def drop_zone(self, name: str, h: str, landed: int = 0) -> int:
        """Give the hexes from which a passenger could get to one, past those `landed`."""
        zone = self._drop_zones[name, h, 0]
        if zone & landed and zone != self.masks.ring[h]:
            zone = self._drop_zones[name, h, zone & landed]
        return zone & ~landed

    def after(self, ship: Unit, stops: tuple[int, ...]) -> Range:
        """Give a ship's range once it has made some stops. It is empty if it cannot."""
        return self._ranges[ship.id, stops]

    def _ship(self, name: str) -> _Ship:
        state, ship = self.state, self.state.units[name]
        mover = mover_of(state, ship)
        points = 0 if why_immobile(state, ship, mover) else int(points_left(state, ship))
        around = _around(self.masks, mover.network, mover.rivals, mover.halts)
        return _Ship(ship.hex, points, mover.halts, around)

    def _range(self, tour: tuple[str, tuple[int, ...]]) -> Range:
        name, stops = tour
        masks, (start, full, halts, around) = self.masks, self._ships[name]
        if not stops:
            return tuple([around[start, full - left] for left in range(full + 1)])
        before, found = self._ranges[name, stops[:-1]], [0] * (full + 1)
        for left in reversed(range(len(before))):
            # A stop that is as soon reached by way of another adds nothing.
            for h in masks.hexes(before[left] & stops[-1] & ~found[left]):
                onward = 0 if h in halts and left < full else left
                for kept in range(onward + 1):
                    found[kept] |= around[h, onward - kept]
        return tuple([hexes for hexes in found if hexes])

    def _drop_zone(self, drop: tuple[str, str, int]) -> int:
        name, h, landed = drop
        unit = self.state.units[name]
        left = points_left(self.state, unit) - (1 if unit.carrier else 2)
        if left < 0:
            return 0
        walk = 0 if unit.stopped else min(left, _WALK)
        return self._approach[unit.kind, h, walk, landed] & ~self.masks.bit[h]

    def _approach_to(self, walk: tuple[str, str, float, int]) -> int:
        kind, h, left, landed = walk
        bit, stops = self.masks.bit, self.masks.ring[h]
        if left:
            mover = mover_of(self.state, Unit("", kind, self.state.phasing, h))
            links, taken = mover.network.links, self._taken | landed
            for n in links[h]:
                _, cost, rolls = links[n][h]
                if cost <= left and not (rolls or taken & bit[n] or n in mover.halts):
                    stops |= self._approach[kind, n, left - cost, landed]
        return stops


@lru_cache(maxsize=4)
def _around(
    masks: Masks, network: Network, rivals: tuple[str, ...], halts: frozenset[str]
) -> LazyTable[tuple[str, int], int]:
    """Tabulate by hex and MP where a spaceship could fly."""
    steps: LazyTable[str, list[Leg[str]]] = LazyTable(lambda h: legs(network, rivals, halts, h))

    def fly(start: tuple[str, int]) -> int:
        h, points = start
        found = masks.bit[h]
        for to, _, _, ends in steps[h] if points else ():
            found |= masks.bit[to] if ends else table[to, points - 1]
        return found

    table: LazyTable[tuple[str, int], int] = LazyTable(fly)
    return table
