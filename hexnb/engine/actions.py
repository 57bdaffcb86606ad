"""What a side can ask to do."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import lru_cache, partial

from hexnb.engine.caching import LazyTable
from hexnb.engine.records import quickly_made

Names = str | tuple[str, ...] | None


@quickly_made
@dataclass(frozen=True, slots=True, repr=False)
class Action:
    """One decision. Each game's page in the docs lists its kinds and the fields that they use."""

    kind: str
    unit: Names = None
    to: str | None = None
    target: Names = None
    path: tuple[str, ...] = ()
    choice: str | int | None = None

    def __repr__(self) -> str:
        given = ((f.name, getattr(self, f.name)) for f in fields(self)[1:])
        parts = [f"{name}={value!r}" for name, value in given if value not in (None, ())]
        return f"Action({', '.join([repr(self.kind), *parts])})"


# Lists of actions repeat from one decision to the next, and finding one is quicker than making it.
shared_action = lru_cache(maxsize=1 << 16)(Action)
END_PHASE = Action("end-phase")
# Ends play without a verdict. See `Frame.offers_stop`.
STOP = Action("stop")


@lru_cache(maxsize=512)
def _orders(kind: str, name: str) -> LazyTable[str, Action]:
    return LazyTable(partial(Action, kind, name))


def orders_to(kind: str, name: str, hexes: Iterable[str]) -> list[Action]:
    """Order a piece to each of some hexes. Hundreds are listed at every step, and few are new."""
    return [*map(_orders(kind, name).__getitem__, hexes)]


def several(names: Names) -> tuple[str, ...]:
    """Read an action's `unit` or `target` as a tuple."""
    return (names,) if isinstance(names, str) else names or ()


def one_or_many(names: tuple[str, ...]) -> Names:
    """Write ids as an action holds them, so that equal actions compare equal."""
    return names[0] if len(names) == 1 else names or None


def is_plain(action: Action) -> bool:
    """Say whether each field holds what its type says."""
    for names in (action.unit, action.target, action.path):
        if type(names) is tuple:
            for name in names:
                if not isinstance(name, str):
                    return False
        elif names is not None and not isinstance(names, str):
            return False
    return (
        type(action.path) is tuple
        and (action.to is None or isinstance(action.to, str))
        and (action.choice is None or type(action.choice) is int or isinstance(action.choice, str))
    )
