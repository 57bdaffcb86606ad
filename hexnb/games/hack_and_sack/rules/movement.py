"""Movement (VII): choosing a path, checking it, and rolling for traffic along it."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from math import inf
from typing import NoReturn

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules import house_moves, jokes, transport
from hexnb.games.hack_and_sack.rules.house_moves import Outlook, Survey, is_ruled
from hexnb.games.hack_and_sack.rules.mover import Mover, legs
from hexnb.games.hack_and_sack.rules.routes import flight_to, range_on_empty_map, routes
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left, traffic_limit
from hexnb.games.hack_and_sack.rules.steps import (
    barriers,
    mover_of,
    no_room,
    occupant,
    off_terrain,
    why_immobile,
)
from hexnb.games.hack_and_sack.rules.terrain import ROADS
from hexnb.games.hack_and_sack.rules.units import FRIGATE, Unit
from hexnb.games.hack_and_sack.rules.zones_of_control import why_halted
from hexnb.kit.paths import Leg, search


def chance_of(state: State, rolls: int) -> Fraction:
    """VII: the chance of finding a break at each of so many traffic rolls."""
    return _chance(traffic_limit(state), rolls)


@lru_cache(maxsize=64)
def _chance(limit: int, rolls: int) -> Fraction:
    return Fraction(limit, 6) ** rolls


def outlooks(state: State, unit: Unit) -> dict[str, Outlook]:
    """Give the way to each place that a unit can be ordered to, or a passenger can land in."""
    if unit.carrier:
        found, ashore = {}, replace(unit, carrier=None)
        for h, cost in transport.priced_landings(state, unit).items():
            survives, _ = house_moves.chances(state, ashore, h)
            found[h] = Outlook(0, cost, (h,), survives, 1 - survives)
        return found
    if not is_ruled(state):
        return {h: Outlook(*r, chance_of(state, r[0])) for h, r in routes(state, unit).items()}
    return Survey(state, unit).outlooks()


def _choose_path(state: State, unit: Unit, mover: Mover, to: str) -> tuple[str, ...]:
    """Choose the path for an order that names only its end, or say why there is none."""
    if to == unit.hex:
        raise _refusal(state, unit, f"is already in {state.place(to)}.")
    ruled = state.setup.house and is_ruled(state)
    if ruled and (path := Survey(state, unit).path_to(to)):
        return path
    if to in mover.network.links[unit.hex]:
        # No detour onto a neighboring hex saves a roll or a point.
        return (to,)
    _check_terrain(state, unit, to)
    if other := occupant(state, unit, to):
        raise no_room(state, to, other)
    if mover.flies:
        path = flight_to(state, unit, to)
    else:
        path = route[2] if (route := routes(state, unit).get(to)) else ()
    if path and ruled:
        reason = f"The house rules leave {state.name(unit)} no way to {state.place(to)}."
        raise house_moves.refusal(state, reason, "cost", "enter")
    if path:
        return path
    name, left = state.name(unit), points_left(state, unit)
    if to in range_on_empty_map(unit.hex, left, mover.network):
        if to not in search(
            unit.hex, partial(legs, mover.network, barriers(state, mover), ()), left
        ):
            reason = f"{name} cannot get to {state.place(to)}: other units block the way."
            raise IllegalAction(reason, "III.C, HS-66")
        where, rule = why_halted(state)
        reason = f"{name} cannot get to {state.place(to)}: it would have to stop {where} first."
        raise IllegalAction(reason, rule)
    raise IllegalAction(f"{state.place(to)} is too far for {name}, with {left:g} MP left.", "VII")


def _refusal(state: State, unit: Unit, what: str) -> IllegalAction:
    return IllegalAction(f"{state.name(unit)} {what}", "VII")


def _check_terrain(state: State, unit: Unit, h: str) -> None:
    unit_type = state.counter(unit).type
    if h in state.setup.pads:
        if state.role(unit) != FRIGATE:
            raise IllegalAction("Only Star Frigates can move onto a Landing Pad.", "VII")
    elif h not in state.setup.ground[unit_type]:
        raise off_terrain(state, unit, h, "enter")


def _legs_along(state: State, unit: Unit, mover: Mover, path: tuple[str, ...]) -> list[Leg[str]]:
    """VII: follow a path, and refuse it before any die is rolled for it."""
    network, blocked, halts = mover.network, barriers(state, mover), mover.halts
    if unit.hex in path:
        # It does not stand in its own way.
        blocked = set(blocked) - {unit.hex}
    found: list[Leg[str]] = []
    here, left, halted = unit.hex, points_left(state, unit), False
    for h in path:
        if halted:
            where, rule = why_halted(state)
            raise IllegalAction(f"{state.name(unit)} must stop at {here}, {where}.", rule)
        is_last = len(found) == len(path) - 1
        leg = legs(network, blocked, halts, here, (h,))
        if not leg or (is_last and h in state.at and h != unit.hex):
            _refuse_step(state, unit, here, h, is_last=is_last)
        _, cost, rolls, halted = leg[0]
        if state.setup.house and (cost := house_moves.price(state, unit, here, h, cost)) == inf:
            raise house_moves.forbidden(state, unit, h)
        here = h
        left -= cost
        if left < 0:
            raise _refusal(state, unit, f"has too few MP left to enter {state.place(h)}.")
        found.append((h, cost, rolls, halted))
    return found


def _refuse_step(state: State, unit: Unit, here: str, h: str, *, is_last: bool) -> NoReturn:
    """Blame the terrain, the distance, or the unit that is in the way."""
    mover, pads = mover_of(state, unit), state.setup.pads
    name, other = state.name(unit), occupant(state, unit, h)
    if other is None or h not in mover.network.links[here]:
        _check_terrain(state, unit, h)
        rule = "VII, HS-67" if here in pads or h in pads else "VII"
        raise IllegalAction(f"{name} cannot step from {here} straight to {h}.", rule)
    if is_last or h in pads:
        raise no_room(state, h, other)
    raise IllegalAction(f"{name} cannot pass through {state.name(other)}.", "III.C, HS-66")


def finds_break(step: Step) -> bool:
    """VII: make a traffic roll."""
    return step.roll("traffic") <= traffic_limit(step.state)


def move(step: Step, unit: Unit, to: str, path: tuple[str, ...]) -> None:
    """VII, HS-16: move hex by hex, rolling at each step onto a road, until done or stopped."""
    state = step.state
    mover = mover_of(state, unit)
    if refusal := why_immobile(state, unit, mover):
        raise IllegalAction(f"{state.name(unit)} {refusal[0]}", refusal[1])
    way = _legs_along(state, unit, mover, path or _choose_path(state, unit, mover, to))
    trail, spent, ending, rule = [unit.hex], unit.spent, "", "VII"
    house, fate = state.setup.house, ""
    for h, cost, rolls, halts in way:
        if rolls and not finds_break(step):
            ending = f"finds no break in the traffic at {state.place(h)}"
            break
        trail.append(h)
        spent += cost
        if house and (fate := house_moves.enter(step, unit, h)):
            break
        if halts:
            where, rule = why_halted(state)
            ending = f"stops {where}"
    if fate == "stop":
        ending = "is stopped by a house rule"
        # HS-66: a ship that is stopped over another unit turns back.
        while occupant(state, unit, trail[-1]):
            trail.pop()
    if fate != "eliminate":
        step.state = state.with_moved(unit.moved(trail[-1], spent, stopped=bool(ending)))
    if len(trail) > 1:
        went = f"moves from {state.place(unit.hex)} to {state.place(trail[-1])}"
        ending = f"{went} and {ending}" if ending else went
    step.log("move", f"{state.name(unit)} {ending}.", rule, unit.side, units=(unit.id,), path=trail)
    if fate == "eliminate":
        house_moves.lose(step, unit, trail[-1])
    elif len(trail) > 2:
        left, entered = map(state.setup.map.terrain, trail[-2:])
        if left in ROADS and entered == "land":
            jokes.turn_signal(step, unit)
