"""A position in Hack & Sack New Jersey."""

import collections
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Any

from hexnb.engine import flow
from hexnb.engine import state as engine
from hexnb.engine.actions import Action
from hexnb.engine.caching import index_of
from hexnb.engine.errors import IllegalAction
from hexnb.engine.words import listed
from hexnb.games.hack_and_sack.rules.components import JERSEY, KRYLON, SIDE_TITLES, Counter, Setup

ACCOUNTANT = "accountant"
BATTLESHIP = "uss-new-jersey"
BRUCE = "bruce-springsteen"
CENTURION = "centurion"
COW = "jersey-cow"
FRIGATE = "star-frigate"
GUARD = "guard-infantry"
HOPAT_CONG = "hopat-cong"
LAWYER = "lawyer"
LONGSHIP = "longship"
SENATOR = "senator"


@dataclass(frozen=True, slots=True)
class Unit(engine.Unit):
    """A counter in play. `spent` and `stopped` last for one movement phase."""

    confused: bool = False
    carrier: str | None = None
    spent: float = 0
    stopped: bool = False


# The places where a unit's coming or going could change some actions, and those actions.
Orders = tuple[Container[str], tuple[Action, ...]]


@dataclass(frozen=True, kw_only=True)
class State(engine.State[Unit]):
    """The position, with the State of the State as `condition`."""

    setup: Setup
    condition: str = "usual"

    @index_of("units")
    def at(self) -> dict[str, Unit]:
        """The one unit in each occupied hex, in no set order. Cargo and pads are not on the map."""
        pads = self.setup.pads
        return {u.hex: u for u in self.units.values() if u.carrier is None and u.hex not in pads}

    @index_of("units", "phase")
    def wanderers(self) -> list[Unit]:
        """HS-46: those who may take their random step now. The cow goes before the others."""
        side = self.phasing
        astray = [u for u in self.units.values() if u.confused or u.kind == COW]
        waiting = [u for u in astray if u.side == side and not u.stopped and self.on_map(u)]
        return [u for u in waiting if u.kind == COW] or waiting

    @index_of("units", "phase", "condition")
    def orders(self) -> dict[str, Orders | None]:
        """The orders open to each unit of the phasing side, or None until they are listed."""
        side = self.phasing
        return {name: None for name, unit in self.units.items() if unit.side == side}

    @index_of("units", "phase", "condition")
    def notes(self) -> dict[type, Any]:
        """What other modules have worked out about these units in this phase, by its type."""
        return {}

    def after_move(self, unit: Unit) -> "State":
        """Put down a unit that moved under orders, and mend the indexes instead of redoing them."""
        start, end = self.units[unit.id].hex, unit.hex
        units, at, wanderers = {**self.units, unit.id: unit}, self.at.copy(), self.wanderers
        if self.setup.counters[unit.kind].capacity:
            for passenger in self.cargo(unit):
                units[passenger.id] = replace(passenger, hex=end)
        at.pop(start, None)
        if end not in self.setup.pads:
            at[end] = unit
        orders = self.orders.copy()
        for name, listing in orders.items():
            if listing and (start in listing[0] or end in listing[0]):
                orders[name] = None
        # This state now joins the history, where indexes would only weigh on the garbage collector.
        indexes = vars(self)
        for name in ("at", "wanderers", "orders", "_pads"):
            indexes.pop(name, None)
        after = self.evolve(units=units)
        vars(after).update(at=at, wanderers=wanderers, orders=orders)
        return after

    def standing(self) -> list[Unit]:
        """List the units on the map, in the order in which they came into play."""
        pads = self.setup.pads
        return [u for u in self.units.values() if u.carrier is None and u.hex not in pads]

    def counter(self, unit: Unit) -> Counter:
        """Look up a unit's printed values."""
        return self.setup.counters[unit.kind]

    def on_map(self, unit: Unit) -> bool:
        """Say whether a unit stands in a hex, not in a ship or on a pad."""
        return unit.carrier is None and unit.hex not in self.setup.pads

    def beside(self, h: str) -> list[Unit]:
        """List the units in the hexes around one."""
        at = self.at
        return [at[n] for n in self.setup.map.neighbors(h) if n in at]

    def cargo(self, ship: Unit) -> list[Unit]:
        """List what a ship carries."""
        name = ship.id
        return [u for u in self.units.values() if u.carrier == name]

    @index_of("units")
    def in_play(self) -> collections.Counter[str]:
        """How many counters there are of each kind, on the pads and aboard too."""
        return collections.Counter([u.kind for u in self.units.values()])

    @index_of("units")
    def _pads(self) -> dict[str, list[Unit]]:
        pads: dict[str, list[Unit]] = {pad: [] for pad in self.setup.pads}
        for unit in self.units.values():
            if unit.hex in pads and unit.carrier is None:
                pads[unit.hex].append(unit)
        return pads

    def on_pad(self, pad: str) -> list[Unit]:
        """List the Frigate and the waiting units on a pad, without cargo."""
        return self._pads[pad]

    def own(self, name: object, rule: str) -> Unit:
        """Find a unit of the side whose phase it is."""
        unit = self.unit(name)
        if unit.side != self.phasing:
            raise IllegalAction(
                f"{self.name(unit)} belongs to {SIDE_TITLES[unit.side]}, "
                f"and this phase to {SIDE_TITLES[self.phasing]}.",
                rule,
            )
        return unit

    def name(self, unit: Unit) -> str:
        """Call a unit as the log does: "Samurai 2", or "Senator" where there is just one."""
        counter, number = self.counter(unit), unit.id.rpartition("-")[2]
        return counter.name if counter.count == 1 and number == "1" else f"{counter.name} {number}"

    def names(self, units: Iterable[Unit]) -> str:
        """Call several units by name."""
        return listed(self.name(unit) for unit in units)

    def place(self, h: str) -> str:
        """Call a hex as the log does: "Trenton (0812)", "Pad A" or "0813"."""
        if h in self.setup.pads:
            return f"Pad {h[-1].upper()}"
        return f"{self.setup.cities[h]} ({h})" if h in self.setup.cities else h


Step = flow.Step[State]


def enemy_of(side: str) -> str:
    """Name the other side."""
    return JERSEY if side == KRYLON else KRYLON


def new_unit(state: State, kind: str, h: str) -> Unit:
    """Take a counter from the box."""
    return Unit(engine.fresh_id(kind, state.units), kind, state.setup.counters[kind].side, h)
