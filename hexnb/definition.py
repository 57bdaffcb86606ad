"""A game as a value: all that its table, forks, bots, boards and workers play by."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from hexnb.engine.actions import Action
from hexnb.engine.errors import one_of
from hexnb.engine.rules import Rules
from hexnb.engine.state import Setup, State
from hexnb.players.bots import Following, Hint, OnPosition, Player, any_action
from hexnb.players.master import Master, Playbook
from hexnb.presenter.base import Presenter
from hexnb.presenter.controls import Block
from hexnb.presenter.summary import summary

if TYPE_CHECKING:
    from hexnb.session.game import Game

New: TypeAlias = "Callable[..., Game]"
"""`hexnb.new`, with the game already chosen."""
Cells: TypeAlias = list[list[str]]
ReadCells: TypeAlias = Callable[[str], Cells]
"""Gives the rows of the CSV file with this name."""


@dataclass(frozen=True)
class Task:
    """An exercise that a game ships: the arguments of `hexnb.lessons.Exercise`."""

    game: Game
    goal: str
    check: Callable[[Game], bool | str]
    _: KW_ONLY
    hints: Iterable[str] = ()
    solution: Callable[[Game], object] | None = None
    explanation: str = ""
    idea: str = ""
    chance: Fraction | float = 1
    flags: Iterable[str] = ()


class Designer(Protocol):
    """Makes games whose whole content is plain data: a design."""

    def define(self, design: Mapping[str, Any], name: str, read: ReadCells | None) -> Definition:
        """Check a design as it was typed, and make its game. `read` opens the files it names."""

    def example(self, name: str) -> Definition:
        """Give a design that hexnb ships."""

    def describe(self, state: State[Any]) -> dict[str, Any]:
        """Write a position as a design that starts there, with the values in force."""

    def summary(self, setup: Setup) -> list[Block]:
        """Put the rules in force into words."""


@dataclass(frozen=True, eq=False)
class Definition:
    """One game. Its data comes with its rules, and its exercises are in the order of its course."""

    rules: Rules[Any]
    presenter: Presenter[Any]
    novice: OnPosition[Action]
    adviser: OnPosition[Hint]
    playbook: Playbook
    exercises: Sequence[Callable[[New], Task]] = ()
    designer: Designer | None = None
    design: Mapping[str, Any] | None = None
    """The plain data that the designer made it from."""

    def for_scenario(self, name: str) -> Definition:
        """Give the definition that plays a scenario. A designer's examples each have their own."""
        one_of("scenario", name, self.rules.scenarios)
        return self.designer.example(name) if self.designer and not self.design else self

    @cached_property
    def players(self) -> Mapping[str, Player]:
        """The computer players, by level."""
        expert, master = Following(self.adviser), Master(self.playbook)
        return {"novice": self.novice, "expert": expert, "master": master, "random": any_action}

    def title(self, setup: Setup) -> str:
        """Name the game. A design is its one scenario, which the editor can rename."""
        return setup.scenario.title if self.design else self.rules.title

    def summary(self, setup: Setup, kinds: Collection[str] | None = None) -> list[Block]:
        """Lay out the rules in brief: for these kinds of counter, or for all in the box."""
        if self.designer:
            return self.designer.summary(setup)
        return summary(self.rules.package, setup, kinds)
