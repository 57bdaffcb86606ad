"""The orders open to a side in its Movement Phase (VI.2, VI.5)."""

from collections.abc import Callable
from functools import cache, lru_cache, partial, reduce
from operator import iadd

from hexnb.engine.actions import Action, shared_action
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.roster import Listing
from hexnb.games.hack_and_sack.rules.routes import smallest_moves
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import Unit


def orders_open(state: State) -> list[Action]:
    """List the moves, loads and landings of the side whose phase it is.

    After a move, only those of the units near its two ends are worked out again.
    """
    roster, side, units = state.roster, state.phasing, state.units
    if (listed := roster.listing) and listed[0].side == side:
        last, changed = listed
        orders, watched = last.orders.copy(), last.watched.copy()
        stale = [name for name, near in watched.items() if not near.isdisjoint(changed)]
    else:
        orders, watched = {}, {}
        stale = [name for name, unit in units.items() if unit.side == side]
    for name in stale:
        orders[name], watched[name] = _orders_of(state, units[name])
    roster.listing = Listing(side, orders, watched), ()
    return reduce(iadd, orders.values(), [])


def _orders_of(state: State, unit: Unit) -> tuple[tuple[Action, ...], frozenset[str]]:
    """List a passenger's landings, or else a unit's smallest moves and those who may board it."""
    vicinity = state.setup.vicinity
    watched = vicinity[unit.hex]
    if unit.carrier:
        return tuple(map(_order_to("unload", unit.id), transport.landings(state, unit))), watched
    counter = state.setup.counters[unit.kind]
    if (unit.stopped or unit.spent == counter.move) and not counter.capacity:
        # Only boarding a ship can give it orders again.
        return (), frozenset([unit.hex])
    stops, hopped = smallest_moves(state, unit)
    for h in hopped:
        watched |= vicinity[h]
    actions = tuple(map(_order_to("move", unit.id), stops))
    if counter.capacity:
        for other in transport.passengers(state, unit):
            actions += (shared_action("load", other.id, None, unit.id),)
    return actions, watched


@lru_cache(maxsize=256)
def _order_to(kind: str, name: str) -> Callable[[str], Action]:
    """Finding an order that has been listed before is quicker than making it."""
    return cache(partial(Action, kind, name))
