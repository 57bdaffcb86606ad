"""House rules that exist only in a notebook's cells are obeyed wherever `simulate` plays."""

from textwrap import indent

import nbformat
import pytest
from nbclient import NotebookClient

RULES = """
import os
import hexnb, joblib

KERNEL, FAVORITE = os.getpid(), "red"

def is_away():
    return os.getpid() != KERNEL

@hexnb.rule("enter")
def potholes(move):
    if int(move.hex) % 3 == 0 and move.roll("pothole") <= 2:
        move.stop()

@hexnb.rule("battle")
def blunt(battle):
    battle.shift(-9)

@hexnb.rule("victory")
def gift(end):
    if is_away():
        end.win(FAVORITE)

def played(*rules, jobs=JOBS):
    game = hexnb.new("hnakra-wars", "skirmish", seed=1, rules=rules, turn_limit=2)
    novices = dict.fromkeys(game.sides, "novice")
    return hexnb.simulate(game, 4, novices, jobs=jobs, progress=False).to_frame()
"""
CHECKS = """
bumpy = played(potholes)
assert bumpy.equals(played(potholes, jobs=1)) and not bumpy.equals(played(jobs=1))
# The chart's first column is all misses.
assert not played(blunt)[["score_red", "score_blue"]].any(axis=None)
# Workers that are used again must see a cell's new value.
for FAVORITE in ("red", "blue"):
    assert list(played(gift).winners) == [FAVORITE] * 4
"""
ON_DASK = """
from distributed import Client, LocalCluster, get_worker

def is_away():
    return os.getpid() != KERNEL and get_worker()  # That raises outside Dask.

local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
with (
    LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=quiet, **local) as cluster,
    Client(cluster),
    joblib.parallel_config(backend="dask"),
):
""" + indent(CHECKS, "    ")


@pytest.mark.slow
@pytest.mark.parametrize(("jobs", "checks"), [(2, CHECKS), (None, ON_DASK)], ids=["pool", "dask"])
def test_workers_obey_a_notebooks_rules(jobs, checks, tmp_path):
    cells = [*map(nbformat.v4.new_code_cell, (f"JOBS = {jobs}", RULES, checks, "print('obeyed')"))]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, kernel_name="python3", timeout=300).execute(cwd=str(tmp_path))
    assert notebook.cells[-1].outputs[0].text == "obeyed\n"
