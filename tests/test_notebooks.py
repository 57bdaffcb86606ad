"""The shipped notebooks read as static pages, and the courses leave nothing out."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from hexnb import lessons
from hexnb.registry import NAMES, definition_of
from scripts.notebooks import NOTEBOOKS, ROOT, fingerprint
from tests.games.test_exercises import course_of
from tests.test_docs import name_of

WITH_A_RULEBOOK = [name for name in NAMES if not definition_of(name).designer]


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


@pytest.mark.parametrize("game", WITH_A_RULEBOOK)
def test_a_course_teaches_every_section_of_its_rulebook(game):
    taught = {section for notebook in course(game) for section in notebook.metadata.hexnb.sections}
    assert taught == set(course_of(game).SECTIONS)


@pytest.mark.parametrize("game", NAMES)
def test_a_course_sets_every_exercise_in_order(game):
    code = "\n".join(cell.source for notebook in course(game) for cell in notebook.cells)
    names = re.findall(rf'exercise\("{game}", "([\w-]+)"\)', code)
    assert names == lessons.exercises(game)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", range(3))
def test_the_design_course_runs_and_prints_the_answers_that_it_explains(lesson, tmp_path):
    def answers(notebook):
        checked = (c for c in notebook.cells if "answer" in c.metadata.get("tags", ()))
        return ["".join(output.text for output in cell.outputs) for cell in checked]

    notebook = course("classic")[lesson]
    stored = answers(notebook)
    NotebookClient(notebook, kernel_name="python3").execute(cwd=str(tmp_path))
    assert answers(notebook) == stored and any(tmp_path.glob("*.toml"))


ORDERS = """
import hexnb, ipywidgets
game = hexnb.new("hnakra-wars", "skirmish", seed=1, players={"blue": "novice"})
unit = next(u for u in game.units.values() if u.side == "red")
game.move(unit, max(game.reach(unit)))
"""


@pytest.mark.slow
def test_a_notebook_run_by_a_program_keeps_its_pictures_and_no_secrets():
    names = {}
    exec(ORDERS, names)
    secret = names["game"].view("red").log[-1]
    assert secret not in names["game"].view("blue").log
    cells = (ORDERS + "game", 'ipywidgets.HBox([game.board("red")])')
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    NotebookClient(notebook, kernel_name="python3").execute()
    page, _ = HTMLExporter().from_notebook_node(notebook)
    assert secret.text not in nbformat.writes(notebook) + page
    picture = notebook.cells[0].outputs[0].data["image/png"].strip()
    assert f'src="data:image/png;base64,{picture}' in page
    (stored,) = notebook.metadata.widgets.values()
    stills = [w["state"]["_still"] for w in stored["state"].values() if "_still" in w["state"]]
    assert stills == [picture, picture]
