"""The shipped notebooks read as static pages, and the courses leave nothing out."""

import re

import nbformat
import pytest

from hexnb import lessons
from hexnb.registry import NAMES
from scripts.notebooks import NOTEBOOKS, ROOT, fingerprint
from tests.test_docs import name_of
from tests.test_exercises import course_of


def read(path):
    return nbformat.read(path, as_version=4)


def course(game):
    return [read(path) for path in sorted((ROOT / "tutorials" / game).glob("*.ipynb"))]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name_of)
def test_a_notebook_stores_pictures_of_its_code_and_no_widgets(path):
    notebook = read(path)
    stored = notebook.metadata.get("hexnb", {}).get("outputs_of")
    assert stored == fingerprint(notebook), f"Run: python -m scripts.notebooks {name_of(path)}"
    assert "widgets" not in notebook.metadata
    assert notebook.metadata.kernelspec.name == "python3"
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        data = output.get("data", {})
        assert output.output_type != "error"
        assert set(data) <= {"text/plain", "text/html", "text/markdown", "image/png"}
        assert "image/png" in data or not data.get("text/plain", "").startswith("<board")


@pytest.mark.parametrize("game", NAMES)
def test_a_course_teaches_every_section_of_its_rulebook(game):
    taught = {section for notebook in course(game) for section in notebook.metadata.hexnb.sections}
    assert taught == set(course_of(game).SECTIONS)


@pytest.mark.parametrize("game", NAMES)
def test_a_course_sets_every_exercise_in_order(game):
    code = "\n".join(cell.source for notebook in course(game) for cell in notebook.cells)
    names = re.findall(rf'exercise\("{game}", "([\w-]+)"\)', code)
    assert names == lessons.exercises(game)
