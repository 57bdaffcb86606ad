"""`hexnb.tournament` and `hexnb tournament`."""

import math
import os
import pickle
import sys
import threading
from itertools import combinations, count
from random import Random

import joblib
import pandas as pd
import pytest

import hexnb
from hexnb import cli
from hexnb.analysis import guard, matches
from hexnb.analysis.ratings import ratings
from tests.playing import GAMES, short

COUNTS = ["games", "wins", "draws", "losses", "forfeits"]
STEADY = "def bot(view, actions, rng):\n    return actions[-1]\n"


@pytest.fixture(scope="module")
def game():
    """A battle of one turn."""
    return hexnb.new("classic", seed=1, turn_limit=1)


def run(game, players, n=2, jobs=1, time_limit=None, **settings):
    settings |= {"jobs": jobs, "time_limit": time_limit, "progress": False}
    return hexnb.tournament(game, players, n, **settings)


def quits(view, actions, rng):
    return view.action("concede", choice=view.side)


def passes(view, actions, rng):
    return actions[-1]


@pytest.fixture
def children(monkeypatch):
    """The processes that the guard starts."""
    started, start = [], guard._start
    monkeypatch.setattr(guard, "_start", lambda: started.append(start()) or started[-1])
    return started


@pytest.mark.parametrize("name", GAMES)
def test_the_table_agrees_with_the_games_in_every_game(name):
    start = hexnb.new(name, short(name), seed=1, turn_limit=2)
    standings = run(start, {"quits": quits, "novice": "novice", "random": hexnb.bot("random")})
    games, table = standings.games(), standings.to_frame()
    for number, row in games.iterrows():
        winners = [row[f"player_{side}"] for side in standings.game(number).result.winners]
        assert row.winner == (winners[0] if len(winners) == 1 else "")
    assert list(table.wins) == [sum(games.winner == player) for player in table.index]
    assert (table.index[-1], list(table.loc["quits", COUNTS])) == ("quits", [4, 0, 0, 4, 0])
    assert table.rating.is_monotonic_decreasing and len(standings) == 6


def test_each_pairing_has_the_same_dice_from_both_seats(game):
    standings = run(game, dict.fromkeys("abc", quits), 4)
    games = standings.games()
    games["dice"] = [standings.game(number).seed for number in games.index]
    dice = games.groupby(["player_red", "player_blue"]).dice.apply(tuple)
    assert (len(dice), dice.nunique(), len(set(dice.iloc[0]))) == (6, 1, 2)
    assert run(game, dict.fromkeys("ab", quits), seed=1).game(0).seed not in dice.iloc[0]


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_ratings_are_finite_after_a_clean_sweep_and_level_after_draws():
    swept = ratings([("a", "b", 1.0)] * 10 + [("b", "a", 0.0)] * 10)
    assert all(map(math.isfinite, (*swept["a"], *swept["b"])))
    assert swept["b"][2] < 1500 < swept["a"][1]
    assert ratings([("a", "b", 0.5)] * 2)["a"][0] == pytest.approx(1500)
    # Ten to one is 400 points, and the standard error of the log odds is sqrt(1/wins + 1/losses).
    rating, low, _ = ratings([("a", "b", 1.0)] * 10_000 + [("a", "b", 0.0)] * 1000)["a"]
    half = 1.96 * math.sqrt(1 / 10_000 + 1 / 1000) * 200 / math.log(10)
    assert (rating, rating - low) == pytest.approx((1700, half), abs=0.1)


def test_intervals_cover_the_true_ratings_nineteen_times_in_twenty():
    true, rng, covered = {"a": 1700, "b": 1550, "c": 1450, "d": 1300}, Random(1), 0
    for _ in range(100):
        found = ratings(
            (a, b, float(rng.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400))))
            for a, b in [*combinations(true, 2)] * 20
        )
        covered += sum(low < true[name] < high for name, (_, low, high) in found.items())
    assert 0.92 < covered / 400 < 0.98


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda view: 1 / 0, "It raised ZeroDivisionError: division by zero"),
        (lambda view: sys.exit(3), "It raised SystemExit: 3"),
        (lambda view: None, "must return an action, not None"),
        (lambda view: view.action("move", unit="ghost", to="0101"), "ghost"),
        (lambda view: view.action("concede", choice="red"), "only for blue"),
        (lambda view: hexnb.Action("stop"), "Only a person"),
    ],
)
@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_a_fault_forfeits_that_game_only(game, fault, message):
    def shaky(view, actions, rng):
        return fault(view) if view.side == "blue" else actions[-1]

    standings = run(game, {"shaky": shaky, "steady": passes})
    table, games = standings.to_frame(), standings.games()
    assert (list(games.forfeit), games.winner[1]) == (["", "shaky"], "steady")
    assert (table.forfeits.to_dict(), table.problem["steady"]) == ({"shaky": 1, "steady": 0}, "")
    assert table.problem["shaky"].startswith("Game 1: ") and message in table.problem["shaky"]
    assert message in repr(standings)
    assert (standings.game(1).to_act, standings.game(0).to_act) == ("blue", None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "limit", "message"),
    [
        ("__import__('time').sleep(100)", 1, "more than 1 s to decide"),
        # It holds the GIL, so no thread or signal handler could stop it.
        ("sum(range(10**10))", 1, "more than 1 s to decide"),
        ("__import__('os')._exit(1)", 60, "crashed or exited"),
    ],
)
def test_a_bot_that_hangs_or_crashes_forfeits_that_game_only(game, children, fault, limit, message):
    def shaky(view, actions, rng):
        print('["answer", {}]', flush=True)
        return eval(fault) if view.side == "red" else actions[-1]

    games = run(game, {"shaky": shaky, "random": "random"}, time_limit=limit).games()
    assert (list(games.forfeit), games.winner[0]) == (["shaky", ""], "random")
    assert message in games.problem[0]
    assert [child.poll() is None for child in children] == [False, False]


