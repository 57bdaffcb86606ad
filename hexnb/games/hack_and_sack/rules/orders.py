"""The orders open to a side in its Movement Phase (VI.2, VI.5)."""

from collections.abc import Callable, Collection
from functools import cache, lru_cache, partial, reduce
from operator import iadd

from hexnb.engine.actions import Action, shared_action
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.roster import Listing
from hexnb.games.hack_and_sack.rules.routes import smallest_moves
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import Unit


def orders_open(state: State) -> list[Action]:
    """List the moves, loads and landings of the side whose phase it is."""
    roster, side, units = state.roster, state.phasing, state.units
    stale: Collection[str]
    if (listed := roster.listing) and listed[0].side == side:
        last, changed = listed
        orders, hops = last.orders.copy(), last.hops.copy()
        stale = _disturbed(state, last, changed)
    else:
        orders, hops = {}, {}
        stale = [name for name, unit in units.items() if unit.side == side]
    for name in stale:
        orders[name], hopped = _orders_of(state, units[name])
        if hopped:
            hops[name] = {near for h in hopped for near in state.setup.vicinity[h]}
        elif name in hops:
            del hops[name]
    roster.listing = Listing(side, orders, hops), ()
    return reduce(iadd, orders.values(), [])


def _disturbed(state: State, last: Listing, changed: tuple[str, ...]) -> set[str]:
    """Name the units that are next to a changed place, or could fly over a hex next to one."""
    roster, vicinity, side = state.roster, state.setup.vicinity, last.side
    at, berths, cargo, names = roster.at, roster.berths, roster.cargo, set()
    for place in changed:
        for h in vicinity[place]:
            if h in at or h in berths:
                unit = at[h] if h in at else berths[h]
                if unit.side == side:
                    names.add(unit.id)
                    if unit.id in cargo:
                        names.update(cargo[unit.id])
    for name, near in last.hops.items():
        if not near.isdisjoint(changed):
            names.add(name)
    return names


def _orders_of(state: State, unit: Unit) -> tuple[tuple[Action, ...], Collection[str]]:
    """List a passenger's landings, or else a unit's smallest moves and those who may board it."""
    if unit.carrier:
        return tuple(map(_order_to("unload", unit.id), transport.landings(state, unit))), ()
    stops, hopped = smallest_moves(state, unit)
    actions = tuple(map(_order_to("move", unit.id), stops)) if stops else ()
    if state.setup.counters[unit.kind].capacity:
        for other in transport.passengers(state, unit):
            actions += (shared_action("load", other.id, None, unit.id),)
    return actions, hopped


@lru_cache(maxsize=256)
def _order_to(kind: str, name: str) -> Callable[[str], Action]:
    """Finding an order that has been listed before is quicker than making it."""
    return cache(partial(Action, kind, name))
