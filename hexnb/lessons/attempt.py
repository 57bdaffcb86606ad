"""A student's try at an exercise: a game that lasts for one side's share of a turn."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hexnb.engine.actions import Action
from hexnb.engine.errors import IllegalAction
from hexnb.engine.history import Moment
from hexnb.engine.rules import to_act
from hexnb.engine.state import State
from hexnb.session.game import Game

if TYPE_CHECKING:
    from hexnb.lessons.exercise import Exercise

OVER = "That is as far as this exercise goes. Check it, or reset it."


@dataclass(frozen=True)
class Terms:
    """The position that an exercise starts from, and the side that the student plays."""

    start: Game
    side: str

    def is_over(self, state: State[Any]) -> bool:
        """Say whether the turn has ended, or a phase that is another side's has begun."""
        owner = state.phase.partition("-")[0]
        passed_on = (
            state.phase != self.start.phase and owner != self.side and owner in state.setup.sides
        )
        return passed_on or state.turn > self.start.turn or state.result is not None

    def orders(self, moments: Iterable[Moment]) -> list[tuple[Action, ...]]:
        """Pick out the student's steps."""
        return [m.actions for m in moments if m.before and to_act(m.before.state) == self.side]


class Attempt(Game):
    """The game of an exercise. The computer answers at once, and play stops where the terms do."""

    def __init__(self, exercise: Exercise, terms: Terms) -> None:
        self._exercise, self._terms = exercise, terms
        super().__init__(terms.start._rules, terms.start._moment, terms.start.seed)
        self._players = dict(terms.start._players)

    @property
    def _is_over(self) -> bool:
        return self._terms.is_over(self._state)

    def autoplay(self, turns: int | None = None) -> None:
        """Let the computer answer, up to the end of the exercise."""
        while self.to_act in self._players and not self._is_over:
            self._play_for_computer(self._ask_computer(self._moment))

    def _advanced(self, actions: tuple[Action, ...], forced: list[int]) -> Moment:
        if self._is_over:
            raise IllegalAction(OVER)
        return super()._advanced(actions, forced)

    def _play(self, actions: tuple[Action, ...], dice: object = None) -> None:
        super()._play(actions, dice)
        self.autoplay()
