"""What makes a hand-built position one that play can go on from."""

from hexnb.engine.errors import (
    HexnbError,
    HouseRuleFailed,
    IllegalAction,
    blaming,
    one_of,
    whole_number,
)
from hexnb.games.hnakra_wars.rules.combat import aim
from hexnb.games.hnakra_wars.rules.components import GRID, NEUTRAL
from hexnb.games.hnakra_wars.rules.deployment import why_not_field
from hexnb.games.hnakra_wars.rules.hross_armor import armor_is_built_in, why_not_shed
from hexnb.games.hnakra_wars.rules.state import Order, State, Unit
from hexnb.games.hnakra_wars.rules.suicide import suicide_is_on
from hexnb.games.hnakra_wars.rules.yelling import YELLS


def check(state: State) -> None:
    """Refuse counters that are not what their kind allows, and terrain of the wrong edition."""
    setup = state.setup
    for h in state.difficult:
        one_of("hex of the sheet called", h, setup.map.hexes)
    for side in (*state.unshared, *state.conceded):
        one_of("side", side, setup.sides)
    if set(state.conceded) == set(setup.sides) and not state.result:
        raise HexnbError("Somebody must still be playing.")
    for yell in state.yells.values():
        one_of("yell", yell, YELLS)
    for unit in state.units.values():
        with blaming(unit.id):
            _check_fields(state, unit)
    if state.difficult and setup.edition == 1:
        raise IllegalAction("The first edition has no difficult terrain.", "HN-54")
    for unit in state.units.values():
        with blaming(unit.id):
            _check_rules(state, unit)


def check_arrival(state: State, unit: Unit) -> None:
    """Refuse a counter that could never arrive, before the turn on which it is due."""
    _check_fields(state, unit)
    _check_rules(state, unit)


def _check_fields(state: State, unit: Unit) -> None:
    counter = state.counter(unit)
    sides = state.setup.sides if counter.is_hross else (NEUTRAL,)
    one_of(f"side for a {unit.kind} called", unit.side, sides)
    one_of("facing", unit.facing, GRID.compass)
    whole_number(f"The progress of {unit.id}", unit.progress, 0, counter.turn_mode)
    if counter.charges:
        whole_number(f"The charges of {unit.id}", unit.charges, 0)
    elif unit.charges is not None:
        raise HexnbError(f"{counter.name} uses no charges.")


def _check_rules(state: State, unit: Unit) -> None:
    if armor_is_built_in(state.setup, unit.kind) and not unit.armored:
        raise IllegalAction("A vehicle cannot go unarmored.", "HN-38")
    if unit.prey and unit.prey in state.units and state.units[unit.prey].side == NEUTRAL:
        raise IllegalAction("A hnakra charges only a hross.", "Hnakra Movement, HN-10")
    if unit.side in state.conceded:
        raise IllegalAction(f"{unit.side.capitalize()} has conceded, and left the ice.", "HN-43")
    if refusal := why_not_field(state, unit):
        raise IllegalAction(*refusal)


def _stands(state: State, name: str, order: Order) -> bool:
    try:
        unit = state.unit(name)
        mover, house = state.mover(unit), state.setup.house
        # Without the rules that priced a plot, only its shape can be checked.
        (mover.trace if house and house.missing else mover.follow)(order.steps)
        if order.target:
            aim(state, unit, order.target, order.weapon)
    except HouseRuleFailed:
        raise
    except HexnbError:
        return False
    phase = "attack" if order.target else "movement"
    return (
        unit.side != NEUTRAL
        and state.phase == phase
        and not (order.shed and why_not_shed(state, unit))
        and not (order.suicide and not suicide_is_on(state.setup))
    )


def check_orders(state: State) -> None:
    """Refuse orders that could not be carried out. An edit drops them, but a file may hold them."""
    for name, order in state.orders.items():
        if not state.result and not _stands(state, name, order):
            raise IllegalAction(f"The orders for {name} cannot be carried out.", "HN-1")


def pruned(state: State) -> State:
    """Drop the orders that can no longer be carried out, and the yells of those who are gone."""
    return state.evolve(
        orders={name: order for name, order in state.orders.items() if _stands(state, name, order)},
        yells={name: yell for name, yell in state.yells.items() if name in state.units},
    )
