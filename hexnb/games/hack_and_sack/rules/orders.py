"""The orders open to a side in its Movement Phase (VI.2, VI.5)."""

from collections.abc import Callable
from functools import cache, lru_cache, partial, reduce
from operator import iadd

from hexnb.engine.actions import Action, shared_action
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.roster import Roster
from hexnb.games.hack_and_sack.rules.routes import smallest_moves
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import Unit

_Orders = tuple[Action, ...]
# The places where any unit's coming or going could alter a unit's orders.
_Watched = frozenset[str]


def orders_open(state: State) -> list[Action]:
    """List the moves, loads and landings of the side whose phase it is."""
    return _order_book(state.setup, state.phasing, state.condition).orders(state)


class _OrderBook:
    """One side's orders under one condition. Only those near a change are worked out again.

    It checks each position against the last that it saw, whichever fork or thread that came from.
    """

    def __init__(self) -> None:
        # Replaced as a whole and never changed, so that the three always belong together.
        self._last: tuple[Roster, dict[str, _Orders], dict[str, _Watched]] | None = None

    def orders(self, state: State) -> list[Action]:
        roster, last = state.roster, self._last
        stale: list[str]
        if last and last[0] is roster.previous:
            (start, end), orders, watched = roster.last_move, last[1].copy(), last[2].copy()
            stale = [name for name, near in watched.items() if start in near or end in near]
        elif last and last[0] is roster:
            stale, orders, watched = [], last[1], last[2]
        else:
            side, orders, watched = state.phasing, {}, {}
            stale = [name for name, unit in roster.items() if unit.side == side]
        for name in stale:
            orders[name], watched[name] = _listing(state, roster[name])
        self._last = roster, orders, watched
        return reduce(iadd, orders.values(), [])


@lru_cache(maxsize=16)
def _order_book(setup: Setup, side: str, condition: str) -> _OrderBook:
    return _OrderBook()


def _listing(state: State, unit: Unit) -> tuple[_Orders, _Watched]:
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
