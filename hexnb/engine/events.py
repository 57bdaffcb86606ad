"""The entries of a game's log."""

from collections.abc import Iterable
from dataclasses import dataclass

from hexnb.engine.dice import Roll
from hexnb.engine.records import quickly_made


@quickly_made
@dataclass(frozen=True, slots=True, repr=False)
class Event:
    """Something that happened, in a sentence, with the rule behind it and the dice it took.

    With an `audience`, only those sides see it; the others see its `cover`, if it has one.
    """

    turn: int
    phase: str
    kind: str
    text: str
    rule: str
    side: str | None = None
    dice: tuple[Roll, ...] = ()
    units: tuple[str, ...] = ()
    path: tuple[str, ...] = ()
    audience: tuple[str, ...] | None = None
    cover: "Event | None" = None
    column: str | None = None
    """For a battle, the column of the table that it was fought on."""

    def __repr__(self) -> str:
        faces = ", ".join(f"{r.value}{' (forced)' if r.forced else ''}" for r in self.dice)
        return f"Turn {self.turn}: {self.text}{f' Dice: {faces}.' if faces else ''} [{self.rule}]"


def seen_by(side: str | None, events: Iterable[Event]) -> tuple[Event, ...]:
    """Keep what a side may know of these events. With no side, keep what is public."""
    shown = (e if e.audience is None or side in e.audience else e.cover for e in events)
    return tuple(e for e in shown if e is not None)
