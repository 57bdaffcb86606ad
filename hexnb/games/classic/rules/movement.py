"""What a step costs, where a unit can go, and going there."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import ceil, inf, log
from operator import mul

from hexnb.engine.errors import IllegalAction
from hexnb.engine.words import counted
from hexnb.games.classic.rules.design import titled
from hexnb.games.classic.rules.ground import RULE, ZONES, Refusal, walks
from hexnb.games.classic.rules.hazards import arrival, hazard, with_room
from hexnb.games.classic.rules.state import State, Step, Unit
from hexnb.games.classic.rules.victory import eliminate
from hexnb.kit.paths import Leg, Route, search

STACKING, EXITS = "Stacking", "Exits"
EXIT_COST = 1
# Costs like 0.1 add up only nearly, in floats.
_NEARLY = 1e-6
# Risks are logarithms, so that they add, and whole, so that their order makes no difference.
_RISK_SCALE, _SURE_STOP = 10**9, 10**15


def allowance(state: State, unit: Unit) -> int:
    """Give a unit's movement points, as its supply now stands."""
    points = state.counter(unit).move
    return points if state.in_supply(unit) else ceil(points * state.setup.box.supply.move)


def price(state: State, unit: Unit, here: str, to: str) -> Leg[str] | Refusal:
    """Say what a step to a neighbor costs and whether it ends the move, or why it is forbidden."""
    setup = state.setup
    if to not in setup.links[here]:
        if setup.terrain(to).impassable:
            return f"No unit can enter the {setup.map.terrain(to)} in {to}.", "Terrain"
        wall = next(n for n in setup.hexsides[here, to] if setup.box.hexsides[n].impassable)
        return f"No unit can cross the {wall} between {here} and {to}.", "Terrain"
    leg = state.fronts[unit.side].opposition.price(here, to)
    if len(leg) == 2 or not setup.house:
        return leg
    if (cost := setup.house.cost(state, unit, to, leg[1])) == inf:
        return f"{state.name(unit)} may not enter {to}.", setup.house.cited("cost")
    return to, cost, 0, leg[3]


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


def _wary_legs(state: State, unit: Unit, here: str) -> Iterator[Leg[str]]:
    for to, cost, _, stops in _legs(state, unit, here):
        goes_on = hazard(state, unit, to)[1]
        risk = round(-log(goes_on) * _RISK_SCALE) if goes_on else _SURE_STOP
        yield to, cost, risk, stops or not goes_on


def _search(state: State, unit: Unit, budget: float) -> Mapping[str, Route[str]]:
    if not state.setup.house or not state.house_at("cost", "enter"):
        return walks(state.fronts[unit.side].opposition, unit.hex, budget)
    searched, legs = state.searched, _wary_legs if state.house_at("enter") else _legs
    if (unit, budget) not in searched:
        searched[unit, budget] = search(unit.hex, lambda here: legs(state, unit, here), budget)
    routes: Mapping[str, Route[str]] = searched[unit, budget]
    return routes


def passable(state: State, unit: Unit) -> Mapping[str, Route[str]]:
    """Find the likeliest and then the cheapest way to each hex, whether or not it has room."""
    if unit.moved or why_immobile(state, unit):
        return {}
    found = _search(state, unit, allowance(state, unit) + _NEARLY)
    if not state.setup.box.rules.minimum_move:
        return found
    steps = (leg for leg in _legs(state, unit, unit.hex) if leg[0] not in found)
    return {**found, **{to: (risks, cost, (to,)) for to, cost, risks, _ in steps}}


def routes(state: State, unit: Unit) -> dict[str, Route[str]]:
    """Find the best way to each hex where a unit can end its move."""
    full = state.fronts[unit.side].full
    return {h: route for h, route in passable(state, unit).items() if h not in full}


