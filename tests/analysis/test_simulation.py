"""`hexnb.simulate` and `hexnb simulate`, in this process, in workers and on a Dask cluster."""

import copy
import gc
import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from itertools import count

import joblib
import pandas as pd
import pytest
from matplotlib.figure import Figure

import hexnb
from hexnb import cli
from hexnb.analysis import simulation
from hexnb.engine.history import Moment

NOVICES = {"red": "novice", "blue": "novice"}


@pytest.fixture(scope="module")
def game():
    """A hunt with its last turn to go."""
    game = hexnb.new("hnakra-wars", seed=1)
    game.jump(turn=8)
    return game


def run(game, n=6, players=NOVICES, jobs=1, **settings):
    return hexnb.simulate(game, n, players, jobs=jobs, progress=False, **settings)


def rows(results):
    return results.to_frame().to_dict("index")


def quitter(chance):
    """A bot that exists only as a closure."""

    def quits(view, actions, rng):
        if rng.random() < chance:
            return view.action("concede", choice=view.side)
        return rng.choice(actions)

    return quits


def test_the_seed_decides_the_results_and_the_workers_do_not(game):
    players, before = {"red": "novice", "blue": quitter(0.02)}, (game.position, game.lines)
    alone = run(game, 10, players)
    assert rows(alone) == rows(run(game.fork(seed=7), 10, players, jobs=2))
    assert rows(alone) != rows(run(game, 10, players, seed=1))
    assert len(alone.to_frame().drop_duplicates()) > 1
    assert "blue (quits)" in repr(alone)
    assert ((game.position, game.lines), game.players) == (before, {})


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("hack-and-sack", {"options": {"zones_of_control": False}}),
        ("hot-spot", {"overrides": {"counters": {"crawler": {"attack": 1}}}}),
        ("hnakra-wars", {"options": {"seats": 3}}),
    ],
)
def test_any_game_replays_from_the_position_with_its_rules(name, settings):
    start = hexnb.new(name, seed=1, **settings)
    start.players = dict.fromkeys(start.sides, "novice")
    start.autoplay(1)
    results = run(start, 2, None, turns=2)
    for number, row in rows(results).items():
        replay = results.game(number)
        assert replay.log == results.game(number).log
        assert [replay.turn, *map(float, replay.score.values())] == list(row.values())[2:]
        assert (row["turn"], row["finished"], row["winners"]) == (4, False, "")
        replay.step = 0
        assert (replay.position, replay.options) == (start.position, start.options)
        assert replay.counters == start.counters
    assert results.game(0).log != results.game(1).log
    assert "2 games stopped with no verdict" in repr(results)
    with pytest.raises(hexnb.HexnbError, match="not among"):
        results.game(2)


def test_the_frame_and_the_plot_agree_with_the_games(game):
    results = run(game, 8)
    winners = [results.game(number).result.winners for number in range(8)]
    frame = results.to_frame()
    assert list(frame) == ["winners", "finished", "turn", "score_red", "score_blue"]
    assert list(frame.winners) == ["+".join(sides) for sides in winners]
    rates = [sum(side in sides for sides in winners) / 8 for side in ("blue", "red")]
    assert [results.win_rate("blue"), results.win_rate("red")] == rates
    ax = results.plot(Figure().subplots())
    assert [bar.get_width() / 100 for bar in ax.patches] == rates
    whiskers = [tuple(lines.get_segments()[0][:, 0] / 100) for lines in ax.collections]
    assert whiskers == [pytest.approx(results.interval(side)) for side in ("blue", "red")]


