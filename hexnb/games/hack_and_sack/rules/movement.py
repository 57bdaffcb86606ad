"""Movement (VII): terrain, roads and traffic, zones of control, and the Senator's hold."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules import jokes
from hexnb.games.hack_and_sack.rules.components import KRYLON, LAND, ROADS, SPACE, Link
from hexnb.games.hack_and_sack.rules.state import COW, FRIGATE, SENATOR, State, Step, Unit
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left, road_cost, traffic_limit


class Route(NamedTuple):
    """A way to a hex. Routes sort by their traffic rolls, then by their cost."""

    rolls: int
    cost: float
    path: tuple[str, ...]


def zone_against(state: State, unit: Unit) -> set[str]:
    """VII, HS-14: the hexes where an enemy of this unit's type would stop it."""
    zone: set[str] = set()
    if state.setup.options["zones_of_control"]:
        counters, neighbors = state.setup.counters, state.setup.map.neighbors
        side, own_type = unit.side, counters[unit.kind].type
        for other in state.at.values():
            if other.side != side and counters[other.kind].type == own_type:
                zone.update(neighbors(other.hex))
    return zone


def in_zone(state: State, unit: Unit, h: str) -> bool:
    """VII, HS-14: ask `zone_against` about one hex, without working out the rest."""
    setup, at, counters, side = state.setup, state.at, state.setup.counters, unit.side
    for n in setup.map.neighbors(h):
        if n in at and at[n].side != side and counters[at[n].kind].type == counters[unit.kind].type:
            return bool(setup.options["zones_of_control"])
    return False


def held_by_senator(state: State, unit: Unit, h: str) -> bool:
    """V.8, HS-20: a Krylon land unit beside the Senator cannot move, zones of control or none."""
    if unit.side != KRYLON or state.setup.counters[unit.kind].type != LAND:
        return False
    return SENATOR in [other.kind for other in state.beside(h)]


def _stops_in(state: State, unit: Unit, h: str) -> bool:
    """VII, V.8: a zone of control ends a move. Without zones, the Senator still does."""
    stops = in_zone if state.setup.options["zones_of_control"] else held_by_senator
    return stops(state, unit, h)


def why_immobile(state: State, unit: Unit) -> tuple[str, str] | None:
    """Give the reason, less the unit's name, and the rule if a unit cannot be ordered to move."""
    if unit.stopped:
        return "has finished its move for this turn.", "VII"
    if unit.carrier:
        return "is aboard a ship, and must be unloaded first.", "III.E"
    if unit.kind == COW:
        return "takes no orders: she wanders where the die sends her.", "V.9"
    if unit.confused:
        return "is Confused, and goes only where the die sends it.", "VII"
    if unit.hex in state.setup.pads and unit.kind != FRIGATE:
        return "can leave the pad only aboard a Star Frigate.", "VI.1"
    if held_by_senator(state, unit, unit.hex):
        return "is held by the Senator's filibuster until he leaves or it is airlifted.", "V.8"
    return None


def links(state: State, unit: Unit) -> Mapping[str, tuple[Link, ...]]:
    """VII: the steps that terrain allows this unit, by hex. Only Frigates use the pads."""
    setup = state.setup
    return (
        setup.frigate_links if unit.kind == FRIGATE else setup.links[setup.counters[unit.kind].type]
    )


def link_to(state: State, unit: Unit, h: str, to: str) -> Link | None:
    """Find the step from one hex straight to another, if terrain allows this unit one."""
    for link in links(state, unit).get(h, ()):
        if link.to == to:
            return link
    return None


def occupant(state: State, unit: Unit, h: str) -> Unit | None:
    """III.C: the other unit that keeps this one from stopping in a hex or on a pad."""
    if h in state.setup.pads:
        return next((u for u in state.on_pad(h) if u.kind == FRIGATE and u.id != unit.id), None)
    other = state.at.get(h)
    return other if other and other.id != unit.id else None


def _may_overfly(state: State, unit: Unit, other: Unit) -> bool:
    """III.C: a spaceship passes over anything but an enemy spaceship."""
    counters = state.setup.counters
    if counters[unit.kind].type != SPACE or other.hex in state.setup.pads:
        return False
    return other.side == unit.side or counters[other.kind].type != SPACE


def routes(state: State, unit: Unit) -> dict[str, Route]:
    """Find the likeliest, then cheapest, route to each hex where the unit may stop."""
    return {path[-1]: Route(rolls, cost, path) for rolls, cost, path in _search(state, unit)}


