"""The exercises that the games ship."""

from collections.abc import Callable

from hexnb import games
from hexnb.engine.errors import one_of
from hexnb.lessons.exercise import Exercise


def _makers(game: str) -> dict[str, Callable[[], Exercise]]:
    return {make.__name__.replace("_", "-"): make for make in games.exercises_of(game)}


def exercises(game: str) -> list[str]:
    """Name a game's exercises, in the order of its course."""
    return list(_makers(game))


def exercise(game: str, name: str) -> Exercise:
    """Start one of a game's exercises afresh."""
    makers = _makers(game)
    return makers[one_of("exercise", name, makers)]()
