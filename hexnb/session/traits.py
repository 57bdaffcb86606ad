"""Traits whose values are worked out from the moment that a table has on show."""

from collections.abc import Callable
from typing import Any, TypeVar

from traitlets import All, HasTraits, TraitError, TraitType
from traitlets.utils.bunch import Bunch

from hexnb.engine.history import Moment
from hexnb.engine.state import differ
from hexnb.session.table import Table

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
        return self.read(obj._table.timeline.now)

    def __set__(self, obj: HasTraits, value: T) -> None:
        if self.write is None:
            raise TraitError(f"{self.name!r} is read-only: play, edit or jump to change it.")
        self.write(obj, value)


class TableTraits(HasTraits):
    """Tells observers which derived traits differ when its table changes."""

    _table: Table
    _watched: tuple[str, ...] = ()

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        wanted = [names] if isinstance(names, str) or names is All else list(names)
        self._watched = tuple(
            name
            for name, trait in self.traits().items()
            if isinstance(trait, Derived) and (name in (*self._watched, *wanted) or All in wanted)
        )
        if self._announce not in self._table.subscribers:
            self._table.subscribe(self._announce)

    def _announce(self, before: Moment, after: Moment) -> None:
        for name in self._watched if after is not before else ():
            read = getattr(self.__class__, name).read
            old, new = read(before), read(after)
            if differ(old, new):
                self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))


def table_of(game: TableTraits) -> Table:
    """Give the table behind a game, for the rest of the package."""
    return game._table
