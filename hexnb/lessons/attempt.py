"""A student's try at an exercise: a game that lasts for one side's share of a turn, or longer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from hexnb.engine.actions import Action
from hexnb.engine.dice import faces
from hexnb.engine.errors import HexnbError
from hexnb.engine.history import Moment
from hexnb.engine.rules import to_act
from hexnb.engine.state import State
from hexnb.files.homework import Step
from hexnb.session import computer
from hexnb.session.rights import EVERY_RIGHT, Right
from hexnb.session.table import UMPIRE, Table

OVER = "That is as far as this exercise goes. Check it, or reset it."


@dataclass(frozen=True)
class Terms:
    """The table that an exercise starts from, the side that the student plays, and for how long."""

    start: Table
    side: str
    last_turn: int | None = None

    @classmethod
    def at(cls, table: Table, seed: int, last_turn: int | None = None) -> "Terms":
        """Start at the position on show. The novice takes each other seat that is a person's."""
        state = table.timeline.now.state
        if (side := to_act(state)) is None:
            raise HexnbError("An exercise starts from a game that is not over.")
        start = table.fork(Moment(state), seed)
        start.seat_players(
            {s: table.players.get(s, "novice") for s in state.setup.sides if s != side}
        )
        return cls(start, side, last_turn)

    @property
    def state(self) -> State[Any]:
        """The starting position."""
        return self.start.timeline.now.state

    def is_over(self, state: State[Any]) -> bool:
        """Say whether the last turn has ended or, with none, another side's phase has begun."""
        if state.result or state.turn > (self.last_turn or self.state.turn):
            return True
        owner = state.phase.partition("-")[0]
        is_others = owner != self.side and owner in state.setup.sides
        return not self.last_turn and state.phase != self.state.phase and is_others

    def orders(self, moments: Iterable[Moment]) -> list[Moment]:
        """Pick out the student's steps."""
        return [m for m in moments if m.before and to_act(m.before.state) == self.side]


class Attempt(Table):
    """The table of an exercise. The computer answers at once, and play stops where the terms do."""

    rights = EVERY_RIGHT & ~Right.EDIT

    def __init__(self, terms: Terms) -> None:
        start = terms.start
        super().__init__(start.definition, start.timeline, start.seed, start.players, start.as_game)
        self.halt = lambda state: OVER if terms.is_over(state) else ""

    def command(self, actions: tuple[Action, ...], dice: Iterable[int] = ()) -> None:
        super().command(actions, dice)
        computer.autoplay(self)

    def replay(self, steps: Sequence[Step]) -> bool:
        """Take recorded steps again, as far as the rules allow. Say whether they allowed all."""
        try:
            for step in steps:
                if not step.actions:
                    return False
                self.play(UMPIRE, step.actions, None, faces(step.dice), step.by)
        except HexnbError:
            return False
        return True


def steps_to(moment: Moment) -> tuple[Step, ...]:
    """Write down how a game came to a moment."""
    return tuple(
        Step(m.actions, m.by, tuple(r.value for e in m.events for r in e.dice if r.forced))
        for m in moment.story()[1:]
    )
