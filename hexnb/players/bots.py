"""What a computer player is: a function from a view to an action."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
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
Policy = Callable[[Position[Any], list[Action], Random], Action]
"""A player of bare positions, as the side to act observes them."""


@dataclass(frozen=True)
class OnPosition(Generic[T]):
    """A player or an adviser, made of a function of the position that the side to act observes."""

    choose: Callable[[Position[Any], list[Action], Random], T]
    reads_actions: bool = True
    """If not, a table hands it an empty list, and is spared the making of a long one."""

    def __call__(self, view: View, actions: list[Action], rng: Random) -> T:
        return self.choose(observed(view), actions, rng)


@dataclass(frozen=True)
class Following:
    """A player that does as an adviser says."""

    adviser: Adviser

    def __call__(self, view: View, actions: list[Action], rng: Random) -> Action:
        return self.adviser(view, actions, rng).action


def policy_of(advise: Callable[[Position[Any], list[Action], Random], Hint]) -> Policy:
    """Make a policy that does as an adviser says."""
    return partial(_follow, advise)


def _follow(advise: Callable[..., Hint], *question: object) -> Action:
    return advise(*question).action


def any_action(seen: object, actions: list[Action], rng: Random) -> Action:
    """Pick any listed action. It serves as a player and as a policy."""
    return rng.choice(actions)
