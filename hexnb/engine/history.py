"""A game's past, as a chain of immutable moments that forks can share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from hexnb.engine.actions import Action
from hexnb.engine.events import Event
from hexnb.engine.state import State


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Moment:
    """A position and the step that led to it. `barrier` says why undo cannot cross that step."""

    state: State[Any]
    before: Moment | None = None
    index: int = 0
    drawn: int = 0
    actions: tuple[Action, ...] = ()
    events: tuple[Event, ...] = ()
    barrier: str | None = None
    # Positions on the way here, each with the number of `events` that had happened by then.
    stills: tuple[tuple[State[Any], int], ...] = ()

    def back(self) -> Iterator[Moment]:
        """Walk from this moment to the first."""
        moment: Moment | None = self
        while moment is not None:
            yield moment
            moment = moment.before

    def at(self, index: int) -> Moment:
        """Find an earlier moment by its number."""
        return next(moment for moment in self.back() if moment.index == index)

    def log(self) -> tuple[Event, ...]:
        """Collect every event up to here, oldest first."""
        return tuple(event for moment in reversed(list(self.back())) for event in moment.events)
