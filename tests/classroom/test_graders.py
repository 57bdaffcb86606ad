"""One assignment, from its source notebook to its marks, under nbgrader and under otter."""

import csv
import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_raw_cell

from hexnb import lessons
from tests.classes import set_the_trap, spring_the_trap

pytestmark = pytest.mark.slow
for grader in ("nbgrader", "otter"):
    pytest.importorskip(grader, reason='They need: pip install -e ".[graders]"')

SET = 'import hexnb\ntask = hexnb.lessons.assignment("The-trap.toml")\ngame = task.game'
ANSWER = """game.move("samurai-1", "0607")
game.move("chariot-1", "{}")
game.end_phase()
game.attack(["samurai-1", "chariot-1"], "nra-unit-1", dice=[6])"""
TESTS = {"code": "task.verify()", "clicks": 'task.verify(hexnb.load("answer.json"))'}
RIGHT, LUCKY = "0807", "0708"
# Where each student's Chariot goes, in code and on the board.
STUDENTS = {"coder": (RIGHT, LUCKY), "clicker": (LUCKY, RIGHT)}
EXPECTED = {"coder": 1, "clicker": 2}
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def run(folder, *command):
    env = os.environ | {"IPYTHONDIR": str(folder / ".ipython")}
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=folder, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def answer(released, folder, in_code, by_clicks):
    """Do the homework in a copy of what was handed out."""
    shutil.copytree(released, folder)
    notebook = nbformat.read(folder / "trap.ipynb", as_version=4)
    (blank,) = (c for c in notebook.cells if "YOUR CODE" in c.source or c.source.strip() == "...")
    assert not any("0607" in cell.source for cell in notebook.cells)
    blank.source = ANSWER.format(in_code)
    nbformat.write(notebook, folder / "trap.ipynb")
    task = lessons.assignment(folder / "The-trap.toml")
    spring_the_trap(task.game, by_clicks, dice=[6])
    task.game.save(folder / "answer.json")


def set_in(folder):
    folder.mkdir(parents=True)
    set_the_trap(folder, "Give the solution", "Give the hints")


def test_under_nbgrader(tmp_path):
    def cell(name, source, **kind):
        flags = {"grade": False, "solution": False, "locked": True, **kind}
        return new_code_cell(
            source, metadata={"nbgrader": {"schema_version": 3, "grade_id": name, **flags}}
        )

    set_in(source := tmp_path / "source/trap")
    solution = f"### BEGIN SOLUTION\n{ANSWER.format(RIGHT)}\n### END SOLUTION"
    cells = [
        cell("set", SET),
        cell("answer", solution, solution=True, locked=False),
        *(
            cell(name, test, grade=True, points=n)
            for n, (name, test) in enumerate(TESTS.items(), 1)
        ),
    ]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), source / "trap.ipynb")
    run(tmp_path, "nbgrader", "generate_assignment", "trap")
    for name, hexes in STUDENTS.items():
        answer(tmp_path / "release/trap", tmp_path / "submitted" / name / "trap", *hexes)
    run(tmp_path, "nbgrader", "autograde", "trap")
    run(tmp_path, "nbgrader", "export")
    with (tmp_path / "grades.csv").open() as file:
        assert {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)} == EXPECTED
    graded = (tmp_path / "autograded/clicker/trap/trap.ipynb").read_text()
    assert "only by luck" in graded


def test_under_otter(tmp_path):
    set_in(source := tmp_path / "source")
    settings = "files: [The-trap.toml]\nexport_cell: false\nrun_tests: false\ngenerate: true"
    cells = [new_raw_cell(f"# ASSIGNMENT CONFIG\n{settings}"), new_code_cell(SET)]
    solution = f"# BEGIN SOLUTION\n{ANSWER.format(RIGHT)}\n# END SOLUTION"
    for points, (name, test) in enumerate(TESTS.items(), 1):
        answering = [
            new_raw_cell("# BEGIN SOLUTION"),
            new_code_cell(solution),
            new_raw_cell("# END SOLUTION"),
        ]
        cells += [
            new_raw_cell(f"# BEGIN QUESTION\nname: {name}\npoints: {points}"),
            *(answering if name == "code" else ()),
            *(new_raw_cell("# BEGIN TESTS"), new_code_cell(test), new_raw_cell("# END TESTS")),
            new_raw_cell("# END QUESTION"),
        ]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), source / "trap.ipynb")
    run(source, "otter", "assign", "trap.ipynb", "dist")
    (grader,) = source.glob("dist/autograder/*autograder*.zip")
    marks = {}
    for name, hexes in STUDENTS.items():
        answer(source / "dist/student", tmp_path / name, *hexes)
        handed_in = shutil.make_archive(tmp_path / f"{name}-work", "zip", tmp_path / name)
        run(tmp_path / name, "otter", "run", "--autograder", str(grader), handed_in)
        results = json.loads((tmp_path / name / "results.json").read_bytes())
        marks[name] = sum(test.get("score", 0) for test in results["tests"])
    assert marks == EXPECTED
