"""A game's past, as a tree of immutable moments that forks can share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from hexnb.engine.actions import Action
from hexnb.engine.dice import Dice
from hexnb.engine.errors import IllegalAction
from hexnb.engine.events import Event
from hexnb.engine.flow import Step
from hexnb.engine.rules import Rules, prompt, to_act
from hexnb.engine.state import State

if TYPE_CHECKING:
    from hexnb.engine.past import Opening
    from hexnb.engine.position import Position

# Who took a step, if not one of the computer's levels. A board passes where there is no choice.
PERSON, CELL, BOT, HINT, SOLUTION, PASS = "person", "cell", "bot", "hint", "solution", "pass"


@dataclass(frozen=True)
class Decision:
    """An action that a side chose, and who chose it. `step` is the position before it."""

    step: int
    side: str
    action: Action
    by: str = field(default="", compare=False)


def chooser(state: State[Any], action: Action) -> str:
    """Say whose action this is. A side may concede while another is to act."""
    return str(action.choice if action.kind == "concede" else to_act(state))


@dataclass(slots=True, eq=False, repr=False)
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
    by: str = ""
    # What `steps_by` has found here, so that the next count need not walk the whole history.
    _counted: dict[str, int] | None = None
    # What `Past.opening` has made of this moment, so that a plan is sought only once.
    opening: Opening | None = None
    # On the first moment of a view's sample: the public start of the game that it is drawn from.
    origin: Position[Any] | None = None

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

    def decisions(self) -> list[Decision]:
        """Collect every action up to here, oldest first. One step may hold several."""
        return [
            Decision(before.index, chooser(before.state, a), a, after.by)
            for before, after in pairwise(self.story())
            for a in after.actions
        ]

    def turn_by_turn(self) -> list[tuple[float, State[Any]]]:
        """Give the position after so many turns: as each began, and as it stands, partway."""
        began: dict[int, State[Any]] = {}
        for state in (moment.state for moment in self.story()):
            # A jump back in time drops the turns that it went back over.
            began = {state.turn: state} | {t: s for t, s in began.items() if t <= state.turn}
        now, points = self.state, [(turn - 1.0, began[turn]) for turn in sorted(began)]
        if now.result or began[now.turn] is not now:
            points.append((now.turn - (0 if now.result else 0.5), now))
        return points

    def steps_by(self, side: str) -> int:
        """Count the steps up to here that were taken while a side was to act."""
        steps = 0
        for moment in self.back():
            if moment._counted and side in moment._counted:
                steps += moment._counted[side]
                break
            if moment.before and to_act(moment.before.state) == side:
                steps += 1
        self._counted = {**(self._counted or {}), side: steps}
        return steps


@dataclass(frozen=True)
class Line:
    """One way that a game has gone. It left the lines before it after step `branched_at`."""

    last_step: int
    branched_at: int
    turn: int


def lines_of(tips: Iterable[Moment]) -> tuple[Line, ...]:
    """Describe the lines that end in these moments."""
    known: set[Moment] = set()
    lines = []
    for tip in tips:
        fork = next((moment.index for moment in tip.back() if moment in known), 0)
        known.update(tip.back())
        lines.append(Line(tip.index, fork, tip.state.turn))
    return tuple(lines)


def advance(
    rules: Rules[Any],
    before: Moment,
    actions: tuple[Action, ...],
    dice: Dice,
    forced: list[int],
    side: str | None = None,
) -> Moment:
    """Carry out actions as one step, each of which must be `side`'s to choose, if one is given.

    Forced dice are taken from the front of `forced`.
    """
    step = Step(before.state, dice, forced)
    asked = first_asked = to_act(before.state)
    for action in actions:
        if side and action.kind == "concede":
            if action.choice != side:
                raise IllegalAction(f"It can concede only for {side}.", rules.victory_rule)
        elif side and asked and asked != side:
            raise rules.out_of_turn(step.state)
        rules.perform(step, action)
        asked = to_act(step.state)
    if asked not in (first_asked, None) and not step.barrier:
        step.barrier = "the turn has passed to another side"
    # Kept for the whole game, their indexes would only burden the garbage collector.
    before.state.forget()
    for state, _ in step.keyframes:
        if state is not step.state:
            state.forget()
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
