"""Where a unit can go (VII): searches over its steps, kept for as long as they hold."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache, partial

from hexnb.games.hack_and_sack.rules.mover import Mover, legs
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.steps import barriers, mover_of, why_immobile
from hexnb.games.hack_and_sack.rules.terrain import Network
from hexnb.games.hack_and_sack.rules.units import Unit
from hexnb.kit.paths import Leg, Route, flood, search

_Legs = Callable[[str], list[Leg[str]]]


def routes(state: State, unit: Unit) -> Mapping[str, Route[str]]:
    """Find the likeliest, then cheapest, route to each hex where a unit may stop, best first.

    This knows nothing of house rules. `movement.outlooks` does.
    """
    mover = mover_of(state, unit)
    if why_immobile(state, unit, mover):
        return {}
    start, points, network, at = unit.hex, points_left(state, unit), mover.network, state.at
    if mover.flies:
        flights = _flights(start, points, _flight_legs(state, mover))
        found = dict(flights)
        for h in at.keys() & found.keys():
            del found[h]
        return found
    # What lies beyond its range is left out, so that a move elsewhere forces no new search.
    area = range_on_empty_map(start, points, network)
    blocked = area.intersection(barriers(state, mover))
    return _marches(start, points, network, blocked, area & mover.halts)


@lru_cache(maxsize=16)
def open_legs(network: Network) -> _Legs:
    """Give the steps from each hex of an empty map."""
    return cache(partial(legs, network, (), ()))


@lru_cache(maxsize=16)
def _shared_legs(network: Network, blocked: tuple[str, ...], halts: frozenset[str]) -> _Legs:
    """Remember the steps among some obstacles, for every unit that faces the same."""
    return cache(_legs_among(network, frozenset(blocked), halts))


def _legs_among(network: Network, blocked: frozenset[str], halts: frozenset[str]) -> _Legs:
    """Work out again only the steps from hexes that are next to an obstacle."""
    hindered, unhindered = partial(legs, network, blocked, halts), open_legs(network)
    obstacles, links = blocked | halts, network.links
    return lambda h: unhindered(h) if obstacles.isdisjoint(links[h]) else hindered(h)


def _flight_legs(state: State, mover: Mover) -> _Legs:
    """Friends do not hinder a flight, so a side's ships share their steps for a whole phase."""
    return _shared_legs(mover.network, tuple(barriers(state, mover)), mover.halts)


@lru_cache(maxsize=1 << 7)
def _flights(start: str, points: float, steps: _Legs) -> Mapping[str, Route[str]]:
    # Steps in the air are equal and come in the order of their labels, so the first found is best.
    return flood(start, steps, points)


@lru_cache(maxsize=1 << 10)
def _marches(
    start: str, points: float, network: Network, blocked: frozenset[str], halts: frozenset[str]
) -> Mapping[str, Route[str]]:
    steps = _legs_among(network, blocked, halts)
    found = search(start, steps, points, cheapest=network.cheapest, tie=tuple)
    return {route[2][-1]: route for route in sorted(found.values())}


@lru_cache(maxsize=1 << 11)
def range_on_empty_map(start: str, points: float, network: Network) -> frozenset[str]:
    """Find the places that a unit could get to on an empty map."""
    return frozenset(search(start, open_legs(network), points, cheapest=network.cheapest))


def smallest_moves(state: State, unit: Unit) -> tuple[list[str], list[str]]:
    """List where a unit can get by one step or a hop over occupied hexes, and the hexes hopped."""
    points = points_left(state, unit)
    if points <= 0 or why_immobile(state, unit, mover := mover_of(state, unit)):
        return [], []
    roster, network = state.roster, mover.network
    at, berths, steps = roster.at, roster.berths, network.links[unit.hex]
    stops, taken = [], []
    for to, cost, _ in steps.values():
        if to in at:
            taken.append(to)
        elif cost <= points and to not in berths:
            stops.append(to)
    if not (taken and mover.flies):
        return stops, []
    blocked, halts = barriers(state, mover), mover.halts
    # Each hex that it can pass over, with the MP then left. The list grows as it is read.
    overflown = []
    for h, cost, _, ends in legs(network, blocked, halts, unit.hex, taken):
        if cost < points and not ends:
            overflown.append((h, points - cost))
    seen = {unit.hex, *steps}
    for h, left in overflown:
        for to, cost, _, ends in legs(network, blocked, halts, h):
            if to not in seen and cost <= left:
                seen.add(to)
                if to not in at:
                    stops.append(to)
                elif cost < left and not ends:
                    overflown.append((to, left - cost))
    return stops, [h for h, _ in overflown]


def flight_to(state: State, unit: Unit, to: str) -> tuple[str, ...]:
    """Find the best path for a flight of more than one step, if there is one."""
    mover, points = mover_of(state, unit), points_left(state, unit)
    network, blocked, halts = mover.network, barriers(state, mover), mover.halts

    def through(h: str, left: float, among: tuple[Collection[str] | None, ...]) -> tuple[str, ...]:
        for n, cost, _, ends in legs(network, blocked, halts, h, among[0]):
            if cost <= left and n == to:
                return (to,)
            if cost < left and not ends and (rest := through(n, left - cost, among[1:])):
                return (n, *rest)
        return ()

    # Most are short hops, whose last step but one has to touch the end. They need no full search.
    last_two = network.links[to], (to,)
    if path := through(unit.hex, points, last_two) or through(unit.hex, points, (None, *last_two)):
        return path
    route = _flights(unit.hex, points, _flight_legs(state, mover)).get(to)
    return route[2] if route else ()
