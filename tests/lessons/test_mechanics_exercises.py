"""The exercises that the mechanics notebooks set for themselves, each with its usual slip."""

import nbformat
import pytest

import hexnb
from scripts.notebooks import ROOT

CELLS = {
    cell.source.splitlines()[-1]: cell.source
    for path in (ROOT / "tutorials/mechanics").glob("*.ipynb")
    for cell in nbformat.read(path, as_version=4).cells
    if cell.cell_type == "code" and "lessons.Exercise(" in cell.source
}


def _wrong_way_round(g):
    g.move("heavy-beamer-1", "0908")
    g.move("crawler-1", "0910")
    g.move("crawler-2", "0910")


def _strongest_on_top(g):
    g.apply(g.action("restack", unit="ziegler-infantry-2"))
    g.apply(g.action("restack", unit="ziegler-infantry-1"))


MISTAKES = {
    "waste_nothing": (_wrong_way_round, "0908 is at 1:1"),
    "hold_the_neck": (lambda g: g.move("nra-unit-1", "0609"), "can still ride"),
    "look_weak": (_strongest_on_top, "estimates an attack at 1:1"),
}


@pytest.mark.parametrize("name", sorted(CELLS.keys() | MISTAKES.keys()))
def test_idleness_and_a_typical_mistake_fail_and_the_solution_passes(name):
    namespace = {"hexnb": hexnb}
    exec(CELLS[name], namespace)
    exercise, (mistake, words) = namespace[name], MISTAKES[name]
    assert not exercise.check()
    mistake(exercise.game)
    verdict = exercise.check()
    assert not verdict
    assert words in verdict.message
    assert exercise.solve()