def _search(state: State, unit: Unit) -> Iterator[tuple[int, float, tuple[str, ...]]]:
    """Yield the fields of each hex's best route, the best routes first."""
    if why_immobile(state, unit):
        return iter(())
    if state.counter(unit).type == SPACE:
        return ((0, len(path), path) for path in _flights(state, unit))
    return _marches(state, unit)


def _marches(state: State, unit: Unit) -> Iterator[tuple[int, float, tuple[str, ...]]]:
    """Search by land or water, where roads and traffic make steps unequal."""
    at, steps = state.at, links(state, unit)
    budget, on_road = points_left(state, unit), road_cost(state)
    stops = zone_against(state, unit)
    if not state.setup.options["zones_of_control"]:
        near = [
            h for u in at.values() if u.kind == SENATOR for h in state.setup.map.neighbors(u.hex)
        ]
        stops.update(h for h in near if held_by_senator(state, unit, h))
    # A route with more rolls is still worth following if it is cheaper: it may get farther.
    cheapest: dict[str, float] = {}
    queue: list[tuple[int, float, tuple[str, ...], str]] = [(0, 0, (), unit.hex)]
    while queue:
        rolls, cost, path, here = heappop(queue)
        if here in cheapest:
            if cost >= cheapest[here]:
                continue
        elif path:
            yield rolls, cost, path
        cheapest[here] = cost
        if cost >= budget or (path and here in stops):
            continue
        for to, along_road, traffic in steps[here]:
            total = cost + (on_road if along_road else 1)
            if total <= budget and to not in at and (to not in cheapest or total < cheapest[to]):
                heappush(queue, (rolls + traffic, total, (*path, to), to))


def _flights(state: State, unit: Unit) -> Iterator[tuple[str, ...]]:
    """Yield a spaceship's paths, the shortest first."""
    at, next_to = state.at, state.setup.next_to
    seen, zone = {unit.hex, *_closed_pads(state, unit)}, zone_against(state, unit)
    paths: list[tuple[str, ...]] = [()]
    for _ in range(int(points_left(state, unit))):
        shorter, paths = paths, []
        for path in shorter:
            for to in next_to[path[-1] if path else unit.hex]:
                if to in seen:
                    continue
                seen.add(to)
                longer = (*path, to)
                if to not in at:
                    yield longer
                if to not in zone and (to not in at or _may_overfly(state, unit, at[to])):
                    paths.append(longer)


def _closed_pads(state: State, unit: Unit) -> Sequence[str]:
    """VII: only a Frigate enters a pad, and only one that has no other."""
    pads = state.setup.pads
    return [pad for pad in pads if occupant(state, unit, pad)] if unit.kind == FRIGATE else pads


def next_stops(state: State, unit: Unit) -> tuple[list[str], Container[str]]:
    """List the smallest moves open to a unit: one hex, or a hop over occupied hexes.

    Give too the places where another unit's coming or going could change them.
    """
    setup, at, left = state.setup, state.at, points_left(state, unit)
    near = setup.vicinity[unit.hex]
    if left <= 0 or why_immobile(state, unit):
        return [], near
    unit_type = setup.counters[unit.kind].type
    if unit_type == SPACE:
        return _hops(state, unit, left)
    steps = setup.links[unit_type][unit.hex]
    if left >= 1:
        return [to for to, _, _ in steps if to not in at], near
    return [to for to, road, _ in steps if road and to not in at and left >= road_cost(state)], near


def _hops(state: State, unit: Unit, left: float) -> tuple[list[str], Container[str]]:
    """Do `next_stops` for a spaceship, which flies on over occupied hexes to a vacant one."""
    at, next_to, vicinity = state.at, state.setup.next_to, state.setup.vicinity
    seen = watched = vicinity[unit.hex]
    ring = [(h, 1) for h in next_to[unit.hex]] if left >= 1 else []
    stops = []
    for h, cost in ring:
        if h not in at:
            stops.append(h)
        elif cost + 1 <= left and _may_overfly(state, unit, at[h]):
            watched |= vicinity[h]
            if not in_zone(state, unit, h):
                ring += [(n, cost + 1) for n in next_to[h] if n not in seen]
                seen |= vicinity[h]
    if not seen.isdisjoint(state.setup.pads):
        closed = _closed_pads(state, unit)
        stops = [h for h in stops if h not in closed]
    return stops, watched


def chance_of(state: State, route: Route) -> Fraction:
    """VII: the chance of finding a break at every traffic roll of a route."""
    return _chance(traffic_limit(state), route.rolls)


@lru_cache(maxsize=64)
def _chance(limit: int, rolls: int) -> Fraction:
    return Fraction(limit, 6) ** rolls


