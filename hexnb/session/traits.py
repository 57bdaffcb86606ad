"""Traits whose values are worked out from a game's current moment."""

from collections.abc import Callable
from typing import Any, TypeVar

from traitlets import All, HasTraits, TraitError, TraitType

from hexnb.engine.history import Moment
from hexnb.engine.state import differ

T = TypeVar("T")


class Derived(TraitType[T, T]):
    """A trait that stores nothing, so it costs nothing until it is read or observed."""

    def __init__(
        self, read: Callable[[Moment], T], doc: str, write: Callable[[Any, T], None] | None = None
    ) -> None:
        super().__init__(help=doc, read_only=write is None)
        self.read = read
        self.write = write

    def get(self, obj: Any, cls: type[Any] | None = None) -> T:
        return self.read(obj._moment)

    def __set__(self, obj: HasTraits, value: T) -> None:
        if self.write is None:
            raise TraitError(f"{self.name!r} is read-only: play, edit or jump to change it.")
        self.write(obj, value)


class AtMoment(HasTraits):
    """Holds a moment, and tells observers which derived traits differ when it changes."""

    _moment: Moment
    _watched: tuple[str, ...] = ()

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        wanted = [names] if isinstance(names, str) or names is All else list(names)
        self._watched = tuple(
            name
            for name, trait in self.traits().items()
            if isinstance(trait, Derived) and (name in (*self._watched, *wanted) or All in wanted)
        )

    def _announce(self, before: Moment, after: Moment) -> None:
        for name in self._watched:
            read = getattr(self.__class__, name).read
            old, new = read(before), read(after)
            if differ(old, new):
                self._notify_trait(name, old, new)
