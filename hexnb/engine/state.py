"""A position, as an immutable value."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cache
from inspect import getmembers
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from hexnb.engine.caching import cached, index_of
from hexnb.engine.components import Components
from hexnb.engine.errors import HexnbError, unknown
from hexnb.engine.hexes import HexMap
from hexnb.engine.scenario import OptionValue, Scenario

if TYPE_CHECKING:
    from hexnb.engine.flow import Frame
    from hexnb.engine.house import House

Score = int | Fraction


def as_score(points: Score) -> Score:
    """Keep a `Fraction` only where a point is shared."""
    return int(points) if points.denominator == 1 else points


@dataclass(frozen=True, slots=True)
class Unit:
    """A counter in play. Each game adds the fields that its rules need."""

    id: str
    kind: str
    side: str
    hex: str


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended. No winners is a draw; `finished` is false if play was only stopped."""

    winners: tuple[str, ...]
    reason: str
    finished: bool = True


@dataclass(frozen=True, eq=False)
class Setup:
    """All that stays fixed through one game, shared by all its states."""

    scenario: Scenario
    options: Mapping[str, OptionValue]
    components: Components
    map: HexMap
    counters: Mapping[str, Any]
    sides: tuple[str, ...]
    house: House | None = field(default=None, kw_only=True)

    @cached
    def tables(self) -> Mapping[str, Any]:
        """The game's charts."""
        tables: Mapping[str, Any] = self.components.values["tables"]
        return tables

    @cached
    def has_secrets(self) -> bool:
        """Whether anything is kept from the players."""
        return bool(self.options.get("secrecy"))

    @cached
    def without_house(self) -> Self:
        """The same, with no house rules."""
        return replace(self, house=None)

    def check_house_rules(self) -> None:
        """Refuse to play on without a house rule that the game has been played with."""
        if self.house:
            self.house.check_whole()

    def stand_in(self, side: str) -> Any:
        """Give the values that a side's hidden counter is taken for, in a game that hides any."""
        raise NotImplementedError

    def limit(self, name: str) -> int:
        """Look up one of the rules' numbers."""
        value: int = self.tables["limits"][name]
        return value


U = TypeVar("U", bound=Unit)


@dataclass(frozen=True, kw_only=True)
class State(Generic[U]):
    """Where everything stands and what is being asked. A game subclasses it to add its own.

    A body is a piece that covers hexes and carries the units on them. Its record extends `Unit`.
    """

    host: ClassVar[int] = 0
    setup: Setup
    turn: int
    phase: str
    units: Mapping[str, U]
    score: Mapping[str, Score]
    bodies: Mapping[str, Any] = field(default_factory=dict)
    stack: tuple[Frame[Any], ...] = ()
    result: Result | None = None

    @property
    def map(self) -> HexMap:
        """The map, with any terrain that the players have marked on it."""
        return self.setup.map

    @index_of("phase")
    def phasing(self) -> str:
        """The side that the phase is named after, or else the `host` of the phases between."""
        side = self.phase.partition("-")[0]
        return side if side in self.setup.sides else self.setup.sides[self.host]

    def evolve(self, **changes: Any) -> Self:
        """Copy with changes: `dataclasses.replace`, but several times as fast.

        A caller that already knows an index of the new state may give that too.
        """
        kind: Any = type(self)
        values = self.__dict__ | changes
        for name in _outdated(kind, *changes):
            if name in values:
                del values[name]
        new: Self = object.__new__(kind)
        object.__setattr__(new, "__dict__", values)
        return new

    def forget(self) -> None:
        """Drop all that has been worked out about this state. It is found again if asked for."""
        kind: Any = type(self)
        values = self.__dict__
        for name in _caches(kind):
            if name in values:
                # Two tables may share this state, each under its own lock.
                values.pop(name, None)

    def __getstate__(self) -> dict[str, Any]:
        # Not the caches, which can be large, and after `redact` could hold a secret.
        return {f.name: getattr(self, f.name) for f in fields(self)}

    def unit(self, name: object) -> U:
        """Find a unit in play by its id."""
        if isinstance(name, str) and name in self.units:
            return self.units[name]
        if name is None:
            raise HexnbError("Say which unit: give its id or its record.")
        if isinstance(name, tuple):
            raise HexnbError(f"Name one unit here, not {len(name)}.")
        raise self.not_in_play(name)

    def piece(self, name: object) -> Any:
        """Find a unit or a body by its id."""
        return (
            self.bodies[name] if isinstance(name, str) and name in self.bodies else self.unit(name)
        )

    def public_ids(self) -> list[str]:
        """List the ids that an error may suggest without giving a secret away."""
        return list(self.units)

    def not_in_play(self, name: object) -> HexnbError:
        """Build the error for a name that is no unit's."""
        if isinstance(name, str) and name in self.bodies:
            return HexnbError(f"{name} carries units, and is not one itself.")
        return unknown("unit in play called", name, [*self.public_ids(), *self.bodies])


S = TypeVar("S", bound=State[Any])


@cache
def _caches(state_type: Any) -> dict[str, cached[Any]]:
    return dict(getmembers(state_type, lambda member: isinstance(member, cached)))


@cache
def _outdated(state_type: Any, *changed: str) -> tuple[str, ...]:
    """Name what a state remembers that must not outlive a change to these fields."""
    caches = _caches(state_type)
    if strays := set(changed) - {f.name for f in fields(state_type)} - caches.keys():
        raise TypeError(f"{state_type.__name__} has no field {min(strays)!r}.")
    stale = (name for name, c in caches.items() if not c.sources or c.sources.intersection(changed))
    return tuple(name for name in stale if name not in changed)


def differ(old: object, new: object) -> bool:
    """Compare two values of a field. A table's order counts, since rules go through it in turn."""
    if old != new:
        return True
    return isinstance(old, Mapping) and isinstance(new, Mapping) and list(old) != list(new)


def fresh_id(stem: str, taken: Container[str]) -> str:
    """Number a new counter with the lowest number that is free."""
    return next(name for n in count(1) if (name := f"{stem}-{n}") not in taken)