def plan_path(state: State, unit: Unit, to: str) -> tuple[str, ...]:
    """Choose the path for an order that names only its end, or say why there is none."""
    if to == unit.hex:
        raise _refusal(state, unit, f"is already in {state.place(to)}.")
    if link_to(state, unit, unit.hex, to):
        # No detour onto a neighboring hex saves a roll or a point.
        return (to,)
    for _, _, path in _search(state, unit):
        if path[-1] == to:
            return path
    _check_terrain(state, unit, to)
    if other := occupant(state, unit, to):
        raise _taken(state, to, other)
    name, left = state.name(unit), points_left(state, unit)
    alone = state.evolve(units={unit.id: unit})
    if to in routes(alone, unit):
        raise IllegalAction(
            f"{name} cannot get to {state.place(to)}: other units block the way, "
            "or an enemy zone of control would stop it first.",
            "VII",
        )
    raise IllegalAction(f"{state.place(to)} is too far for {name}, with {left:g} MP left.", "VII")


def _refusal(state: State, unit: Unit, what: str) -> IllegalAction:
    return IllegalAction(f"{state.name(unit)} {what}", "VII")


def _taken(state: State, h: str, other: Unit) -> IllegalAction:
    return IllegalAction(
        f"{state.name(other)} is in {state.place(h)}, and there is room for only one.", "III.C"
    )


def _check_terrain(state: State, unit: Unit, h: str) -> None:
    unit_type = state.counter(unit).type
    if h in state.setup.pads:
        if unit.kind != FRIGATE:
            raise IllegalAction("Only Star Frigates can move onto a Landing Pad.", "VII")
    elif h not in state.setup.ground[unit_type]:
        terrain = state.setup.map.terrain(h).replace("-", " ")
        raise IllegalAction(
            f"{state.name(unit)} is a {unit_type} unit, and cannot enter {h} ({terrain}).", "VII"
        )


def _check_path(state: State, unit: Unit, path: tuple[str, ...]) -> list[Link]:
    """VII: refuse a path before any die is rolled for it."""
    steps: list[Link] = []
    here, left = unit.hex, points_left(state, unit)
    for index, h in enumerate(path):
        if index and _stops_in(state, unit, here):
            raise _refusal(state, unit, f"must stop in {here}, an enemy zone of control.")
        link = link_to(state, unit, here, h)
        if link is None:
            _check_terrain(state, unit, h)
            raise _refusal(state, unit, f"cannot step from {here} straight to {h}.")
        other = occupant(state, unit, h)
        if other and (index == len(path) - 1 or not _may_overfly(state, unit, other)):
            raise _taken(state, h, other)
        left -= road_cost(state) if link.along_road else 1
        if left < 0:
            raise _refusal(state, unit, f"has too few MP left to enter {state.place(h)}.")
        steps.append(link)
        here = h
    return steps


def finds_break(step: Step) -> bool:
    """VII: roll for a break in traffic."""
    return step.roll("traffic") <= traffic_limit(step.state)


def relocate(step: Step, unit: Unit) -> None:
    """HS-28: put a changed unit down, with its cargo in its hex."""
    state = step.state
    cargo = state.cargo(unit) if state.counter(unit).capacity else ()
    step.put(unit, *(replace(passenger, hex=unit.hex) for passenger in cargo))


def move(step: Step, unit: Unit, to: str, path: tuple[str, ...]) -> None:
    """VII, HS-16: move hex by hex, rolling at each step onto a road, until done or stopped."""
    state = step.state
    if refusal := why_immobile(state, unit):
        raise IllegalAction(f"{state.name(unit)} {refusal[0]}", refusal[1])
    trail, spent, ending = [unit.hex], unit.spent, ""
    for link in _check_path(state, unit, path or plan_path(state, unit, to)):
        if link.traffic and not finds_break(step):
            ending = f"finds no break in the traffic at {state.place(link.to)}"
            break
        trail.append(link.to)
        spent += road_cost(state) if link.along_road else 1
        if _stops_in(state, unit, link.to):
            ending = "stops in an enemy zone of control"
    step.state = state.after_move(replace(unit, hex=trail[-1], spent=spent, stopped=bool(ending)))
    went = f"moves from {state.place(unit.hex)} to {state.place(trail[-1])}" if trail[1:] else ""
    text = f"{state.name(unit)} {went}{' and ' if went and ending else ''}{ending}."
    step.log("move", text, "VII", unit.side, units=[unit.id], path=trail)
    terrain = state.setup.map.terrain
    if len(trail) > 2 and terrain(trail[-2]) in ROADS and terrain(trail[-1]) == "land":
        jokes.turn_signal(step, unit)
