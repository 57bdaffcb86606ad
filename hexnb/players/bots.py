"""What a computer player is: a function from a view to an action."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.view import View


@dataclass(frozen=True)
class Hint:
    """The expert's choice, and a sentence that says why."""

    action: Action
    reason: str


Player = Callable[[View, list[Action], Random], Action]
Adviser = Callable[[View, list[Action], Random], Hint]


def random_player(view: View, actions: list[Action], rng: Random) -> Action:
    """Pick any listed action."""
    return rng.choice(actions)
