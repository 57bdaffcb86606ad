"""The orders open to a side in its Movement Phase (VI.2, VI.5)."""

from collections.abc import Callable, Container
from functools import cache, lru_cache, partial

from hexnb.engine.actions import Action, shared_action
from hexnb.games.hack_and_sack.rules import transport
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.movement import smallest_moves
from hexnb.games.hack_and_sack.rules.roster import Roster
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.units import Unit

# A unit's orders, and the places where any unit's coming or going could alter them.
_Listing = tuple[tuple[Action, ...], Container[str]]


def orders_open(state: State) -> list[Action]:
    """List the moves, loads and landings of the side whose phase it is."""
    actions: list[Action] = []
    for orders, _ in (
        _order_book(state.setup, state.phasing, state.condition).listings(state).values()
    ):
        actions += orders
    return actions


class _OrderBook:
    """One side's orders under one condition. Only those near a change are worked out again.

    It checks each position against the last that it saw, whichever fork or thread that came from.
    """

    def __init__(self) -> None:
        # Replaced as a whole and never changed, so that the two always belong together.
        self._last: tuple[Roster, dict[str, _Listing]] | None = None

    def listings(self, state: State) -> dict[str, _Listing]:
        roster, last = state.roster, self._last
        if last and last[0] is roster:
            return last[1]
        if last and last[0] is roster.previous:
            (start, end), listings = roster.last_move, last[1].copy()
            for name, (_, watched) in last[1].items():
                if start in watched or end in watched:
                    listings[name] = _listing(state, roster[name])
        else:
            side = state.phasing
            listings = {n: _listing(state, u) for n, u in state.units.items() if u.side == side}
        self._last = roster, listings
        return listings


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
        return (), (unit.hex,)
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
