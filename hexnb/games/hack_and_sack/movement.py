"""Movement (VII): terrain, roads and traffic, zones of control, and the Senator's hold."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack import jokes
from hexnb.games.hack_and_sack.components import KRYLON, LAND, ROADS, SPACE, Link
from hexnb.games.hack_and_sack.conditions import points_left, road_cost, traffic_limit
from hexnb.games.hack_and_sack.state import COW, FRIGATE, SENATOR, State, Step, Unit


class Route(NamedTuple):
    """A way to a hex. Routes sort by their traffic rolls, then by their cost."""

    rolls: int
    cost: float
    path: tuple[str, ...]


def zone_against(state: State, unit: Unit) -> set[str]:
    """VII, HS-14: the hexes where an enemy of this unit's type would stop it."""
    if not state.box.options["zones_of_control"]:
        return set()
    counters, neighbors = state.box.counters, state.box.map.neighbors
    own_type = counters[unit.kind].type
    return {
        h
        for other in state.at.values()
        if other.side != unit.side and counters[other.kind].type == own_type
        for h in neighbors(other.hex)
    }


def stops_for(state: State, unit: Unit) -> set[str]:
    """VII, V.8: the hexes that end a move. The Senator holds even with zones of control off."""
    stops = zone_against(state, unit)
    if (
        not state.box.options["zones_of_control"]
        and unit.side == KRYLON
        and state.counter(unit).type == LAND
    ):
        stops.update(
            h
            for u in state.at.values()
            if u.kind == SENATOR
            for h in state.box.map.neighbors(u.hex)
        )
    return stops


def held_by_senator(state: State, unit: Unit) -> bool:
    """V.8, HS-20: a Krylon land unit beside the Senator cannot move."""
    if unit.side != KRYLON or state.counter(unit).type != LAND:
        return False
    return any(other.kind == SENATOR for other in state.beside(unit.hex))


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
    if unit.hex in state.box.pads and unit.kind != FRIGATE:
        return "can leave the pad only aboard a Star Frigate.", "VI.1"
    if held_by_senator(state, unit):
        return "is held by the Senator's filibuster until he leaves or it is airlifted.", "V.8"
    return None


def links(state: State, unit: Unit, h: str) -> tuple[Link, ...]:
    """VII: the steps that terrain allows this unit from a hex. Only Frigates use the pads."""
    box = state.box
    if unit.kind != FRIGATE:
        return box.links[box.counters[unit.kind].type].get(h, ())
    if h in box.pads:
        return tuple(Link(gate, False, False) for gate in box.map.gates(h))
    pads = tuple(Link(pad, False, False) for pad in box.pads if h in box.map.gates(pad))
    return box.links[box.counters[unit.kind].type].get(h, ()) + pads


def occupant(state: State, unit: Unit, h: str) -> Unit | None:
    """III.C: the other unit that keeps this one from stopping in a hex or on a pad."""
    if h in state.box.pads:
        return next((u for u in state.on_pad(h) if u.kind == FRIGATE and u.id != unit.id), None)
    other = state.at.get(h)
    return other if other and other.id != unit.id else None


def _may_overfly(state: State, unit: Unit, other: Unit) -> bool:
    """III.C: a spaceship passes over anything but an enemy spaceship."""
    if state.counter(unit).type != SPACE or other.hex in state.box.pads:
        return False
    return other.side == unit.side or state.counter(other).type != SPACE


def routes(state: State, unit: Unit, *, nearest: bool = False) -> dict[str, Route]:
    """Find the likeliest, then cheapest, route to each hex where the unit may stop.

    With `nearest`, go no farther than the first such hex along each route.
    """
    if why_immobile(state, unit):
        return {}
    budget, along_road = points_left(state, unit), road_cost(state)
    zone = stops_for(state, unit)
    found: dict[str, Route] = {}
    # A route with more rolls is still worth following if it is cheaper: it may get farther.
    cheapest: dict[str, float] = {}
    queue: list[tuple[int, float, tuple[str, ...]]] = [(0, 0, (unit.hex,))]
    while queue:
        rolls, cost, path = heappop(queue)
        here = path[-1]
        if cost >= cheapest.get(here, budget + 1):
            continue
        cheapest[here] = cost
        if len(path) > 1:
            other = occupant(state, unit, here)
            if other is None:
                found.setdefault(here, Route(rolls, cost, path[1:]))
            if here in zone or (not _may_overfly(state, unit, other) if other else nearest):
                continue
        for link in links(state, unit, here):
            total = cost + (along_road if link.along_road else 1)
            if total <= budget and total < cheapest.get(link.to, budget + 1):
                heappush(queue, (rolls + link.traffic, total, (*path, link.to)))
    return found


