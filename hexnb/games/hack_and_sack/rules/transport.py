"""Loading and unloading spaceships (III.E)."""

from collections.abc import Container
from dataclasses import replace
from math import inf

from hexnb.engine.errors import IllegalAction
from hexnb.games.hack_and_sack.rules import house_moves
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.state_of_the_state import points_left
from hexnb.games.hack_and_sack.rules.steps import zone_against
from hexnb.games.hack_and_sack.rules.units import COW, FRIGATE, GUARD, LAND, SPACE, Unit

Refusal = tuple[str, str] | None


def room_in(state: State, ship: Unit) -> int:
    """IV.10, V.11: how many more passengers a ship could take."""
    return state.setup.counters[ship.kind].capacity - len(state.roster.cargo.get(ship.id, ()))


def why_no_berth(state: State, unit: Unit, ship: Unit) -> Refusal:
    """IV.10, V.11, V.12: whom a ship can carry, and how many."""
    counter, passenger = state.counter(ship), state.counter(unit)
    if not counter.capacity or counter.type != SPACE:
        rule = "V.12" if counter.type == SPACE else "III.E"
        return f"{state.name(ship)} cannot carry anything.", rule
    if unit.side != ship.side or passenger.type == SPACE:
        return f"{state.name(ship)} carries only ground forces of its own side.", "III.E, HS-28"
    if passenger.like == COW:
        aside = " When she goes to the moon, she jumps." if state.setup.options["jokes"] else ""
        return f"The cow never boards.{aside}", "V.11"
    if counter.like != FRIGATE and (passenger.like == GUARD or passenger.type != LAND):
        return f"{state.name(unit)} is too big for {state.name(ship)}.", "V.11"
    if room_in(state, ship) < (0 if unit.carrier == ship.id else 1):
        return f"{state.name(ship)} is full.", "III.E"
    return None


def why_not_load(state: State, unit: Unit, ship: Unit) -> Refusal:
    """III.E, HS-22, HS-24, HS-27, HS-47: the passenger is beside the ship and has 1 MP."""
    if unit.carrier:
        return f"{state.name(unit)} is already aboard a ship.", "HS-26"
    if refusal := why_no_berth(state, unit, ship):
        return refusal
    shares_pad = unit.hex == ship.hex and unit.hex in state.setup.pads
    if not shares_pad and ship.hex not in state.setup.neighbors[unit.hex]:
        return f"{state.name(unit)} must be next to {state.name(ship)} to board.", "III.E"
    if unit.confused and not unit.stopped and not shares_pad:
        return f"{state.name(unit)} is Confused, and must take its random step first.", "HS-46"
    if points_left(state, unit) < 1:
        return f"{state.name(unit)} needs 1 MP to board.", "III.E"
    return None


def passengers(state: State, ship: Unit) -> list[Unit]:
    """List the units that may board a ship now."""
    near = state.alongside(ship.hex) if room_in(state, ship) > 0 else []
    return near and [u for u in near if u.side == ship.side and not why_not_load(state, u, ship)]


def load(step: Step, unit: Unit, ship: Unit) -> None:
    """III.E: board, for 1 of the passenger's MP."""
    state = step.state
    if refusal := why_not_load(state, unit, ship):
        raise IllegalAction(*refusal)
    aboard = replace(unit, hex=ship.hex, carrier=ship.id, spent=unit.spent + 1)
    step.state = state.with_moved(aboard)
    text = f"{state.name(unit)} boards {state.name(ship)}."
    step.log("load", text, "III.E", unit.side, units=[unit.id, ship.id], path=[unit.hex, ship.hex])


def why_not_unload(state: State, unit: Unit) -> Refusal:
    """III.E, HS-22, HS-27: what keeps a passenger aboard, wherever it would land."""
    if unit.carrier is None:
        return f"{state.name(unit)} is not aboard a ship.", "III.E"
    if unit.hex in state.setup.pads:
        return "Nothing can be unloaded on a pad. Fly the Frigate to the map first.", "HS-27"
    if points_left(state, unit) < 1:
        return f"{state.name(unit)} needs 1 MP to land, and must wait a turn.", "III.E, HS-22"
    return None


def landings(state: State, unit: Unit) -> list[str]:
    """III.E: where a passenger may land now, house rules aside."""
    if why_not_unload(state, unit):
        return []
    return landing_hexes(state.setup, state.counter(unit).type, unit.hex, state.at)


def priced_landings(state: State, unit: Unit) -> dict[str, float]:
    """Give the landings that the house rules allow too, with the MP of each."""
    costs = {h: house_moves.price(state, unit, unit.hex, h, 1) for h in landings(state, unit)}
    return {h: cost for h, cost in costs.items() if cost <= points_left(state, unit)}


def landing_hexes(
    setup: Setup, unit_type: str, ship_hex: str, occupied: Container[str]
) -> list[str]:
    """III.E, HS-26: the vacant hexes around a ship that suit a type of passenger."""
    ground = setup.ground[unit_type]
    return [h for h in setup.neighbors[ship_hex] if h in ground and h not in occupied]


def landed(unit: Unit, h: str, zone: Container[str], cost: float) -> Unit:
    """III.E, HS-24, HS-25: a passenger ashore. A zone ends its move, if nothing has."""
    stopped = unit.stopped or h in zone
    return Unit(unit.id, unit.kind, unit.side, h, unit.confused, None, unit.spent + cost, stopped)


def unload(step: Step, unit: Unit, to: str) -> None:
    """III.E, HS-26: land, for 1 MP and with no traffic roll."""
    state = step.state
    if refusal := why_not_unload(state, unit):
        raise IllegalAction(*refusal)
    name = state.name(unit)
    if to not in state.setup.neighbors[unit.hex]:
        raise IllegalAction(f"{name} can land only in a hex next to its ship.", "III.E")
    if to in state.at:
        raise IllegalAction(f"{name} cannot land on {state.name(state.at[to])}.", "III.E")
    if to not in landings(state, unit):
        unit_type = state.counter(unit).type
        raise IllegalAction(f"{name} is a {unit_type} unit, and cannot land in {to}.", "HS-26")
    cost = house_moves.price(state, unit, unit.hex, to, 1)
    if cost == inf:
        raise house_moves.forbidden(state, unit, to)
    if cost > points_left(state, unit):
        raise house_moves.refusal(state, f"{name} needs {cost:g} MP to land in {to}.", "cost")
    fate = state.setup.house and house_moves.enter(step, replace(unit, carrier=None), to)
    zone = zone_against(state, unit)
    step.state = state.with_moved(landed(unit, to, (to,) if fate else zone, cost))
    halted = ", in an enemy zone of control" if to in zone else ""
    text = f"{name} lands in {state.place(to)}{halted}."
    step.log("unload", text, "III.E", unit.side, units=[unit.id], path=[unit.hex, to])
    if fate == "eliminate":
        house_moves.lose(step, unit, to)
