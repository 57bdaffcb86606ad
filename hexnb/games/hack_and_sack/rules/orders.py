"""The orders open to a side in its Movement Phase (VI.2, VI.5)."""

from hexnb.engine.actions import Action, orders_to, shared_action
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.house_moves import Survey, is_ruled
from hexnb.games.hack_and_sack.rules.roster import Listing
from hexnb.games.hack_and_sack.rules.routes import smallest_moves
from hexnb.games.hack_and_sack.rules.state import State


def orders_open(state: State) -> list[Action]:
    """List the moves, loads and landings of the side whose phase it is."""
    setup, roster, side, units = state.setup, state.roster, state.phasing, state.units
    # A house rule may read anything, so under one no order is kept.
    ruled = setup.house and is_ruled(state)
    if (listed := roster.listing) and listed[0].side == side and not ruled:
        last, changed = listed
        orders, hops = last.orders.copy(), last.hops.copy()
        stale = _disturbed(state, last, changed)
    else:
        orders, hops = {}, {}
        stale = [name for name, unit in units.items() if unit.side == side]
    counters = setup.counters
    for name in stale:
        unit = units[name]
        if unit.carrier:
            landings = transport.priced_landings if ruled else transport.landings
            orders[name] = orders_to("unload", name, landings(state, unit))
            continue
        if unit.stopped:
            stops, hopped = None, None
        elif ruled:
            stops, hopped = Survey(state, unit).smallest_moves(), None
        else:
            stops, hopped = smallest_moves(state, unit)
        orders[name] = orders_to("move", name, stops) if stops else []
        if hopped:
            hops[name] = hopped
        elif name in hops:
            del hops[name]
        if counters[unit.kind].capacity:
            for other in transport.passengers(state, unit):
                orders[name].append(shared_action("load", other.id, None, name))
    roster.listing = Listing(side, orders, hops), ()
    actions: list[Action] = []
    for each in orders.values():
        actions += each
    return actions


def _disturbed(state: State, last: Listing, changed: tuple[str, ...]) -> list[str]:
    """Name the units beside a changed place, their cargo, and ships that could overfly them."""
    roster, vicinity, side = state.roster, state.setup.vicinity, last.side
    at, berths, cargo, near, names = roster.at, roster.berths, roster.cargo, {}, []
    for place in changed:
        for h in vicinity[place]:
            if h in at:
                near[h] = at[h]
            elif h in berths:
                near[h] = berths[h]
    for unit in near.values():
        if unit.side == side:
            names.append(unit.id)
            if unit.id in cargo:
                names += cargo[unit.id]
    for name in last.hops:
        for h in last.hops[name]:
            if h in near and name not in names:
                names.append(name)
    return names
