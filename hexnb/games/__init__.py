"""The games. This is the one place that names them; everything else asks here."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from hexnb.engine.errors import one_of
from hexnb.engine.rules import Rules
from hexnb.players.bots import Adviser, Player, random_player
from hexnb.presenter.base import Presenter

NAMES = ("hack-and-sack", "hot-spot", "hnakra-wars")


def _part(game: str, module: str, name: str) -> Any:
    package = one_of("game", game, NAMES).replace("-", "_")
    return getattr(import_module(f"{__name__}.{package}.{module}"), name)


def rules_of(game: str) -> Rules[Any]:
    """Load a game's rules."""
    rules: Rules[Any] = _part(game, "rules.sequence", "RULES")
    return rules


@cache
def presenter_of(game: str) -> Presenter[Any]:
    """Load a game's scene and controls."""
    presenter: Presenter[Any] = _part(game, "ui.presenter", "PRESENTER")
    return presenter


@cache
def adviser_of(game: str) -> Adviser:
    """Load the expert of a game, who gives a reason with each choice."""
    adviser: Adviser = _part(game, "players.expert", "advise")
    return adviser


def exercises_of(game: str) -> Sequence[Callable[[], Any]]:
    """Load the functions that set a game's exercises up."""
    makers: Sequence[Callable[[], Any]] = _part(game, "exercises", "EXERCISES")
    return makers


@cache
def players_of(game: str) -> Mapping[str, Player]:
    """Load a game's computer players, by name."""
    return {
        "novice": _part(game, "players.novice", "novice"),
        "expert": lambda view, actions, rng: adviser_of(game)(view, actions, rng).action,
        "random": random_player,
    }
