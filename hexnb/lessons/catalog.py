"""The exercises that the games ship."""

from collections.abc import Callable
from functools import partial

from hexnb.definition import Definition, New, Task
from hexnb.engine.errors import one_of
from hexnb.lessons.exercise import Exercise
from hexnb.registry import definition_of
from hexnb.session.starting import new


def _makers(definition: Definition) -> dict[str, Callable[[New], Task]]:
    return {make.__name__.replace("_", "-"): make for make in definition.exercises}


def exercises(game: str) -> list[str]:
    """Name a game's exercises, in the order of its course."""
    return list(_makers(definition_of(game)))


def exercise(game: str, name: str) -> Exercise:
    """Start one of a game's exercises afresh."""
    definition = definition_of(game)
    makers = _makers(definition)
    task = makers[one_of("exercise", name, makers)](partial(new, definition))
    return Exercise(**vars(task))
