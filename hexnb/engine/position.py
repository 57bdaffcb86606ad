"""Positions without history: all that a search, or an adapter to another library, needs."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Generic

from hexnb.engine.actions import Action
from hexnb.engine.dice import Dice
from hexnb.engine.flow import Step
from hexnb.engine.rules import Rules, to_act
from hexnb.engine.state import S


@dataclass(slots=True)
class Position(Generic[S]):
    """A bare state, with the rules that it is played by. No method changes it."""

    rules: Rules[S]
    state: S

    @property
    def to_act(self) -> str | None:
        """The side that must decide, or None once the game is over."""
        return to_act(self.state)

    def actions(self) -> list[Action]:
        """List legal actions for the side that must decide."""
        state = self.state
        return state.stack[-1].actions(state) if state.stack else []

    def apply(self, action: Action, dice: Dice) -> Position[S]:
        """Carry out an action, and run on to the next decision. `every_fall` can give the dice."""
        step = Step(self.state, dice)
        self.rules.perform(step, action)
        return Position(self.rules, step.state)

    def observe(self, side: str | None) -> Position[S]:
        """Keep what a side knows. With no side, keep what is public."""
        if not self.state.setup.has_secrets:
            return self
        return Position(self.rules, self.rules.redact(self.state, side))

    def resample(self, side: str | None, rng: Random) -> Position[S]:
        """Fill a position that this side has observed with secrets that fit it."""
        if not self.state.setup.has_secrets:
            return self
        return Position(self.rules, self.rules.guess(self.state, side, rng))

    def returns(self) -> dict[str, float]:
        """Give each side its share of the win: even shares for a draw, and nothing during play."""
        result, sides = self.state.result, self.state.setup.sides
        winners = (result.winners or sides) if result else ()
        return {side: 1 / len(winners) if side in winners else 0.0 for side in sides}
