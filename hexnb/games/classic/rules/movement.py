"""What a step costs, where a unit can go, and going there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil

from hexnb.engine.errors import IllegalAction
from hexnb.engine.words import counted
from hexnb.games.classic.rules.design import titled
from hexnb.games.classic.rules.state import State, Step, Unit
from hexnb.kit.paths import Leg, Route, search

RULE, ZONES, STACKING, EXITS = "Movement", "Zones of control", "Stacking", "Exits"
EXIT_COST = 1
# Costs like 0.1 add up only nearly, in floats.
_NEARLY = 1e-6
Refusal = tuple[str, str]


def allowance(state: State, unit: Unit) -> int:
    """Give a unit's movement points, as its supply now stands."""
    points = state.counter(unit).move
    return points if state.in_supply(unit) else ceil(points * state.setup.box.supply.move)


def price(state: State, unit: Unit, here: str, to: str) -> Leg[str] | Refusal:
    """Say what a step to a neighbor costs and whether it ends the move, or why it is forbidden."""
    setup, front = state.setup, state.fronts[unit.side]
    rules, cost = setup.box.rules, setup.links[here].get(to)
    if cost is None:
        if setup.terrain(to).impassable:
            return f"No unit can enter the {setup.map.terrain(to)} in {to}.", "Terrain"
        wall = next(n for n in setup.hexsides[here, to] if setup.box.hexsides[n].impassable)
        return f"No unit can cross the {wall} between {here} and {to}.", "Terrain"
    if to in front.enemies:
        return f"An enemy stands in {to}. Attack it in the combat phase.", RULE
    if to not in front.zone:
        return to, cost, 0, False
    if here in front.zone and not rules.zone_to_zone:
        return "A unit cannot go straight from one hex of an enemy zone to another.", ZONES
    return (to, cost + rules.zone_cost, 0, False) if rules.zones == "cost" else (to, cost, 0, True)


def why_immobile(state: State, unit: Unit) -> Refusal | None:
    """Say why a unit cannot move at all."""
    if unit.moved:
        return f"{state.name(unit)} has already moved in this phase.", RULE
    if not state.counter(unit).move:
        return f"{state.name(unit)} never moves.", RULE
    if not allowance(state, unit):
        return f"{state.name(unit)} is out of supply, and cannot move.", "Supply"
    if state.setup.box.rules.zones == "locked" and unit.hex in state.fronts[unit.side].zone:
        return f"{state.name(unit)} is locked in an enemy zone, and only combat frees it.", ZONES
    return None


def _legs(state: State, unit: Unit, here: str) -> Iterator[Leg[str]]:
    for to in state.setup.links[here]:
        leg = price(state, unit, here, to)
        if len(leg) == 4:
            yield leg


def _passable(state: State, unit: Unit) -> Mapping[str, Route[str]]:
    """Find the cheapest way to each hex, whether or not it has room."""
    if unit not in state.searched:
        found: dict[str, Route[str]] = {}
        if not why_immobile(state, unit):
            budget = allowance(state, unit) + _NEARLY
            found = search(unit.hex, lambda here: _legs(state, unit, here), budget)
            if state.setup.box.rules.minimum_move:
                for to, cost, risks, _ in _legs(state, unit, unit.hex):
                    found.setdefault(to, (risks, cost, (to,)))
        state.searched[unit] = found
    routes: Mapping[str, Route[str]] = state.searched[unit]
    return routes


def routes(state: State, unit: Unit) -> dict[str, Route[str]]:
    """Find the cheapest way to each hex where a unit can end its move."""
    full = state.fronts[unit.side].full
    return {h: route for h, route in _passable(state, unit).items() if h not in full}


def exits(state: State, unit: Unit) -> dict[str, tuple[str, ...]]:
    """Find the way to each hex from which a unit can leave the map in this move."""
    gates = state.setup.box.map.exits.get(unit.side)
    if not gates or why_immobile(state, unit):
        return {}
    stops = state.fronts[unit.side].zone if state.setup.box.rules.zones != "cost" else ()
    spare = allowance(state, unit) - EXIT_COST + _NEARLY
    found = {h: route for h, route in _passable(state, unit).items() if h not in stops}
    found[unit.hex] = 0, 0, ()
    return {h: found[h][2] for h in gates if h in found and found[h][1] <= spare}


def path_to(state: State, unit: Unit, to: str) -> tuple[str, ...]:
    """Find the cheapest path, or refuse the move with the rule that is in its way."""
    if route := _passable(state, unit).get(to):
        return route[2]
    if refusal := why_immobile(state, unit):
        raise IllegalAction(*refusal)
    if to == unit.hex:
        raise IllegalAction(f"{state.name(unit)} is already in {to}.", RULE)
    if to in state.setup.map.neighbors(unit.hex):
        check_path(state, unit, (to,))
    if to not in state.setup.links:
        raise IllegalAction(f"No unit can enter the {state.map.terrain(to)} in {to}.", "Terrain")
    # The way that it would take if no enemy were there shows best what stops it.
    links = state.setup.links
    ideal = search(unit.hex, lambda h: ((n, c, 0, False) for n, c in links[h].items()), goal=to)
    if to in ideal:
        check_path(state, unit, ideal[to][2])
    raise IllegalAction(f"Impassable ground cuts {state.name(unit)} off from {to}.", "Terrain")


def check_path(state: State, unit: Unit, path: Sequence[str]) -> None:
    """Refuse a path that a unit cannot follow."""
    if refusal := why_immobile(state, unit):
        raise IllegalAction(*refusal)
    here, spent, stopped, name = unit.hex, 0.0, False, state.name(unit)
    for to in path:
        if stopped:
            raise IllegalAction(f"{name} must stop in {here}, in an enemy zone.", ZONES)
        if to not in state.map.neighbors(here):
            raise IllegalAction(f"{to} is not next to {here}.", RULE)
        leg = price(state, unit, here, to)
        if len(leg) == 2:
            raise IllegalAction(*leg)
        here, spent, stopped = to, spent + leg[1], leg[3]
    points = allowance(state, unit)
    if spent > points + _NEARLY and not (len(path) == 1 and state.setup.box.rules.minimum_move):
        has = counted(points, "movement point")
        if not state.in_supply(unit):
            text = f"Out of supply, {name} has {has}, and the way to {here} costs {spent:g}."
            raise IllegalAction(text, "Supply")
        raise IllegalAction(f"{name} has {has}, and the way to {here} costs {spent:g}.", RULE)


def check_room(state: State, unit: Unit, h: str) -> None:
    """Refuse to overfill a hex."""
    if h != unit.hex and h in state.fronts[unit.side].full:
        limit = counted(state.setup.box.rules.stacking, "unit")
        raise IllegalAction(f"{h} is full: a hex holds {limit}.", STACKING)


def enter(step: Step, unit: Unit, h: str) -> Unit:
    """Put a unit in a hex, at the bottom of any stack. Every way of getting there ends here."""
    unit = replace(unit, hex=h)
    step.drop(unit.id)
    step.put(unit)
    return unit


def travel(step: Step, unit: Unit, path: Sequence[str], kind: str, verb: str, rule: str) -> None:
    """Take a unit along a path hex by hex, and log it."""
    start = unit.hex
    for h in path:
        unit = enter(step, unit, h)
    told = f"{verb} from {start} to {unit.hex}."
    text = f"{step.state.name(unit)} {told}"
    step.log(kind, text, rule, unit.side, units=[unit.id], path=[start, *path])
    if not unit.fought:
        step.conceal(unit.side, f"A unit of {titled(unit.side)} {told}")
