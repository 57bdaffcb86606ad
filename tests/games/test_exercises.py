"""Each shipped exercise can be solved, and cannot be passed by idleness or by its usual slip."""

import re
from functools import partial
from importlib import import_module

import pytest

import hexnb
from hexnb import lessons
from hexnb.registry import NAMES, definition_of

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
SHIPPED = [(game, name) for game in NAMES for name in lessons.exercises(game)]
each_exercise = pytest.mark.parametrize(("game", "name"), SHIPPED)


def course_of(game):
    return import_module(f"tests.games.{game.replace('-', '_')}.course")


@each_exercise
def test_the_solution_passes_and_explains_itself(game, name):
    exercise = lessons.exercise(game, name)
    verdict = exercise.solve()
    assert verdict, verdict
    assert verdict.message
    assert len(exercise.hints) >= 2


@each_exercise
def test_an_exercise_with_dice_names_its_idea_and_does_not_give_the_answer_away(game, name):
    definition = definition_of(game)
    (make,) = (m for m in definition.exercises if m.__name__ == name.replace("-", "_"))
    task = make(partial(hexnb.new, game))
    right, wrong = task.game.fork(), task.game.fork()
    task.solution(right)
    course_of(game).MISTAKES[name][0](wrong)
    assert task.idea or not any(event.dice for event in (*right.log, *wrong.log))
    assert not re.search(r"\d{4}", task.idea)  # No hex.


@each_exercise
def test_doing_nothing_fails(game, name):
    exercise = lessons.exercise(game, name)
    assert not exercise.check()
    if exercise.game.action("end-phase") in exercise.game.actions():
        exercise.game.end_phase()
        assert not exercise.check()


@each_exercise
def test_a_typical_mistake_fails_and_is_told_why(game, name):
    exercise = lessons.exercise(game, name)
    mistake, words = course_of(game).MISTAKES[name]
    mistake(exercise.game)
    assert exercise.game.step
    verdict = exercise.check()
    assert not verdict
    assert words in verdict.message
