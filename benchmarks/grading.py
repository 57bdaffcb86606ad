"""How long a class takes to grade."""

import os
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import hexnb
from benchmarks.report import Figure, Request
from benchmarks.yardstick import Yardstick
from hexnb import lessons
from hexnb.registry import NAMES
from hexnb.session.game import table_of

_STUDENTS, _MOST_STEPS = 30, 8


def grading(request: Request) -> Iterator[Figure]:
    """Grade a class that did every game's exercises. It is reported under the first game."""
    if request.game != NAMES[0]:
        return
    students, ruler, tables = request.games or _STUDENTS, Yardstick(), []
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "handed-in")).mkdir()
        for seed in range(request.seed, request.seed + students):
            with patch.dict(os.environ, JUPYTER_DATA_DIR=str(Path(scratch, str(seed)))):
                _study(seed, folder)
        seconds = ruler.time(lambda: tables.append(hexnb.grade(folder, progress=False)))
    rows = tables[0].dropna(subset="exercise")
    assert rows.own_work.all() and not any(tables[0].problem)
    yield Figure("answers judged", f"{rows.attempts.sum():,}, in {len(rows):,} rows")
    cost = f"{seconds:.0f} s ({seconds * ruler.rate:,.0f} in chess)"
    yield Figure(f"grading {students} students", cost, "under 60 s", seconds < 60)


def _study(seed: int, folder: Path) -> None:
    """Answer each exercise at random and then rightly, and play a Skirmish."""
    rng = Random(seed)
    for game, name in ((g, name) for g in NAMES for name in lessons.exercises(g)):
        task = lessons.exercise(game, name)
        for _ in range(_MOST_STEPS):
            if not table_of(task.game).halted:
                task.game.apply(rng.choice(task.game.actions()))
        task.reset()
        task.solution(task.game)
    played = hexnb.new(NAMES[0], "skirmish", seed=seed)
    played.players = dict.fromkeys(played.sides, "novice")
    played.autoplay()
    lessons.hand_in(folder / f"{seed}.json", f"Student {seed}", [played])
