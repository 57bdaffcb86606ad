"""The exercises that the games ship, and those that teachers set in files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from hexnb.definition import Definition, New, Task
from hexnb.engine.errors import HexnbError, InvalidFile, one_of
from hexnb.files import assignments
from hexnb.lessons import goals
from hexnb.lessons.exercise import Exercise
from hexnb.registry import definition_of
from hexnb.session import storage
from hexnb.session.game import Game, table_of
from hexnb.session.starting import new
from hexnb.session.starting import resume as resume_game


def _makers(definition: Definition) -> dict[str, Callable[[New], Task]]:
    return {make.__name__.replace("_", "-"): make for make in definition.exercises}


def exercises(game: str) -> list[str]:
    """Name a game's exercises, in the order of its course."""
    return list(_makers(definition_of(game)))


def exercise(game: str, name: str, *, resume: bool = False) -> Exercise:
    """Start one of a game's exercises afresh, or with `resume` as it was last left."""
    definition = definition_of(game)
    makers = _makers(definition)
    task = makers[one_of("exercise", name, makers)](partial(new, definition))
    found = Exercise(**vars(task), name=name)
    if resume:
        found.resume()
    return found


def assignment(path: storage.FileName, *, resume: bool = False) -> Exercise:
    """Start the exercise that an assignment's file sets."""
    file = storage.as_path(path)
    found = assigned(storage.read_bytes(file), file.name, file.parent)
    if found is None:
        raise InvalidFile(f"{file.name}: It is not an assignment, since it has no [assignment].")
    if resume:
        found.resume()
    return found


def assigned(raw: bytes, name: str, folder: Path | None = None) -> Exercise | None:
    """Make the exercise that a file's contents set, if they are an assignment."""
    if (file := storage.read_assignment(raw, name, folder)) is None:
        return None
    terms, game = file.assignment, resume_game(file.start)
    try:
        judge = goals.judge_of(terms, table_of(game))
    except HexnbError as error:
        raise InvalidFile(f"{name}: assignment: {error}") from None

    def play_solution(attempt: Game) -> None:
        for step in terms.solution:
            table_of(attempt).command(step.actions)

    found = Exercise(
        game,
        " ".join(goals.words(goal, judge.terms.state, terms.last_turn) for goal in terms.goals),
        judge.aims[0].check,
        hints=terms.hints,
        solution=play_solution if terms.solution else None,
        flags=goals.flags(terms.goals),
        name=terms.title,
    )
    found.put_before(judge)
    # Written out again, so that it holds any files that it names.
    found.assignment = storage.to_toml(file.start, assignment=assignments.describe(terms))
    return found