# The worked examples in Newcombe, Statistics in Medicine 17 (1998), 857-872.
@pytest.mark.parametrize(
    ("wins", "n", "expected"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_intervals(game, wins, n, expected):
    played = [simulation._Row(i, ("red" if i < wins else "blue",), True, 8, ()) for i in range(n)]
    results = simulation.Results(run(game, 1)._experiment, played, False)
    assert results.interval("red") == pytest.approx(expected, abs=5e-5)
    assert results.interval("blue") == pytest.approx([1 - x for x in expected[::-1]], abs=5e-5)
    assert results.interval("red", 0.99)[1] > results.interval("red")[1]
    with pytest.raises(hexnb.HexnbError, match="between 0 and 1"):
        results.interval("red", 95)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("finished", [0, 3])
def test_an_interrupt_keeps_the_finished_games(game, finished):
    calls = count()

    def impatient(view, actions, rng):
        if next(calls) == finished:
            raise KeyboardInterrupt
        return view.action("concede", choice="red")

    results = run(game, 10, {"red": impatient, "blue": "novice"})
    assert (results.interrupted, list(rows(results))) == (True, list(range(finished)))
    assert "interrupted" in repr(results)
    assert not run(game, 1).interrupted


NOTEBOOK = """
import signal, sys, tqdm, hexnb
signal.signal(signal.SIGINT, signal.default_int_handler)

def bot(view, actions, rng):
    return rng.choice(actions)

def rows(results):
    return results.to_frame().to_dict("index")

tqdm.tqdm.update = lambda self, n: print("some are done", flush=True)
game = hexnb.new("hnakra-wars", seed=1, players={"red": bot, "blue": "novice"})
game.jump(turn=8)
cut = hexnb.simulate(game, 100_000, jobs=2, progress=False)
assert cut.interrupted and len(cut) >= 4
again = hexnb.simulate(game, max(rows(cut)) + 1, jobs=2, progress=False)
assert not again.interrupted and rows(cut).items() <= rows(again).items()
"""


@pytest.mark.skipif(os.name != "posix", reason="It signals a process group.")
@pytest.mark.slow
def test_a_bot_in_main_and_an_interrupt_that_reaches_real_workers():
    """Jupyter and a terminal both signal the whole group. This one has only our own child."""
    command = [sys.executable, "-c", NOTEBOOK]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as child:
        try:
            assert child.stdout.readline(), child.stderr.read()
            os.killpg(child.pid, signal.SIGINT)
            _, errors = child.communicate(timeout=120)
        finally:
            child.kill()
    assert child.returncode == 0, errors


@pytest.mark.slow
def test_no_game_is_kept_during_a_run_or_after_it(game):
    def alive():
        gc.collect()
        return sum(type(thing) in (hexnb.Game, Moment) for thing in gc.get_objects())

    calls, counts = count(), []

    def counter(view, actions, rng):
        if next(calls) in (2, 29):
            counts.append(alive())
        return view.action("concede", choice="red")

    few = run(game, 2)
    before = alive()
    many = run(game, 30, {"red": counter, "blue": "novice"})
    # The results keep only their start: one game of one moment.
    assert (len(few), len(many), counts[1], alive()) == (2, 30, counts[0], before + 2)


@pytest.mark.slow
def test_runs_unchanged_on_a_dask_cluster(game):
    from distributed import Client, LocalCluster, get_worker

    players = {"red": "novice", "blue": quitter(0.02)}

    def on_dask(view, actions, rng):
        get_worker()  # Raises anywhere else.
        return players["blue"](view, actions, rng)

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    # The scheduler serves its health pages even with no dashboard.
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=quiet, **local) as cluster,
        Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        results = run(game, 10, {**players, "blue": on_dask}, jobs=None)
    assert rows(results) == rows(run(game, 10, players))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failing_bot_is_named(game, jobs):
    with pytest.raises(hexnb.HexnbError, match=r"In game \d, turn 8: .* red .*ZeroDivision"):
        run(game, players={**NOVICES, "red": lambda *_: 1 / 0}, jobs=jobs)


def test_a_bot_that_cannot_travel_is_explained(game):
    lock = threading.Lock()
    players = {**NOVICES, "red": lambda view, actions, rng: lock and actions[0]}
    with pytest.raises(hexnb.HexnbError, match="jobs=1"):
        run(game, players=players, jobs=2)


BOT = """
import threading
import my_tactics
QUITS = {quits}
LOCK = threading.Lock()

def plain(view, actions, rng):
    return view.action("concede", choice="red") if QUITS else actions[0]

def with_a_helper(view, actions, rng):
    return view.action("concede", choice="red") if my_tactics.quits() else actions[0]

def importing(view, actions, rng):
    from my_tactics import quits
    return view.action("concede", choice="red") if quits() else actions[0]

def with_a_lock(view, actions, rng):
    with LOCK:
        return plain(view, actions, rng)
"""


@pytest.fixture
def edit_bot(tmp_path, monkeypatch):
    def edit(quits):
        (tmp_path / "my_tactics.py").write_text(f"def quits():\n    return {quits}\n")
        (tmp_path / "my_bot.py").write_text(BOT.format(quits=quits))
        importlib.reload(importlib.import_module("my_tactics"))
        return importlib.reload(importlib.import_module("my_bot"))

    monkeypatch.syspath_prepend(tmp_path)
    yield edit
    del sys.modules["my_bot"], sys.modules["my_tactics"]


def quit_at_once(results):
    """Only a concession gives a winner with no points scored."""
    return all(row["winners"] == "blue" and not row["score_blue"] for row in rows(results).values())


@pytest.mark.slow
def test_workers_run_a_bot_as_it_is_now(game, edit_bot):
    for quits in (True, False):
        module = edit_bot(quits)
        for bot in (module.plain, module.with_a_helper, module.importing, module.with_a_lock):
            results = run(game, 8, {**NOVICES, "red": bot}, jobs=2)
            assert quit_at_once(results) == quits, bot
    module.QUITS = True  # Set by a cell, and in no file.
    assert quit_at_once(run(game, 8, {**NOVICES, "red": module.plain}, jobs=2))


def test_a_replay_that_differs_from_its_row_says_so(game, edit_bot):
    module = edit_bot(False)
    results = run(game, 4, {**NOVICES, "red": module.plain})
    module.QUITS = True
    with pytest.warns(UserWarning, match="went differently"):
        [results.game(number) for number in range(4)]


@pytest.mark.slow
def test_a_dead_worker_is_explained_and_the_finished_games_are_kept(game):
    games = []

    def fatal(view, actions, rng):
        games.append(None)  # Each worker has its own copy.
        if len(games) > 200:
            os._exit(1)
        return view.action("concede", choice="red")

    with pytest.raises(hexnb.HexnbError, match="worker process died") as caught:
        run(game, 1000, {**NOVICES, "red": fatal}, jobs=2)
    kept = caught.value.results
    assert (kept.interrupted, kept.win_rate("blue"), 100 < len(kept) <= 400) == (True, 1, True)
    assert len(run(game, 4, jobs=2)) == 4


@pytest.mark.parametrize(
    ("config", "here"),
    [
        ({"n_jobs": 1}, True),
        ({"backend": "sequential"}, True),
        ({"backend": "threading", "n_jobs": 2}, True),
        ({"require": "sharedmem"}, True),
        pytest.param({"backend": "multiprocessing", "n_jobs": 2}, False, marks=pytest.mark.slow),
        pytest.param({"n_jobs": 2}, False, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_joblibs_configuration_is_followed(game, config, here):
    calls, quits = [], quitter(0.02)

    def noting(view, actions, rng):
        calls.append(None)
        return quits(view, actions, rng)

    with joblib.parallel_config(**config):
        results = run(game, 9, {**NOVICES, "red": noting}, jobs=None)
    assert bool(calls) == here
    assert rows(results) == rows(run(game, 9, {**NOVICES, "red": quits}))


def test_results_pickle_and_copy(game):
    results = run(game, 3, {**NOVICES, "red": quitter(0.02)})
    for twin in (pickle.loads(pickle.dumps(results)), copy.deepcopy(results)):
        assert (rows(twin), twin.game(2).log) == (rows(results), results.game(2).log)


def test_refusals(game):
    over = game.fork()
    over.concede("red")
    for arguments, message in [
        ({"game": "hnakra-wars"}, "hexnb.new"),
        ({"game": over}, "is over"),
        ({"game": hexnb.new("hnakra-wars", "sandbox")}, "turns=5"),
        ({"players": {"red": "novice"}}, "'blue': 'novice'"),
        ({"n": 0}, "n must"),
        ({"jobs": 0}, "jobs must"),
        ({"seed": -1}, "seed must"),
        ({"turns": 0}, "turns must"),
    ]:
        with pytest.raises(hexnb.HexnbError, match=message):
            run(**{"game": game, **arguments})


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda line: (cli.main(["simulate", *line.split()]), *capsys.readouterr())


@pytest.mark.parametrize("file", ["class.json", "class.toml"])
def test_the_command_on_a_file(game, shell, file):
    game.save(file)
    line = (
        f"{file} -n 4 --jobs 1 --seed 3 --player blue=random --option charge_chance=6 --csv o.csv"
    )
    fierce = game.fork(options={"charge_chance": 6})
    expected = run(fierce, 4, {**NOVICES, "blue": "random"}, seed=3)
    assert shell(line) == (0, f"{expected}\n", "")
    assert pd.read_csv("o.csv", index_col="game").to_dict("index") == rows(expected)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such pipes.")
def test_the_command_writes_to_a_pipe_and_leaves_it_one(shell, tmp_path):
    os.mkfifo("rows.csv")
    with os.fdopen(os.open("rows.csv", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        assert shell("hnakra-wars -n 1 --turns 1 --jobs 1 --csv rows.csv")[0] == 0
        assert reader.readline().startswith("game,winners,")
    assert [path.is_fifo() for path in tmp_path.glob("*.csv*")] == [True]


def test_the_command_on_a_game_by_name(shell):
    start = hexnb.new("hnakra-wars", "long", seed=0, options={"jokes": False})
    line = "hnakra-wars --scenario long --option jokes=False -n 2 --turns 1 --jobs 1"
    assert shell(line) == (0, f"{run(start, 2, turns=1)}\n", "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hotspot", "Did you mean 'hot-spot'"),
        ("missing.json", "missing.json"),
        ("a.json --scenario raid", "brings its own"),
        ("hot-spot --scenario sandbox", "--turns 5"),
        ("hot-spot --player ziegler=expret", "Did you mean 'expert'"),
        ("hot-spot --option secrecy=maybe", "True, False"),
        ("hot-spot --csv nowhere/o.csv", "no folder"),
        ("hot-spot --csv .", "is a folder"),
    ],
)
def test_the_command_refuses_before_it_plays(shell, line, message):
    status, printed, error = shell(f"{line} -n 1 --jobs 1")
    assert (status, printed) == (1, "")
    assert message in error
