"""A game's past, as a tree of immutable moments that forks can share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from hexnb.engine.actions import Action
from hexnb.engine.dice import Dice
from hexnb.engine.errors import IllegalAction
from hexnb.engine.events import Event
from hexnb.engine.flow import Step
from hexnb.engine.rules import Rules, prompt, to_act
from hexnb.engine.state import State


@dataclass(slots=True, weakref_slot=True, eq=False, repr=False)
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
    keyframes: tuple[tuple[State[Any], int], ...] = ()

    def back(self) -> Iterator[Moment]:
        """Walk from this moment to the first."""
        moment: Moment | None = self
        while moment is not None:
            yield moment
            moment = moment.before

    def story(self) -> list[Moment]:
        """List the moments from the first to this one."""
        return list(self.back())[::-1]

    def at(self, index: int) -> Moment:
        """Find an earlier moment by its number."""
        return next(moment for moment in self.back() if moment.index == index)

    def log(self) -> tuple[Event, ...]:
        """Collect every event up to here, oldest first."""
        return tuple(event for moment in self.story() for event in moment.events)

    def steps_by(self, side: str) -> int:
        """Count the steps up to here that were taken while a side was to act."""
        counted, steps = _STEPS_BY.setdefault(side, WeakKeyDictionary()), 0
        for moment in self.back():
            if moment in counted:
                steps += counted[moment]
                break
            steps += moment.before is not None and to_act(moment.before.state) == side
        counted[self] = steps
        return steps


# Counts already made, so that the next need not walk the whole history.
_STEPS_BY: dict[str, WeakKeyDictionary[Moment, int]] = {}


@dataclass(frozen=True)
class Line:
    """One way that a game has gone. It left the lines before it after step `branched_at`."""

    last_step: int
    branched_at: int
    turn: int


def lines_of(tips: list[Moment]) -> tuple[Line, ...]:
    """Describe the lines that end in these moments."""
    known: set[Moment] = set()
    lines = []
    for tip in tips:
        fork = next((moment.index for moment in tip.back() if moment in known), 0)
        known.update(tip.back())
        lines.append(Line(tip.index, fork, tip.state.turn))
    return tuple(lines)


def advance(
    rules: Rules[Any], before: Moment, actions: tuple[Action, ...], dice: Dice, forced: list[int]
) -> Moment:
    """Carry out actions as one step. Forced dice are taken from the front of `forced`."""
    step = Step(before.state, dice, forced)
    for action in actions:
        rules.perform(step, action)
    if not step.barrier and to_act(step.state) not in (to_act(before.state), None):
        step.barrier = "the turn has passed to another side"
    index, drawn = before.index + 1, before.drawn + step.drawn
    events, keyframes = tuple(step.events), tuple(step.keyframes)
    return Moment(step.state, before, index, drawn, actions, events, step.barrier, keyframes)


def leftover(forced: list[int], after: Moment) -> IllegalAction:
    """Refuse a step that did not use all its forced dice."""
    return IllegalAction(
        f"Forced dice were left over: {forced}. Nothing has changed. "
        f"The game would then have stood at: {prompt(after.state)}",
        "dice",
    )
