"""A position, and what follows from where the units stand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import ceil, inf
from typing import Any, TypeAlias

from hexnb.engine import flow
from hexnb.engine import state as engine
from hexnb.engine.caching import LazyTable, cached, index_of
from hexnb.engine.house import House
from hexnb.engine.records import quickly_made
from hexnb.engine.words import listed
from hexnb.games.classic.rules.components import UNKNOWN, Counter, Setup
from hexnb.games.classic.rules.design import Placement
from hexnb.games.classic.rules.ground import Ground, Hexes, opposition_of
from hexnb.kit.schema import build
from hexnb.kit.supply import supplied


@quickly_made
@dataclass(frozen=True, slots=True)
class Unit(engine.Unit):
    """A counter, with the steps that it has lost and what it has done in this phase."""

    losses: int = 0
    moved: bool = False
    fought: bool = False

    # Units change like this at every step, which `replace` would do several times as slowly.

    def at(self, h: str) -> "Unit":
        """Copy it into another hex."""
        return Unit(self.id, self.kind, self.side, h, self.losses, self.moved, self.fought)

    def having(self, *, moved: bool, fought: bool) -> "Unit":
        """Copy it with another record of this phase."""
        return Unit(self.id, self.kind, self.side, self.hex, self.losses, moved, fought)


@dataclass(frozen=True)
class PhasesOf:
    """Every side's phase of one sort, whatever the design calls its sides."""

    sort: str

    def __contains__(self, phase: object) -> bool:
        return str(phase).endswith(f"-{self.sort}")


MOVEMENT, COMBAT = PhasesOf("movement"), PhasesOf("combat")


@lru_cache(maxsize=256)
def _supplied(ground: Ground, sources: tuple[str, ...], blocked: Hexes, length: int) -> Hexes:
    return supplied(sources, ground.touching, blocked, length or inf)


class Front:
    """The map as one side's units meet it."""

    def __init__(self, setup: Setup, units: Iterable[Unit], side: str) -> None:
        friends: dict[str, int] = {}
        enemies = []
        for unit in units:
            if unit.side != side:
                enemies.append(unit.hex)
            else:
                friends[unit.hex] = friends.get(unit.hex, 0) + 1
        self.setup, self.side, self.friends = setup, side, friends
        self.opposition = opposition_of(setup.ground, frozenset(enemies))
        _, self.enemies, self.zone = self.opposition
        limit = setup.box.rules.stacking
        self.full = friends.keys() if limit == 1 else {h for h in friends if friends[h] >= limit}

    @cached
    def supply(self) -> Hexes | None:
        """The hexes in supply, or None if the side needs none. A friend keeps a zone open."""
        terms = self.setup.box.supply
        if not (sources := terms.sources.get(self.side)):
            return None
        blocked = self.enemies | self.zone.difference(self.friends)
        return _supplied(self.setup.ground, sources, blocked, terms.length)

    def feeds(self, h: str) -> bool:
        """Say whether a unit in this hex is in supply."""
        return self.supply is None or h in self.supply


@dataclass(frozen=True, kw_only=True)
class State(engine.State[Unit]):
    """`held` has the side that last stood in each objective. The `beaten` lost a vital unit."""

    setup: Setup
    held: dict[str, str] = field(default_factory=dict)
    beaten: tuple[str, ...] = ()

    @index_of("phase")
    def phasing(self) -> str:
        """The side that the phase is named after. Its name may have hyphens."""
        return self.phase.rpartition("-")[0]

    @index_of("units")
    def at(self) -> Mapping[str, tuple[Unit, ...]]:
        """The stack in each hex, from the top down."""
        stacks: dict[str, tuple[Unit, ...]] = {}
        for unit in self.units.values():
            h = unit.hex
            stacks[h] = (*stacks[h], unit) if h in stacks else (unit,)
        return stacks

    @index_of("units")
    def fronts(self) -> Mapping[str, Front]:
        """What each side faces."""
        return LazyTable(partial(Front, self.setup, self.units.values()))

    @cached
    def searched(self) -> dict[object, Any]:
        """What has been found out about this position, such as routes and their hazards."""
        return {}

    @index_of("turn")
    def coming(self) -> list[Placement]:
        """The units that have yet to arrive."""
        later = (entry for entry in self.setup.scenario.arrivals if entry["arrives"] > self.turn)
        return [build(Placement, entry) for entry in later]

    def house_at(self, *hooks: str) -> House | None:
        """Give the house rules, if any waits at one of these hooks."""
        house = self.setup.house
        return house if house and house.has(*hooks) else None

    def with_unit(self, unit: Unit) -> "State":
        """Put a unit in its hex, at the bottom of any stack."""
        units = {**self.units}
        units.pop(unit.id, None)
        units[unit.id] = unit
        return self.evolve(units=units)

    def of(self, side: str) -> list[Unit]:
        """List a side's units."""
        return [unit for unit in self.units.values() if unit.side == side]

    def living(self, names: Iterable[str]) -> list[Unit]:
        """Find those of these units that are still in play."""
        return [self.units[name] for name in names if name in self.units]

    def counter(self, unit: Unit) -> Counter:
        """Give a unit's printed values."""
        setup = self.setup
        return setup.averages[unit.side] if unit.kind == UNKNOWN else setup.counters[unit.kind]

    def attack(self, unit: Unit) -> int:
        """Give a unit's attack strength, after its losses."""
        counter = self.counter(unit)
        return reduced(counter.attack, counter.steps, unit.losses)

    def defend(self, unit: Unit) -> int:
        """Give a unit's defense strength, after its losses."""
        counter = self.counter(unit)
        return reduced(counter.defend, counter.steps, unit.losses)

    def in_supply(self, unit: Unit) -> bool:
        """Say whether a unit can trace a supply line."""
        return not self.setup.box.supply.sources or self.fronts[unit.side].feeds(unit.hex)

    def name(self, unit: Unit) -> str:
        """Name a unit for people: "Foot 2"."""
        return f"{self.counter(unit).name} {number_of(unit)}".strip()

    def names(self, units: Iterable[Unit]) -> str:
        """Name some units."""
        return listed(map(self.name, units))

    def public_ids(self) -> list[str]:
        return [s[0].id for s in self.at.values()] if self.setup.has_secrets else list(self.units)


def reduced(strength: int, steps: int, losses: int) -> int:
    """Scale a strength to the steps that are left, rounding up."""
    return ceil(strength * (steps - losses) / steps) if losses else strength


def number_of(unit: Unit) -> str:
    """Give the number that tells a unit from others of its kind."""
    number = unit.id.rpartition("-")[2]
    return number if number.isdigit() and unit.kind != UNKNOWN else ""


Step: TypeAlias = flow.Step[State]
