"""Terrain, roads and cities (VII): the steps that an empty map allows, and what they cost."""

from collections.abc import Mapping
from dataclasses import dataclass
from sys import intern

from hexnb.engine.caching import cached
from hexnb.engine.hexes import HexMap
from hexnb.games.hack_and_sack.rules.units import FRIGATE, LAND, SPACE, WATER

ROADS = ("road", "city")
# A step's end, its MP and its traffic rolls.
Link = tuple[str, float, int]


@dataclass(frozen=True, eq=False)
class Network:
    """The steps that terrain allows one type of unit, by where they start and where they end."""

    links: Mapping[str, Mapping[str, Link]]

    @cached
    def cheapest(self) -> float:
        """The least MP that any step takes."""
        return min((mp for ends in self.links.values() for _, mp, _ in ends.values()), default=0)


def neighbors_of(hexmap: HexMap, h: str) -> tuple[str, ...]:
    """List a hex's neighbors with one string for each label, which dicts find much faster."""
    return tuple(map(intern, hexmap.neighbors(h)))


def ground_of(hexmap: HexMap) -> dict[str, frozenset[str]]:
    """VII, HS-68: the hexes in which each type of unit can stand."""
    water = set(hexmap.hexes_of("water"))
    ports = {h for h in hexmap.hexes_of("city") if water & set(hexmap.neighbors(h))}
    return {
        LAND: frozenset(h for h in hexmap.hexes if hexmap.terrain(h) in ("land", *ROADS)),
        WATER: frozenset(water | ports),
        SPACE: frozenset(hexmap.hexes),
    }


def networks_of(
    hexmap: HexMap, pads: tuple[str, ...], costs: Mapping[str, int]
) -> dict[str, Network]:
    """VII: each type of unit's steps, and under `FRIGATE` those that lead to the pads as well.

    `costs` has the MP to enter each hex of a new terrain.
    """
    return {
        LAND: by_land(hexmap, costs, road_cost=0.5),
        WATER: _by_water(hexmap, costs),
        SPACE: _by_air(hexmap, ()),
        FRIGATE: _by_air(hexmap, pads),
    }


def by_land(hexmap: HexMap, costs: Mapping[str, int], road_cost: float) -> Network:
    """VII, HS-17: getting onto a road takes a traffic roll, and going along one is cheap."""
    dry = ground_of(hexmap)[LAND]

    def link(h: str, to: str) -> Link:
        if hexmap.terrain(to) not in ROADS:
            return to, costs.get(to, 1), 0
        return (to, road_cost, 0) if hexmap.terrain(h) in ROADS else (to, 1, 1)

    return Network(
        {h: {to: link(h, to) for to in neighbors_of(hexmap, h) if to in dry} for h in dry}
    )


def _by_water(hexmap: HexMap, costs: Mapping[str, int]) -> Network:
    """VII, HS-18: to a ship, a port is one more hex of water."""
    afloat = ground_of(hexmap)[WATER]
    links = {to: (to, costs.get(to, 1), 0) for to in map(intern, afloat)}
    return Network(
        {h: {to: links[to] for to in neighbors_of(hexmap, h) if to in afloat} for h in afloat}
    )


def _by_air(hexmap: HexMap, pads: tuple[str, ...]) -> Network:
    """VII, HS-67: all terrain is alike to a spaceship, and a pad is one step from its gates."""
    ends = {h: set(neighbors_of(hexmap, h)) for h in hexmap.hexes}
    for pad in pads:
        ends[pad] = set(hexmap.gates(pad))
        for gate in ends[pad]:
            ends[gate].add(pad)
    return Network({h: {to: (to, 1, 0) for to in sorted(near)} for h, near in ends.items()})
