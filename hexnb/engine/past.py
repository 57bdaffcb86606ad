"""What one side remembers of a game: its log, how its phase opened and how the game began."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

from hexnb.engine.dice import derive
from hexnb.engine.events import Event, seen_by
from hexnb.engine.history import Moment
from hexnb.engine.position import Position
from hexnb.engine.rules import Rules, to_act


@dataclass(frozen=True, eq=False)
class Opening:
    """A position as a side saw it when first asked in a phase, and a seed for planning there."""

    position: Position[Any]
    seed: int


class Past(NamedTuple):
    """The history up to `now`, secrets and all. Each method gives only what `side` knows of it."""

    rules: Rules[Any]
    now: Moment
    side: str
    seed: int

    def log(self) -> tuple[Event, ...]:
        """Give all that the side has seen happen."""
        return seen_by(self.side, self.now.log())

    def opening(self) -> Opening:
        """Give the opening of this phase: one object for as long as the phase lasts unedited."""
        first, when = self.now, (self.now.state.turn, self.now.state.phase)
        for moment in self.now.back():
            if (moment.state.turn, moment.state.phase) != when:
                break
            if to_act(moment.state) == self.side:
                first = moment
            if not moment.actions:
                break
        seed, known = derive("plan", self.seed, self.side, *when), first.opening
        if known is None or known.seed != seed:
            seen = Position(self.rules, first.state).observe(self.side)
            first.opening = known = Opening(seen, seed)
        return known

    def start(self) -> Position[Any]:
        """Give what was public before anyone acted."""
        return public_start(self.rules, self.now)

    def told(self) -> Told:
        """Make a copy that holds no secret."""
        return Told(self.log(), self.opening(), self.start())


@dataclass(frozen=True)
class Told:
    """A `Past` with its answers worked out, which is safe to send to another process."""

    events: tuple[Event, ...]
    opened: Opening
    began: Position[Any]

    def log(self) -> tuple[Event, ...]:
        return self.events

    def opening(self) -> Opening:
        return self.opened

    def start(self) -> Position[Any]:
        return self.began

    def told(self) -> Told:
        return self


def unplayed(now: Moment) -> Moment:
    """Go back to where the game stood, with any edits, before anyone acted."""
    *_, start = takewhile(lambda moment: not moment.actions, now.story())
    return start


def public_start(rules: Rules[Any], now: Moment) -> Position[Any]:
    """Give what was public before anyone acted."""
    start = unplayed(now)
    return start.story()[0].origin or Position(rules, start.state).observe(None)
