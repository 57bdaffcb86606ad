"""What a computer player is: a function from a view to an action."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.engine.view import View, observed

T = TypeVar("T")


@dataclass(frozen=True)
class Hint:
    """The expert's choice, and a sentence that says why."""

    action: Action
    reason: str


Player = Callable[[View, list[Action], Random], Action]
Adviser = Callable[[View, list[Action], Random], Hint]


@dataclass(frozen=True)
class OnPosition(Generic[T]):
    """A player or an adviser, made of a function of the position that the side to act observes."""

    choose: Callable[[Position[Any], list[Action], Random], T]

    def __call__(self, view: View, actions: list[Action], rng: Random) -> T:
        return self.choose(observed(view), actions, rng)


@dataclass(frozen=True)
class Following:
    """A player that does as an adviser says."""

    adviser: Adviser

    def __call__(self, view: View, actions: list[Action], rng: Random) -> Action:
        return self.adviser(view, actions, rng).action


def random_player(view: View, actions: list[Action], rng: Random) -> Action:
    """Pick any listed action."""
    return rng.choice(actions)
