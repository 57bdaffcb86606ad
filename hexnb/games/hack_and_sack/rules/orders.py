"""The orders open to a side in its Movement Phase (VI.2, VI.5)."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from hexnb.engine.actions import Action, shared_action
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.roster import Roster
from hexnb.games.hack_and_sack.rules.routes import smallest_moves
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import Unit

# A unit's orders, and the places where any unit's coming or going could alter them.
_Listing = tuple[tuple[Action, ...], frozenset[str]]


def orders_open(state: State) -> list[Action]:
    """List the moves, loads and landings of the side whose phase it is."""
    return _order_book(state.setup, state.phasing, state.condition).orders(state)


class _OrderBook:
    """One side's orders under one condition. Only those near a change are worked out again.

    It checks each position against the last that it saw, whichever fork or thread that came from.
    """

    def __init__(self) -> None:
        # Replaced as a whole and never changed, so that the two always belong together.
        self._last: tuple[Roster, dict[str, _Listing]] | None = None

    def orders(self, state: State) -> list[Action]:
        roster, last = state.roster, self._last
        start = end = None
        if last and last[0] is roster.previous:
            (start, end), listings = roster.last_move, last[1].copy()
        elif last and last[0] is roster:
            listings = last[1]
        else:
            side = state.phasing
            listings = {n: _listing(state, u) for n, u in roster.items() if u.side == side}
        actions: list[Action] = []
        for name, (orders, watched) in listings.items():
            if start in watched or end in watched:
                orders, _ = listings[name] = _listing(state, roster[name])
            actions += orders
        self._last = roster, listings
        return actions


@lru_cache(maxsize=16)
def _order_book(setup: Setup, side: str, condition: str) -> _OrderBook:
    return _OrderBook()


def _listing(state: State, unit: Unit) -> _Listing:
    """List a passenger's landings, or else a unit's smallest moves and those who may board it."""
    vicinity = state.setup.vicinity
    watched = vicinity[unit.hex]
    if unit.carrier:
        return tuple(map(_order_to("unload", unit.id), transport.landings(state, unit))), watched
    counter = state.setup.counters[unit.kind]
    if (unit.stopped or unit.spent == counter.move) and not counter.capacity:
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
