"""A game as a value: all that its table, forks, bots, boards and workers play by."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from hexnb.engine.components import read_data
from hexnb.engine.rules import Rules
from hexnb.players.bots import Adviser, Following, Player, random_player
from hexnb.presenter.base import Presenter
from hexnb.presenter.controls import Block, Note

if TYPE_CHECKING:
    from hexnb.session.game import Game

New: TypeAlias = "Callable[..., Game]"
"""`hexnb.new`, with the game already chosen."""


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
    chance: Fraction | float = 1
    flags: Iterable[str] = ()


@dataclass(frozen=True, eq=False)
class Definition:
    """One game. Its data comes with its rules, and its exercises are in the order of its course."""

    rules: Rules[Any]
    presenter: Presenter[Any]
    novice: Player
    adviser: Adviser
    exercises: Sequence[Callable[[New], Task]] = ()

    @cached_property
    def players(self) -> Mapping[str, Player]:
        """The computer players, by level."""
        return {"novice": self.novice, "expert": Following(self.adviser), "random": random_player}

    def summary(self) -> list[Block]:
        """Lay out the rules in brief."""
        entries = read_data(self.rules.package, "summary.toml").items()
        return [block for title, text in entries for block in (Note(title, "title"), Note(text))]
