"""The sequence of play: a stack of plain-data frames, and the step that changes a state."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.dice import Dice, Roll
from hexnb.engine.errors import IllegalAction, one_of
from hexnb.engine.events import Event
from hexnb.engine.state import Result, S, Score, Unit, as_score

T = TypeVar("T")


class Step(Generic[S]):
    """One action being carried out. If it is refused halfway, the step is simply dropped."""

    def __init__(self, state: S, dice: Dice, forced: list[int] | None = None) -> None:
        self.state = state
        self.dice = dice
        self.forced = forced
        self.drawn = 0
        self.events: list[Event] = []
        self.keyframes: list[tuple[S, int]] = []
        self.barrier: str | None = None
        self._rolls: tuple[Roll, ...] = ()

    def roll(self, label: str) -> int:
        """Roll a die. It is shown with the next event that is logged."""
        if self.forced:
            roll = Roll(label, self.forced.pop(0), forced=True)
        else:
            roll = Roll(label, self._draw(6) + 1)
        self._rolls += (roll,)
        self.barrier = "a die has been rolled"
        return roll.value

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Keep the dice rolled so far for the next entry that is logged after this."""
        waiting, self._rolls = self._rolls, ()
        yield
        self._rolls = waiting + self._rolls

    def choose(self, options: Sequence[T]) -> T:
        """Break a tie at random."""
        if len(options) == 1:
            return options[0]
        self.barrier = "chance has decided something"
        return options[self._draw(len(options))]

    def _draw(self, count: int) -> int:
        self.drawn += 1
        return self.dice.pick(count)

    def log(
        self,
        kind: str,
        text: str,
        rule: str,
        side: str | None = None,
        *,
        units: Iterable[str] = (),
        path: Iterable[str] = (),
        secret: bool = False,
        column: str | None = None,
    ) -> None:
        """Record what happened, with the dice rolled since the last entry.

        Only `side` knows of a `secret` entry.
        """
        state, rolls, self._rolls = self.state, self._rolls, ()
        audience = (side,) if secret and side and state.setup.has_secrets else None
        who, where = tuple(units), tuple(path)
        self.events.append(
            Event(
                state.turn,
                state.phase,
                kind,
                text,
                rule,
                side,
                rolls,
                who,
                where,
                audience,
                None,
                column,
            )
        )

    def conceal(self, side: str, cover: str | None) -> None:
        """Make the last entry one side's secret. The others get `cover`, with no dice or ids."""
        if not self.state.setup.has_secrets:
            return
        e = self.events[-1]
        when, seen = (e.turn, e.phase, e.kind), None
        if cover is not None:
            seen = Event(*when, cover, e.rule, e.side, (), (), e.path)
        self.events[-1] = Event(
            *when, e.text, e.rule, e.side, e.dice, e.units, e.path, (side,), seen, e.column
        )

    def keyframe(self) -> None:
        """Keep the position and the log as they stand, for a board to dwell on as it plays this."""
        self.keyframes.append((self.state, len(self.events)))

    def remark(self, kind: str, text: str, rule: str) -> None:
        """Log something by the way. Any dice just rolled wait for the next entry."""
        self.events.append(Event(self.state.turn, self.state.phase, kind, text, rule))

    def set(self, **changes: Any) -> None:
        """Change fields of the state."""
        self.state = self.state.evolve(**changes)

    def put(self, *units: Unit) -> None:
        """Add units, or replace those with the same ids."""
        now = {**self.state.units}
        for unit in units:
            now[unit.id] = unit
        self.state = self.state.evolve(units=now)

    def drop(self, *ids: str) -> None:
        """Take units out of play."""
        now = {**self.state.units}
        for name in ids:
            now.pop(name, None)
        self.state = self.state.evolve(units=now)

    def award(self, side: str, points: Score) -> None:
        """Add to a side's score."""
        total = self.state.score[side] + points
        self.set(score={**self.state.score, side: as_score(total)})

    def push(self, frame: Frame[S]) -> None:
        """Interrupt the current frame with another."""
        self.state = self.state.evolve(stack=(*self.state.stack, frame))

    def swap(self, frame: Frame[S]) -> None:
        """Replace the current frame."""
        self.state = self.state.evolve(stack=(*self.state.stack[:-1], frame))

    def pop(self) -> None:
        """Finish the current frame. The phase ends with its last frame."""
        self.state = self.state.evolve(stack=self.state.stack[:-1])

    def finish(self, result: Result, rule: str) -> None:
        """End the game."""
        self.set(result=result, stack=())
        self.log("result", result.reason, rule)


@lru_cache
def _handler_name(kind: str) -> str:
    return "on_" + kind.replace("-", "_")


@dataclass(frozen=True)
class Frame(Generic[S]):
    """One question to one side. An action of kind "end-phase" goes to `on_end_phase`, and so on."""

    name: ClassVar[str]
    rule: ClassVar[str]
    phases: ClassVar[Container[str]]
    reaction: ClassVar[bool] = False
    """Whether it breaks into an action, which is not over until this is answered."""
    simultaneous: ClassVar[bool] = False
    """Whether no answer to it depends on those to the like frames above it, or rolls a die."""

    def side(self, state: S) -> str:
        """Say who must answer."""
        return state.phasing

    def prompt(self, state: S) -> str:
        """Say what is being asked."""
        raise NotImplementedError

    def actions(self, state: S) -> list[Action]:
        """List the answers. Each is legal, can be completed and makes progress."""
        raise NotImplementedError

    def automatic(self, state: S) -> Action | None:
        """Give the answer that needs no asking, if there is nothing to decide."""
        return None

    def mended(self, state: S) -> Frame[S] | None:
        """Fit this frame to an edited position, or return None if it no longer applies."""
        return self

    def check(self, state: S) -> None:
        """Refuse fields, read from a file, that do not fit the position."""

    def offers_stop(self, state: S) -> bool:
        """Say whether `STOP` is listed: a game with no natural end has gone on long enough."""
        return False

    def is_bluff(self, state: S) -> bool:
        """Say whether it waits to be ended only because passing by itself would tell a secret."""
        return False

    def is_moot(self, state: S) -> bool:
        """Say whether all can see that its only sensible answer is to end the phase."""
        return False

    def apply(self, step: Step[S], action: Action) -> None:
        """Carry out an answer, or refuse it."""
        handler = getattr(self, _handler_name(action.kind), None)
        if handler is None:
            raise self.out_of_place(step.state, action)
        handler(step, action)

    def out_of_place(self, state: S, action: Action) -> IllegalAction:
        """Refuse a kind of action that does not answer this question."""
        return IllegalAction(
            f"This is not the time to {action.kind.replace('-', ' ')}. {self.prompt(state)}",
            self.rule,
        )


@dataclass(frozen=True)
class Addressed(Frame[S]):
    """A question to its `owner`, whoever's phase it is."""

    owner: str

    def side(self, state: S) -> str:
        sides = state.setup.sides
        return self.owner if self.owner in sides else one_of("side", self.owner, sides)


@dataclass(frozen=True)
class Routine(Frame[S]):
    """A frame with nothing to decide. It is seen waiting only after a jump or an edit."""

    def run(self, step: Step[S]) -> None:
        """Do the frame's work."""
        raise NotImplementedError

    def actions(self, state: S) -> list[Action]:
        return [END_PHASE]

    def automatic(self, state: S) -> Action | None:
        return END_PHASE

    def on_end_phase(self, step: Step[S], action: Action) -> None:
        step.pop()
        self.run(step)
