"""A student's try at an exercise: a game that lasts for one side's share of a turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hexnb.engine.actions import Action
from hexnb.engine.history import Moment
from hexnb.engine.rules import to_act
from hexnb.engine.state import State
from hexnb.session import computer
from hexnb.session.game import Game, table_of
from hexnb.session.rights import EVERY_RIGHT, Right
from hexnb.session.table import Table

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


class Attempt(Table):
    """The table of an exercise. The computer answers at once, and play stops where the terms do."""

    rights = EVERY_RIGHT & ~Right.EDIT

    def __init__(self, terms: Terms) -> None:
        start = table_of(terms.start)
        super().__init__(start.definition, start.timeline, start.seed, start.players, start.as_game)
        self._terms = terms

    @property
    def halted(self) -> str:
        return OVER if self._terms.is_over(self.timeline.now.state) else ""

    def command(self, actions: tuple[Action, ...], dice: Iterable[int] = ()) -> None:
        super().command(actions, dice)
        computer.autoplay(self)