def next_stops(state: State, unit: Unit) -> Iterator[str]:
    """Yield the smallest moves open to a unit: one hex, or a hop over occupied hexes."""
    left = points_left(state, unit)
    if left <= 0 or why_immobile(state, unit):
        return
    at, steps = state.at, links(state, unit, unit.hex)
    if state.counter(unit).type == SPACE and any(occupant(state, unit, s.to) for s in steps):
        yield from routes(state, unit, nearest=True)
        return
    road_only = left < 1
    if not road_only or left >= road_cost(state):
        yield from (s.to for s in steps if s.to not in at and (s.along_road or not road_only))


def chance_of(state: State, route: Route) -> Fraction:
    """VII: the chance of finding a break at every traffic roll of a route."""
    return Fraction(traffic_limit(state), 6) ** route.rolls


def plan_path(state: State, unit: Unit, to: str) -> tuple[str, ...]:
    """Choose the path for an order that names only its end, or say why there is none."""
    if to == unit.hex:
        raise IllegalAction(f"{state.name(unit)} is already in {state.place(to)}.", "VII")
    if any(link.to == to for link in links(state, unit, unit.hex)):
        # No detour onto a neighboring hex saves a roll or a point.
        return (to,)
    if route := routes(state, unit).get(to):
        return route.path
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


def _taken(state: State, h: str, other: Unit) -> IllegalAction:
    return IllegalAction(
        f"{state.name(other)} is in {state.place(h)}, and there is room for only one.", "III.C"
    )


def _check_terrain(state: State, unit: Unit, h: str) -> None:
    unit_type = state.counter(unit).type
    if h in state.box.pads:
        if unit.kind != FRIGATE:
            raise IllegalAction("Only Star Frigates can move onto a Landing Pad.", "VII")
    elif h not in state.box.ground[unit_type]:
        terrain = state.box.map.terrain(h).replace("-", " ")
        raise IllegalAction(
            f"{state.name(unit)} is a {unit_type} unit, and cannot enter {h} ({terrain}).", "VII"
        )


def _check_path(state: State, unit: Unit, path: tuple[str, ...], zone: set[str]) -> list[Link]:
    """VII: refuse a path before any die is rolled for it."""
    steps: list[Link] = []
    here, left, name = unit.hex, points_left(state, unit), state.name(unit)
    for index, h in enumerate(path):
        if index and here in zone:
            raise IllegalAction(f"{name} must stop in {here}, an enemy zone of control.", "VII")
        _check_terrain(state, unit, h)
        link = next((link for link in links(state, unit, here) if link.to == h), None)
        if link is None:
            raise IllegalAction(f"{name} cannot step from {here} straight to {h}.", "VII")
        other = occupant(state, unit, h)
        if other and (index == len(path) - 1 or not _may_overfly(state, unit, other)):
            raise _taken(state, h, other)
        left -= road_cost(state) if link.along_road else 1
        if left < 0:
            raise IllegalAction(f"{name} has too few MP left to enter {state.place(h)}.", "VII")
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
    zone = stops_for(state, unit)
    trail, spent, ending = [unit.hex], unit.spent, ""
    for link in _check_path(state, unit, path or plan_path(state, unit, to), zone):
        if link.traffic and not finds_break(step):
            ending = f"finds no break in the traffic at {state.place(link.to)}"
            break
        trail.append(link.to)
        spent += road_cost(state) if link.along_road else 1
        if link.to in zone:
            ending = "stops in an enemy zone of control"
    relocate(step, replace(unit, hex=trail[-1], spent=spent, stopped=bool(ending)))
    went = f"moves from {state.place(unit.hex)} to {state.place(trail[-1])}" if trail[1:] else ""
    text = f"{state.name(unit)} {' and '.join(filter(None, (went, ending)))}."
    step.log("move", text, "VII", unit.side, units=[unit.id], path=trail)
    terrain = state.box.map.terrain
    if len(trail) > 2 and terrain(trail[-2]) in ROADS and terrain(trail[-1]) == "land":
        jokes.turn_signal(step, unit)
