"""Where a unit can go (VII): searches over its steps, kept for as long as they hold."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from math import inf

from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.steps import Mover, mover_of, network_of, why_immobile
from hexnb.games.hack_and_sack.rules.terrain import Network
from hexnb.games.hack_and_sack.rules.units import SPACE, Unit
from hexnb.kit.paths import Leg, Route, search

_LegList = list[Leg[str]]
_Legs = Callable[[str], _LegList]


def routes(state: State, unit: Unit) -> Mapping[str, Route[str]]:
    """Find the likeliest, then cheapest, route to each hex where a unit may stop, best first."""
    if why_immobile(state, unit):
        return {}
    mover = mover_of(state, unit)
    start, points, network = mover.start, mover.points, mover.network
    if state.counter(unit).type == SPACE:
        flights, at = _flights(start, points, _flight_legs(mover)), state.at
        return {h: route for h, route in flights.items() if h not in at}
    # What lies beyond its range is left out, so that a move elsewhere forces no new search.
    area = range_on_empty_map(start, points, network)
    return _marches(start, points, network, area.intersection(mover.blocked), area & mover.halts)


@lru_cache(maxsize=16)
def open_legs(network: Network) -> _Legs:
    """Give the steps from each hex of an empty map."""
    return cache(Mover("", inf, network, (), frozenset()).legs)


@lru_cache(maxsize=16)
def _shared_legs(network: Network, blocked: tuple[str, ...], halts: frozenset[str]) -> _Legs:
    """Remember the steps among some obstacles, for every unit that faces the same."""
    return cache(_legs_among(network, frozenset(blocked), halts))


def _legs_among(network: Network, blocked: frozenset[str], halts: frozenset[str]) -> _Legs:
    """Work out again only the steps from hexes that are next to an obstacle."""
    hindered, unhindered = Mover("", inf, network, blocked, halts).legs, open_legs(network)
    obstacles, links = blocked | halts, network.links
    return lambda h: unhindered(h) if obstacles.isdisjoint(links[h]) else hindered(h)


def _flight_legs(mover: Mover) -> _Legs:
    """Friends do not hinder a flight, so a side's ships share their steps for a whole phase."""
    return _shared_legs(mover.network, tuple(mover.blocked), mover.halts)


@lru_cache(maxsize=1 << 7)
def _flights(start: str, points: float, legs: _Legs) -> Mapping[str, Route[str]]:
    # Steps in the air are equal and come in the order of their labels, so the first found is best.
    return search(start, legs, points)


@lru_cache(maxsize=1 << 10)
def _marches(
    start: str, points: float, network: Network, blocked: frozenset[str], halts: frozenset[str]
) -> Mapping[str, Route[str]]:
    found = search(start, _legs_among(network, blocked, halts), points, tie=tuple)
    return {route[2][-1]: route for route in sorted(found.values())}


@lru_cache(maxsize=1 << 11)
def range_on_empty_map(start: str, points: float, network: Network) -> frozenset[str]:
    """Find the places that a unit could get to on an empty map."""
    return frozenset(search(start, open_legs(network), points))


def smallest_moves(state: State, unit: Unit) -> tuple[list[str], Collection[str]]:
    """List where a unit can get by one step or a hop over occupied hexes, and the hexes hopped."""
    if unit.stopped or (points := points_left(state, unit)) <= 0 or why_immobile(state, unit):
        return [], ()
    roster, steps = state.roster, network_of(state, unit).links[unit.hex]
    at, berths, stops = roster.at, roster.berths, []
    for to, cost, _ in steps.values():
        if cost <= points and to not in at and to not in berths:
            stops.append(to)
    if len(stops) == len(steps) or state.setup.counters[unit.kind].type != SPACE:
        return stops, ()
    legs, stops = mover_of(state, unit).legs, []
    paid, overflown = {unit.hex: 0.0}, [unit.hex]
    for h in overflown:
        for to, cost, _, halts in legs(h):
            if to not in paid and (total := paid[h] + cost) <= points:
                paid[to] = total
                if to not in at:
                    stops.append(to)
                elif not halts:
                    overflown.append(to)
    return stops, overflown[1:]


def flight_to(mover: Mover, to: str) -> Route[str] | None:
    """Find the best flight to a place that is more than one step away."""
    # Most are a hop over one hex, which has to touch both ends.
    for over, first, _, halts in mover.legs(mover.start, mover.network.links[to]):
        for _, second, _, _ in () if halts else mover.legs(over, (to,)):
            if first + second <= mover.points:
                return 0, first + second, (over, to)
    return search(mover.start, _flight_legs(mover), mover.points, goal=to).get(to)