def reach(state: State, units: Sequence[Unit]) -> dict[str, Fraction]:
    """Give the hexes that some units can be sent to together, and the chance that all arrive."""
    ways = {unit: routes(state, unit) for unit in units}
    friends, room = state.fronts[units[0].side].friends, state.setup.box.rules.stacking - len(units)
    return {
        h: reduce(mul, (arrival(state, unit, way[h][2]) for unit, way in ways.items()))
        for h in ways[units[0]]
        if friends.get(h, 0) <= room and all(h in way for way in ways.values())
    }


def exits(state: State, unit: Unit) -> dict[str, tuple[str, ...]]:
    """Find the way to each hex from which a unit can leave the map in this move."""
    gates = state.setup.box.map.exits.get(unit.side)
    if not gates or why_immobile(state, unit):
        return {}
    stops = state.fronts[unit.side].zone if state.setup.box.rules.zones != "cost" else ()
    spare = allowance(state, unit) - EXIT_COST + _NEARLY
    # The likeliest way to an exit may leave nothing to pay for it, where another does.
    ways = _search(state, unit, spare) if state.house_at("enter") else passable(state, unit)
    found = {h: way for h, way in ways.items() if h not in stops and way[0] < _SURE_STOP}
    found[unit.hex] = 0, 0, ()
    return {h: found[h][2] for h in gates if h in found and found[h][1] <= spare}


def path_to(state: State, unit: Unit, to: str) -> tuple[str, ...]:
    """Find the best path, or refuse the move with the rule that is in its way."""
    if route := passable(state, unit).get(to):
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
        if house := state.house_at("enter"):
            text = f"{state.name(unit)} is sure to be stopped on the way to {to}."
            raise IllegalAction(text, house.cited("enter"))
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
        if (house := state.house_at("cost")) and _is_repriced(state, unit, path):
            text = f"{name} has {has}, and by house rule the way to {here} costs {spent:g}."
            raise IllegalAction(text, house.cited("cost"))
        if not state.in_supply(unit):
            text = f"Out of supply, {name} has {has}, and the way to {here} costs {spent:g}."
            raise IllegalAction(text, "Supply")
        raise IllegalAction(f"{name} has {has}, and the way to {here} costs {spent:g}.", RULE)


def _is_repriced(state: State, unit: Unit, path: Sequence[str]) -> bool:
    plain = state.evolve(setup=state.setup.without_house)
    steps = pairwise((unit.hex, *path))
    return any(price(plain, unit, *step) != price(state, unit, *step) for step in steps)


def check_room(state: State, units: Sequence[Unit], h: str) -> None:
    """Refuse to overfill a hex."""
    limit, there = state.setup.box.rules.stacking, state.at.get(h, ())
    if len({unit.id for unit in (*there, *units)}) > limit:
        raise IllegalAction(f"{h} is full: a hex holds {counted(limit, 'unit')}.", STACKING)


def travel(step: Step, unit: Unit, path: Sequence[str], kind: str, rule: str) -> bool:
    """Take a unit along a path, and log it. Say whether no house rule has stopped it."""
    before, fate = step.state, ""
    house = None if kind == "retreat" else before.house_at("enter")
    if house:
        for count, h in enumerate(path, 1):
            step.state = before.with_unit(unit.at(h))
            if fate := house.enter(step, unit, h):
                path = with_room(before, unit, path[:count]) if fate == "stop" else path[:count]
                break
    start, name, side = unit.hex, before.name(unit), unit.side
    unit = unit.at(path[-1] if path else start)
    step.state = before.with_unit(unit)
    told = f"{kind}s from {start} to {unit.hex}." if path else f"has to go back to {start}."
    step.log(kind, f"{name} {told}", rule, side, units=[unit.id], path=[start, *path])
    if not unit.fought and before.setup.has_secrets:
        step.conceal(side, f"A unit of {titled(side)} {told}")
    if house and fate == "eliminate":
        eliminate(step, unit, "is eliminated", house.cited("enter"))
    return not fate