@pytest.mark.slow
def test_a_bots_clock_stops_for_a_refit_and_then_goes_on(game):
    def curious(view, actions, rng):
        import time

        from hexnb.session import estimator

        # This is the child process, so it changes nothing for other tests.
        estimator._MOST_GAMES = 1
        estimator.fit = lambda *_: time.sleep(3 if view.side == "red" else 0) or {}
        view.win_chances()
        if view.side == "blue":
            view.sample(rng).fork(turn_limit=2).win_chances()
            time.sleep(100)
        return actions[-1]

    games = run(game, {"curious": curious, "random": "random"}, time_limit=2).games()
    assert list(games.forfeit) == ["", "curious"]
    assert "more than 2 s to decide" in games.problem[1]


@pytest.mark.parametrize(
    "use",
    [
        lambda game: run(game, {"a": passes, "b": "random"}),
        lambda game: hexnb.simulate(game, 1, jobs=1),
        lambda game: hexnb.sweep(game, {"turn_limit": [1]}, 1, jobs=1),
        hexnb.env,
    ],
)
def test_a_save_that_lacks_its_house_rules_is_refused_before_any_play(game, tmp_path, use):
    @hexnb.rule("battle")
    def uphill(battle):
        battle.shift(-1)

    game.fork(rules=[uphill]).save(tmp_path / "ruled.json")
    with pytest.raises(hexnb.HexnbError, match=r"^This game is played with house rules.*uphill"):
        use(hexnb.load(tmp_path / "ruled.json"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bots_file_plays_however_it_was_saved(game, tmp_path, encoding):
    (tmp_path / "Ann.PY").write_text(f"# Café\n{STEADY}", encoding, newline="\r\n")
    (tmp_path / "bob.py").write_text(STEADY)
    table = run(game, tmp_path).to_frame()
    assert (table.games["Ann"], table.problem["Ann"]) == (2, "")


@pytest.mark.slow
def test_a_child_is_kept_for_the_next_game_and_replaced_if_it_dies_meanwhile(children):
    job = guard.Guard.of(lambda number, watch: {"pid": os.getpid()})
    first, second = job(0), job(1)
    children[0].kill()
    assert first == second != job(2)
    job.close()


def test_the_fault_of_a_house_rule_is_no_bots(game):
    @hexnb.rule("phase")
    def broken(phase):
        """It fails."""
        return 1 / (phase.phase != "blue-movement")

    with pytest.raises(hexnb.HexnbError, match=r"In game 0, .*broken"):
        run(game.fork(rules=[broken]), {"a": passes, "b": passes})


def test_a_game_that_would_never_end_is_a_draw(monkeypatch):
    monkeypatch.setattr(matches, "MOST_TURNS", 2)
    start = hexnb.new("hot-spot", seed=1, options={"stalemate": False})
    games = run(start, {"a": passes, "b": passes}).games()
    assert (list(games.winner), list(games.forfeit), list(games.turn)) == ([""] * 2,) * 2 + (
        [4, 4],
    )


def test_a_folder_has_a_row_for_each_file(game, tmp_path):
    files = {
        "ann": f"import random\nrandom.Random\n{STEADY}if __name__ == '__main__':\n    1 / 0\n",
        "random": "import hexnb\nbot = hexnb.bot('random')\n",
        "=<b>": "def bot(view, actions, rng):\n    raise ValueError('<i>;=1')\n",
        "typo": "\ndef bot(:\n",
        "lacks": "\n\nimport no_such_package\n",
        "empty": "from hexnb import bot\n",
        "exits": "import sys\nsys.exit()\n",
        "_helper": "1 / 0\n",
    }
    for name, source in files.items():
        (tmp_path / f"{name}.py").write_text(source)
    (tmp_path / "folder.py").mkdir()
    standings = run(game, str(tmp_path))
    table = standings.to_frame()
    assert table.problem.str.removeprefix("It would not load. ").to_dict() == {
        "ann": "",
        "random": "",
        "'=<b>": "Game 0: It raised ValueError: <i>;'=1 (line 2)",
        "typo": "SyntaxError: invalid syntax (line 2)",
        "lacks": "ModuleNotFoundError: No module named 'no_such_package' (line 3)",
        "empty": "It must define a function bot(view, actions, rng).",
        "exits": "SystemExit (line 2)",
        "folder": "There is no such file.",
    }
    assert list(table.games) == [4] * 3 + [0] * 5
    assert list(table.rating.notna()) == [True] * 3 + [False] * 5
    assert not any(tag in standings._repr_html_() for tag in ("<b>", "<i>"))
    assert ",=" not in standings.games().to_csv()
    assert pickle.loads(pickle.dumps(standings)).to_frame().equals(table)
    alone = run(game, {"ann": tmp_path / "ann.py", "typo": str(tmp_path / "typo.py")})
    assert (len(alone), alone.interrupted, "SyntaxError" in repr(alone)) == (0, False, True)


def test_an_interrupt_keeps_the_finished_games(game):
    calls = count()

    def impatient(view, actions, rng):
        if next(calls) == 3:
            raise KeyboardInterrupt
        return quits(view, actions, rng)

    standings = run(game, {"a": impatient, "b": impatient}, 10)
    assert (standings.interrupted, len(standings), "interrupted" in repr(standings)) == (1, 3, 1)


@pytest.mark.slow
def test_tournaments_and_sweeps_run_unchanged_on_a_dask_cluster(game, tmp_path):
    from distributed import Client, LocalCluster, get_worker

    def on_dask(view, actions, rng):
        get_worker()  # Raises anywhere else.
        return rng.choice(actions)

    def in_a_child(view, actions, rng, parent=os.getpid()):  # noqa: B008
        assert parent not in (os.getpid(), os.getppid())
        return rng.choice(actions)

    def swept(red):
        players = {"red": red, "blue": "novice"}
        return hexnb.sweep(game, {"turn_limit": [1, 2]}, 2, players, jobs=jobs, progress=False)

    (tmp_path / "ann.py").write_text(STEADY)
    players, jobs = {"ann": tmp_path / "ann.py", "novice": "novice"}, None
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, scheduler_kwargs=quiet, **local) as cluster,
        Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        far = run(game, {**players, "c": in_a_child}, jobs=None, time_limit=60), swept(on_dask)
    jobs = 1
    assert far[0].games().equals(run(game, {**players, "c": "random"}).games())
    near = swept("random")
    assert far[1].to_frame().equals(near.to_frame())
    assert far[1].results[1].to_frame().equals(near.results[1].to_frame())


def test_refusals(game, tmp_path):
    lock, two = threading.Lock(), {"a": "novice", "b": "random"}
    for arguments, message in [
        ({"game": hexnb.new("hnakra-wars", options={"seats": 3})}, "two sides.* has 3"),
        ({"game": hexnb.new("hnakra-wars", options={"seats": 1})}, "two sides.* has 1"),
        ({"game": hexnb.new("hnakra-wars", "sandbox")}, "never ends"),
        ({"game": "classic"}, "hexnb.new"),
        ({"players": {"a": "novice"}}, "two players or more"),
        ({"players": ["novice", "random"]}, "dict from name to player"),
        ({"players": {**two, "c": "expret"}}, "Did you mean 'expert'"),
        ({"players": {**two, 3: "expert"}}, "must be text"),
        ({"players": tmp_path}, "no bots in"),
        ({"players": tmp_path / "missing"}, "no folder"),
        ({"players": {**two, "c": lambda *_: lock}, "time_limit": 1}, "time_limit=None"),
        ({"n": 3}, "must be even"),
        ({"n": 0}, "n must"),
        ({"jobs": 0}, "jobs must"),
        *(({"time_limit": bad}, "time_limit must") for bad in (0, "1", math.nan, math.inf, True)),
    ]:
        with pytest.raises(hexnb.HexnbError, match=message):
            run(**{"game": game, "players": two, **arguments})


@pytest.fixture
def shell(game, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    game.save("short.json")
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/ann.py").write_text(STEADY)
    return lambda line: (cli.main(["tournament", *line.split()]), *capsys.readouterr())


@pytest.mark.slow
def test_the_command_on_a_folder_with_a_file_that_never_loads(game, shell, tmp_path, monkeypatch):
    monkeypatch.setattr(matches, "SECONDS_TO_LOAD", 0.1)
    (tmp_path / "bots/stuck.py").write_text("import time\ntime.sleep(100)\n")
    line = "short.json bots -n 2 random --seed 3 --jobs 1 --time-limit 1 --csv o.csv"
    status, printed, error = shell(line)
    assert (status, error) == (0, "")
    assert "stuck: It took more than 1 s to load." in printed
    expected = run(game, {"ann": "bots/ann.py", "random": "random"}, seed=3).to_frame()
    written = pd.read_csv("o.csv", index_col="player")
    assert written.rating[:2].to_dict() == pytest.approx(expected.rating.to_dict())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("classic bots expret", "Did you mean 'expert'"),
        ("classic bots bob.py", "bob.py"),
        ("classic bots bots/ann.py", "Two players are called ann"),
        ("classic bots", "two players or more"),
        ("hnakra-wars bots novice --option seats=4", "two sides"),
    ],
)
def test_the_command_refuses_before_it_plays(shell, line, message):
    status, printed, error = shell(line)
    assert (status, printed) == (1, "")
    assert error.startswith("hexnb tournament: ") and message in error
