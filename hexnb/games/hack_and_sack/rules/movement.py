"""Movement (VII): what a step costs, where a unit can go, and carrying out its move."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules import jokes
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left, traffic_limit
from hexnb.games.hack_and_sack.rules.terrain import ROADS, Network
from hexnb.games.hack_and_sack.rules.units import COW, FRIGATE, SPACE, Unit, enemy_of
from hexnb.games.hack_and_sack.rules.zones_of_control import halts_for, held_by_senator
from hexnb.kit.paths import Leg, Route, search

_Legs = Callable[[str], list[Leg[str]]]


class Mover(NamedTuple):
    """A unit about to move, as all that decides where it can go."""

    start: str
    points: float
    network: Network
    blocked: Collection[str]
    halts: frozenset[str]

    def legs(self, h: str, among: Collection[str] | None = None) -> list[Leg[str]]:
        """VII: each step open from a hex: its MP, its traffic rolls, and if it ends the move.

        With `among`, only steps to those places are considered.
        """
        start, _, network, blocked, halts = self
        links, legs = network.links[h], []
        for to in links if among is None else among:
            if to in links and (to not in blocked or to == start):
                _, cost, rolls = links[to]
                legs.append((to, cost, rolls, to in halts))
        return legs


def _network(state: State, unit: Unit) -> Network:
    """VII: the steps that terrain allows a unit, at this turn's prices. Only Frigates use pads."""
    setup = state.setup
    networks = setup.toll_networks if state.condition == "tolls" else setup.networks
    return networks[FRIGATE if unit.kind == FRIGATE else setup.counters[unit.kind].type]


def mover_of(state: State, unit: Unit) -> Mover:
    """III.C, VII: any unit bars a way by land or water. Only an enemy spaceship bars a flight."""
    blocked: Collection[str] = state.at
    if state.setup.counters[unit.kind].type == SPACE:
        blocked = state.roster.hexes_of(enemy_of(unit.side), SPACE)
        if unit.kind == FRIGATE:
            blocked += taken_pads(state, unit)
    points, network = points_left(state, unit), _network(state, unit)
    return Mover(unit.hex, points, network, blocked, halts_for(state, unit))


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


def occupant(state: State, unit: Unit, h: str) -> Unit | None:
    """III.C: the other unit that keeps this one from stopping in a hex or on a pad."""
    if h in state.setup.pads:
        return next((u for u in state.on_pad(h) if u.kind == FRIGATE and u.id != unit.id), None)
    other = state.at.get(h)
    return other if other and other.id != unit.id else None


def taken_pads(state: State, unit: Unit) -> tuple[str, ...]:
    """VII: the pads that have a Frigate other than this one."""
    pads = state.roster.on_pad.values()
    return tuple([u.hex for units in pads for u in units if u.kind == FRIGATE and u.id != unit.id])


def routes(state: State, unit: Unit) -> Mapping[str, Route[str]]:
    """Find the likeliest, then cheapest, route to each hex where a unit may stop, best first."""
    if why_immobile(state, unit):
        return {}
    found, at = _routes_of(state, unit), state.at
    if state.counter(unit).type == SPACE:
        return {h: route for h, route in found.items() if h not in at}
    return found


def _routes_of(state: State, unit: Unit) -> Mapping[str, Route[str]]:
    """Search, or find the same search done before. A flight may end over another unit here."""
    start, points, network, blocked, halts = mover = mover_of(state, unit)
    if state.counter(unit).type == SPACE:
        return _flights(start, points, _flight_legs(mover))
    # What lies beyond its range is left out, so that a move elsewhere forces no new search.
    area = _range(start, points, network)
    return _marches(start, points, network, area.intersection(blocked), area & halts)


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
def _range(start: str, points: float, network: Network) -> frozenset[str]:
    """Find the places that a unit could get to on an empty map."""
    return frozenset(search(start, open_legs(network), points))


@lru_cache(maxsize=1 << 12)
def _single_steps(start: str, points: float, network: Network) -> tuple[str, ...]:
    """List the places that a unit could pay to step to on an empty map."""
    legs = open_legs(network)(start)
    return tuple([to for to, cost, _, _ in legs if cost <= points])


def smallest_moves(state: State, unit: Unit) -> tuple[Collection[str], Collection[str]]:
    """List where a unit can get by one step or a hop over occupied hexes, and the hexes hopped."""
    points = points_left(state, unit)
    if points <= 0 or why_immobile(state, unit):
        return (), ()
    setup, at = state.setup, state.at
    steps = _single_steps(unit.hex, points, _network(state, unit))
    vacant = [h for h in steps if h not in at]
    if setup.counters[unit.kind].type != SPACE:
        return vacant, ()
    if len(vacant) == len(steps) and setup.vicinity[unit.hex].isdisjoint(setup.pads):
        return vacant, ()
    mover = mover_of(state, unit)
    legs = _flight_legs(mover)

    def over_units(h: str) -> list[Leg[str]]:
        return [leg for leg in legs(h) if leg[0] in at]

    hops = search(unit.hex, over_units, points)
    stops = [to for to, cost, _, _ in legs(unit.hex) if cost <= points and to not in at]
    for h, (_, paid, _) in hops.items():
        if h not in mover.halts:
            stops += [to for to, cost, _, _ in legs(h) if paid + cost <= points and to not in at]
    return [h for h in dict.fromkeys(stops) if h != unit.hex], hops


