"""What follows from the map and the enemy's hexes alone. The same questions come up all game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hexnb.engine.caching import cached
from hexnb.engine.hexes import Grid, axial_distance
from hexnb.games.classic.rules.design import MOST_UNITS, Switches
from hexnb.kit.paths import Leg, Route, search
from hexnb.kit.zones import zone_of

RULE, ZONES = "Movement", "Zones of control"
Refusal = tuple[str, str]
Hexes = frozenset[str]
_NONE: Hexes = frozenset()


@dataclass(frozen=True, eq=False)
class Ground:
    """The hexes that can be entered, with the cost of each step between them."""

    grid: Grid
    rules: Switches
    links: Mapping[str, Mapping[str, float]]

    @cached
    def cheapest(self) -> float:
        """The least that any step costs."""
        return min((cost for ends in self.links.values() for cost in ends.values()), default=0)

    def touching(self, h: str) -> Iterable[str]:
        """Give the neighbors of a hex that nothing impassable parts from it."""
        return self.links.get(h, ())

    def distance(self, a: str, b: str) -> int:
        """Count the fewest steps between two hexes, over any terrain."""
        return axial_distance(self.grid.axial(a), self.grid.axial(b))


@lru_cache(maxsize=16)
def shared_ground(
    grid: Grid, rules: Switches, links: tuple[tuple[str, tuple[tuple[str, float], ...]], ...]
) -> Ground:
    """Games on the same ground share one record of it, and so all that is cached for it."""
    return Ground(grid, rules, {h: dict(costs) for h, costs in links})


@lru_cache(maxsize=4096)
def field_of_fire(ground: Ground, h: str, reach: int) -> Hexes:
    """Give the hexes that a unit with some range could attack from a hex."""
    if reach > 1:
        return frozenset(n for n in ground.links if 0 < ground.distance(h, n) <= reach)
    return frozenset(ground.touching(h))


class Opposition(NamedTuple):
    """The ground, with the hexes that enemies stand in and those in their zones."""

    ground: Ground
    enemies: Hexes = _NONE
    zone: Hexes = _NONE

    def price(self, here: str, to: str) -> Leg[str] | Refusal:
        """Say what a step along a link costs and whether it ends the move, or why it is barred."""
        ground, enemies, zone = self
        if to in enemies:
            return f"An enemy stands in {to}. Attack it in the combat phase.", RULE
        cost, rules = ground.links[here][to], ground.rules
        if to not in zone:
            return to, cost, 0, False
        if here in zone and not rules.zone_to_zone:
            return "A unit cannot go straight from one hex of an enemy zone to another.", ZONES
        if rules.zones == "cost":
            return to, cost + rules.zone_cost, 0, False
        return to, cost, 0, True

    def near(self, start: str, budget: float) -> Opposition:
        """Forget the enemies that a move could not meet, so that many positions look alike."""
        ground, enemies, zone = self
        hexes = _vicinity(ground, start, budget)
        return Opposition(ground, enemies & hexes, zone & hexes)


@lru_cache(maxsize=256)
def opposition_of(ground: Ground, enemies: Hexes) -> Opposition:
    """Work out the zones of enemies in these hexes."""
    has_zones = ground.rules.zones != "none"
    return Opposition(ground, enemies, zone_of(enemies, ground.touching) if has_zones else _NONE)


@lru_cache(maxsize=4096)
def _vicinity(ground: Ground, start: str, budget: float) -> Hexes:
    # An enemy can only make a step dearer.
    return frozenset((start, *_walks(Opposition(ground), start, budget)))


@lru_cache(maxsize=16)
def _open_exits(ground: Ground) -> Mapping[str, list[Leg[str]]]:
    empty = Opposition(ground)
    priced = {h: [empty.price(h, to) for to in links] for h, links in ground.links.items()}
    return {h: [leg for leg in legs if len(leg) == 4] for h, legs in priced.items()}


def exits_under(opposition: Opposition) -> Callable[[str], list[Leg[str]]]:
    """Give the steps that are allowed out of a hex. Most are the same as on an empty map."""
    ground, enemies, zone = opposition
    open_exits, contested, links = _open_exits(ground), enemies | zone, ground.links

    def exits(here: str) -> list[Leg[str]]:
        if contested.isdisjoint(links[here]):
            return open_exits[here]
        allowed = []
        for leg in open_exits[here]:
            priced = opposition.price(here, leg[0]) if leg[0] in contested else leg
            if len(priced) == 4:
                allowed.append(priced)
        return allowed

    return exits if contested else open_exits.__getitem__


@lru_cache(maxsize=MOST_UNITS)
def walks(opposition: Opposition, start: str, budget: float) -> Mapping[str, Route[str]]:
    """Find the cheapest way to each hex within a budget, where no house rule has a say."""
    return _walks(opposition.near(start, budget), start, budget)


@lru_cache(maxsize=1024)
def _walks(opposition: Opposition, start: str, budget: float) -> Mapping[str, Route[str]]:
    return search(start, exits_under(opposition), budget, cheapest=opposition.ground.cheapest)
