"""Tables that last for one search."""

from collections.abc import Callable
from types import MethodType
from typing import TypeVar
from weakref import ref

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A method's answers, found as they are read.

    It does not keep the method's owner alive. So a search's tables go when the search ends, and
    do not pile up for the garbage collector, which would stall some later phase to clear them.
    """

    def __init__(self, method: Callable[[K], V]) -> None:
        assert isinstance(method, MethodType)
        self._owner = ref(method.__self__)
        self._function: Callable[[object, K], V] = method.__func__

    def __missing__(self, key: K) -> V:
        value = self[key] = self._function(self._owner(), key)
        return value
