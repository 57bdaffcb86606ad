"""The shipped notebooks read as static pages, and the courses leave nothing out."""

import re

import ipywidgets
import nbformat
import pytest
import traitlets
from nbclient import NotebookClient
from nbconvert import HTMLExporter

import hexnb
from hexnb import lessons
from hexnb.registry import NAMES, definition_of
from scripts.notebooks import NOTEBOOKS, ROOT, fingerprint, start_button
from tests.games.test_exercises import course_of
from tests.test_docs import name_of

WITH_A_RULEBOOK = [name for name in NAMES if not definition_of(name).designer]
LESSONS = [path for path in NOTEBOOKS if path.is_relative_to(ROOT / "tutorials")]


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
    def set_by(folder):
        code = "\n".join(cell.source for notebook in course(folder) for cell in notebook.cells)
        return re.findall(rf'exercise\("{game}", "([\w-]+)", resume=True\)', code)

    own = set_by(game)
    assert own + [n for n in set_by("mechanics") if n not in own] == lessons.exercises(game)


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


@pytest.mark.parametrize("path", LESSONS, ids=name_of)
def test_a_lesson_opens_with_its_button_and_one_with_exercises_ends_with_hand_in(path):
    notebook = read(path)
    title, button, *rest = notebook.cells
    assert title.source.startswith("# ") and is_folded(button)
    assert button.source == start_button(notebook), "Run: python -m scripts.notebooks"
    assert "Start the lesson</button>" in button.outputs[0].data["text/html"]
    assert not any("Run All" in cell.source for cell in notebook.cells)
    has_exercises = any("lessons.exercise(" in cell.source for cell in rest)
    assert ("Binder keeps nothing" in button.source) == has_exercises
    assert rest[-1].source.endswith("hexnb.lessons.progress()") == has_exercises
    for cell in (cell for cell in rest if "hexnb.lessons." in cell.source):
        # Whatever else a lesson did with an exercise would be recorded as its reader's work.
        alone = r"# .*\nhexnb\.lessons\.(exercise\(.*, resume=True\)|progress\(\))"
        assert "scripting" in path.parts or (is_folded(cell) and re.fullmatch(alone, cell.source))


@pytest.mark.parametrize("path", LESSONS, ids=name_of)
def test_an_answer_is_not_above_its_board_and_a_games_course_shows_no_code(path):
    cells = read(path).cells
    for cell in cells:
        # An answer that opens its cell has the board between itself and its question.
        before, why, _ = cell.source.partition("<details><summary>Why")
        assert not (why and re.search(r"\*\*(Predict|Try it)", before))
    if path.parent.name in (*WITH_A_RULEBOOK, "tutorials"):
        assert all(is_folded(cell) for cell in cells if cell.cell_type == "code")


def run(name, *wanted):
    """Run a notebook's cells that hold any of these texts, and give their names."""
    names = {"hexnb": hexnb, "ipywidgets": ipywidgets, "traitlets": traitlets}
    for cell in read(ROOT / name).cells:
        if cell.cell_type == "code" and any(text in cell.source for text in wanted):
            exec(cell.source, names)
    return names


def test_the_first_attack_of_all_destroys_its_target():
    battle = run("tutorials/controls.ipynb", "battle = ")["battle"]
    *attackers, defender = battle.units
    battle.attack(attackers, defender)
    assert list(battle.units) == attackers


def test_the_slider_of_the_first_scripting_lesson_follows_the_game():
    names = run("tutorials/scripting/1-traits.ipynb", "IntSlider")
    hunt, slider = names["hunt"], names["slider"]
    before = hunt.step
    hunt.autoplay(turns=1)
    assert slider.value == slider.max == hunt.step > before
    slider.value = 3
    assert (hunt.step, slider.max) == (3, hunt.last_step)


def test_the_bots_lessons_answer_improves_on_its_starter(capsys):
    lesson = "tutorials/scripting/3-bots.ipynb"
    names = run(lesson, "def sitter", "def shots", "def gunner", "def my_bot")
    gunner, starter = map(float, re.findall(r"([\d.]+) points a game", capsys.readouterr().out))
    text = "".join(cell.source for cell in read(ROOT / lesson).cells)
    exec(re.search("```python\n(.*?)```", text, re.DOTALL)[1], names)
    seats = {"red": names["my_bot"], "blue": names["sitter"]}
    games = hexnb.simulate(names["start"], 12, seats, jobs=1, progress=False).to_frame()
    assert gunner == starter < games.score_red.astype(float).mean() - 0.1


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
