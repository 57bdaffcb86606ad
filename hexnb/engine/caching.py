"""Cached properties and tables for the engine's inner loops."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")


class cached(Generic[T]):
    """`functools.cached_property` without its lock, which triples its cost in Python 3.11."""

    def __init__(self, compute: Callable[[Any], T], sources: tuple[str, ...] = ()) -> None:
        self.compute = compute
        self.sources = frozenset(sources)
        self.name = compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.compute(instance)
        return value


def index_of(*sources: str) -> Callable[[Callable[[Any], T]], cached[T]]:
    """Remember a state's property, and hand it on to later states until a source field changes.

    Name every field that it reads. `setup` goes without saying.
    """
    return lambda compute: cached(compute, (*sources, "setup"))


class LazyTable(dict[K, V]):
    """A table that fills itself as it is read.

    Make its rows tuples: the garbage collector would go through lists again and again.
    """

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self.compute(key)
        return value