def chance_of(state: State, rolls: int) -> Fraction:
    """VII: the chance of finding a break at each of so many traffic rolls."""
    return _chance(traffic_limit(state), rolls)


@lru_cache(maxsize=64)
def _chance(limit: int, rolls: int) -> Fraction:
    return Fraction(limit, 6) ** rolls


def _choose_path(state: State, unit: Unit, mover: Mover, to: str) -> tuple[str, ...]:
    """Choose the path for an order that names only its end, or say why there is none."""
    if to == unit.hex:
        raise _refusal(state, unit, f"is already in {state.place(to)}.")
    if to in mover.network.links[unit.hex]:
        # No detour onto a neighboring hex saves a roll or a point.
        return (to,)
    _check_terrain(state, unit, to)
    if other := occupant(state, unit, to):
        raise _taken(state, to, other)
    if state.counter(unit).type == SPACE and (route := _short_flight(mover, to)):
        return route[2]
    if route := _routes_of(state, unit).get(to):
        return route[2]
    name, left = state.name(unit), mover.points
    if to in _range(unit.hex, left, mover.network):
        raise IllegalAction(
            f"{name} cannot get to {state.place(to)}: other units block the way, "
            "or an enemy zone of control would stop it first.",
            "VII",
        )
    raise IllegalAction(f"{state.place(to)} is too far for {name}, with {left:g} MP left.", "VII")


def _short_flight(mover: Mover, to: str) -> Route[str] | None:
    """Look for a flight of up to three steps, among only the places next to its two ends."""
    near_end = mover.network.links[to]

    def toward_end(h: str) -> list[Leg[str]]:
        if h == mover.start:
            return mover.legs(h)
        return mover.legs(h, (to,) if h in near_end else near_end)

    return search(mover.start, toward_end, min(3, mover.points), goal=to).get(to)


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


def _legs_along(state: State, unit: Unit, mover: Mover, path: tuple[str, ...]) -> list[Leg[str]]:
    """VII: follow a path, and refuse it before any die is rolled for it."""
    legs: list[Leg[str]] = []
    here, left, halted = unit.hex, mover.points, False
    for h in path:
        if halted:
            raise _refusal(state, unit, f"must stop in {here}, an enemy zone of control.")
        leg = mover.legs(here, (h,))
        if not leg and h not in mover.network.links[here]:
            _check_terrain(state, unit, h)
            raise _refusal(state, unit, f"cannot step from {here} straight to {h}.")
        if (not leg or len(legs) == len(path) - 1) and (other := occupant(state, unit, h)):
            raise _taken(state, h, other)
        here, cost, _, halted = leg[0]
        left -= cost
        if left < 0:
            raise _refusal(state, unit, f"has too few MP left to enter {state.place(h)}.")
        legs += leg
    return legs


def finds_break(step: Step) -> bool:
    """VII: roll for a break in traffic."""
    return step.roll("traffic") <= traffic_limit(step.state)


def relocate(step: Step, unit: Unit) -> None:
    """Put down a unit that has moved, boarded or landed, with any cargo."""
    step.state = step.state.evolve(units=step.state.roster.with_moved(unit))


def move(step: Step, unit: Unit, to: str, path: tuple[str, ...]) -> None:
    """VII, HS-16: move hex by hex, rolling at each step onto a road, until done or stopped."""
    state = step.state
    if refusal := why_immobile(state, unit):
        raise IllegalAction(f"{state.name(unit)} {refusal[0]}", refusal[1])
    mover = mover_of(state, unit)
    legs = _legs_along(state, unit, mover, path or _choose_path(state, unit, mover, to))
    trail, spent, ending = [unit.hex], unit.spent, ""
    for h, cost, rolls, halts in legs:
        if rolls and not finds_break(step):
            ending = f"finds no break in the traffic at {state.place(h)}"
            break
        trail.append(h)
        spent += cost
        if halts:
            ending = "stops in an enemy zone of control"
    relocate(step, unit.moved(trail[-1], spent, stopped=bool(ending)))
    went = f"moves from {state.place(unit.hex)} to {state.place(trail[-1])}" if trail[1:] else ""
    text = f"{state.name(unit)} {went}{' and ' if went and ending else ''}{ending}."
    step.log("move", text, "VII", unit.side, units=[unit.id], path=trail)
    terrain = state.setup.map.terrain
    if len(trail) > 2 and terrain(trail[-2]) in ROADS and terrain(trail[-1]) == "land":
        jokes.turn_signal(step, unit)
