"""Quick ways to make and copy frozen dataclasses, for the engine's inner loops.

A frozen dataclass sets each field through `object.__setattr__`, which is slow. These functions fill
in a mutable subclass instead, and then give the record its real class. Neither runs a
`__post_init__`.
"""

from collections.abc import Callable
from dataclasses import field, fields, make_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def _draft_type(kind: Any, **methods: Any) -> Any:
    shape = [
        (f.name, f.type, field(default=f.default, default_factory=f.default_factory))
        for f in fields(kind)
    ]
    mutable = make_dataclass(kind.__name__, shape, namespace=methods)
    thawed = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    members = {"__slots__": (), "__init__": vars(mutable)["__init__"], **thawed, **methods}
    return type(kind.__name__, (kind,), members)


def maker(kind: Callable[P, T]) -> Callable[P, T]:
    """Give a constructor for a frozen dataclass that is about three times as fast as its own."""

    def freeze(record: Any) -> None:
        record.__class__ = kind

    make: Callable[P, T] = _draft_type(kind, __post_init__=freeze)
    return make


@cache
def _copier(kind: Any) -> tuple[Any, Callable[[Any], tuple[Any, ...]]]:
    return _draft_type(kind), attrgetter(*(f.name for f in fields(kind)))


def altered(record: T, **changes: Any) -> T:
    """Copy with changes, as `dataclasses.replace` does. For slotted records of several fields."""
    kind: Any = type(record)
    draft_type, values = _copier(kind)
    copy: T = draft_type(*values(record))
    for name, value in changes.items():
        setattr(copy, name, value)
    copy.__class__ = kind
    return copy
