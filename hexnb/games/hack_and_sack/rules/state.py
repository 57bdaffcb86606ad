"""A position in Hack & Sack New Jersey."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from sys import intern

from hexnb.engine import flow
from hexnb.engine import state as engine
from hexnb.engine.caching import index_of
from hexnb.engine.errors import IllegalAction
from hexnb.engine.words import listed
from hexnb.games.hack_and_sack.rules.components import Setup
from hexnb.games.hack_and_sack.rules.roster import Roster
from hexnb.games.hack_and_sack.rules.targets import SideTargets, side_targets
from hexnb.games.hack_and_sack.rules.units import SIDE_TITLES, Counter, Unit


@dataclass(frozen=True, kw_only=True)
class State(engine.State[Unit]):
    """The position, with the State of the State as `condition`."""

    setup: Setup
    condition: str = "usual"

    @index_of("units", "condition")
    def roster(self) -> Roster:
        """The units, indexed."""
        return Roster.of(self.units, self.setup.pads, self.setup.roles)

    @index_of("units")
    def at(self) -> dict[str, Unit]:
        """The one unit in each occupied hex, in no set order. Cargo and pads are not on the map."""
        return self.roster.at

    def with_moved(self, unit: Unit) -> "State":
        """Put down a unit that has moved, boarded or landed, with any cargo."""
        roster = self.roster.with_moved(unit, self.setup.roles)
        return self.evolve(units=roster.units, roster=roster, at=roster.at)

    def wanderers(self) -> list[Unit]:
        """HS-46: those who may take their random step now. The cow goes before the others."""
        return self.roster.wanderers[self.phasing]

    @index_of("units", "phase", "condition")
    def targets(self) -> SideTargets:
        """VIII: whom each unit of the phasing side may attack, if anyone."""
        return side_targets(self.setup, self.condition, self.standing(), self.phasing)

    def standing(self) -> list[Unit]:
        """List the units on the map, in the order in which they came into play."""
        pads = self.roster.on_pad
        return [u for u in self.units.values() if u.carrier is None and u.hex not in pads]

    def counter(self, unit: Unit) -> Counter:
        """Look up a unit's printed values."""
        return self.setup.counters[unit.kind]

    def role(self, unit: Unit) -> str:
        """Name the shipped kind whose rules a unit follows."""
        return self.setup.roles[unit.kind]

    def on_map(self, unit: Unit) -> bool:
        """Say whether a unit stands in a hex, not in a ship or on a pad."""
        return unit.carrier is None and unit.hex not in self.setup.pads

    def beside(self, h: str) -> list[Unit]:
        """List the units in the hexes around one."""
        at, found = self.at, []
        for n in self.setup.neighbors[h]:
            if n in at:
                found.append(at[n])
        return found

    def alongside(self, h: str) -> list[Unit]:
        """III.E, HS-27: list the units beside a hex, or those on a pad."""
        return self.on_pad(h) if h in self.setup.pads else self.beside(h)

    def cargo(self, ship: Unit) -> list[Unit]:
        """List what a ship carries."""
        return [self.units[name] for name in self.roster.cargo.get(ship.id, ())]

    @index_of("units", "turn")
    def spares(self) -> dict[str, int]:
        """How many counters of each kind are neither in play nor due. It can be fewer than none."""
        left = {kind: counter.count for kind, counter in self.setup.counters.items()}
        for unit in self.units.values():
            left[unit.kind] -= 1
        for entry in self.setup.scenario.arrivals:
            left[entry["kind"]] -= entry["arrives"] > self.turn
        return left

    def on_pad(self, pad: str) -> list[Unit]:
        """List the Frigate and the waiting units on a pad, without cargo."""
        return self.roster.on_pad[pad]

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
        counter = self.setup.counters[unit.kind]
        return _name(counter.name, counter.count, unit.id)

    def number(self, unit: Unit) -> str:
        """Give the number that tells a unit from others of its kind, if there are any."""
        return _number(self.counter(unit).count, unit.id)

    def names(self, units: Iterable[Unit]) -> str:
        """Call several units by name."""
        return listed(self.name(unit) for unit in units)

    def place(self, h: str) -> str:
        """Call a hex as the log does: "Trenton (0812)", "Pad A" or "0813"."""
        cities = self.setup.cities
        return f"{cities[h]} ({h})" if h in cities else self.setup.pads.get(h, h)


Step = flow.Step[State]


def _number(count: int, unit_id: str) -> str:
    number = unit_id.rpartition("-")[2]
    return "" if count == 1 and number == "1" else number


@lru_cache(maxsize=1 << 9)
def _name(kind_name: str, count: int, unit_id: str) -> str:
    number = _number(count, unit_id)
    return f"{kind_name} {number}" if number else kind_name


def new_unit(state: State, kind: str, h: str) -> Unit:
    """Take a counter from the box."""
    kind, h = intern(kind), intern(h)
    return Unit(engine.fresh_id(kind, state.units), kind, state.setup.counters[kind].side, h)
