"""Homework that is set by clicks."""

import tomllib
from fractions import Fraction

import pytest

import hexnb
from hexnb import lessons
from tests.classes import Author, set_the_trap, spring_the_trap
from tests.playing import GAMES, Hands, pick, short


def test_the_file_sets_what_was_clicked(tmp_path):
    path = set_the_trap(tmp_path)
    task = lessons.assignment(path)
    assert (path.name, task.name) == ("The-trap.toml", "The trap")
    assert task.goal == "Destroy the NRA Unit in 0707, with a chance of 50%."
    assert task.hints == ("Surround it.", "Stand in 0607 and 0807.")
    spring_the_trap(task.game, chariot="0708", dice=[6])
    verdict = task.check()
    assert (verdict.passed, verdict.chance) == (False, Fraction(1, 6))
    assert "only by luck" in verdict.message and "no retreat is lost" in verdict.message
    assert task.solve().chance == Fraction(1, 2)
    assert hexnb.load(path).units["chariot-1"].hex == "0808"


def test_what_is_switched_off_is_not_in_the_file(tmp_path):
    path = set_the_trap(tmp_path, "Give the hints", "Give the solution")
    assert not {"hints", "solution"} & tomllib.loads(path.read_text())["assignment"].keys()
    task = lessons.assignment(path)
    assert [b["label"] for b in Hands(task.game.board()).parts["lesson"]["buttons"]] == [
        "Check",
        "Reset",
    ]
    with pytest.raises(hexnb.HexnbError, match="switched off"):
        task.game.hint()


@pytest.mark.parametrize("name", GAMES)
def test_any_game_can_be_set_opened_from_the_launcher_and_graded(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = hexnb.new(name, short(name), seed=1)
    while not any(unit.side == game.to_act for unit in game.units.values()):
        game.apply(game.hint().action)
    side, turn = game.to_act, game.turn
    unit = next(unit for unit in game.units.values() if unit.side == side and unit.hex in game.map)
    author = Author(game.fork())
    author.press("Keep a unit")
    author.click(unit.hex)
    author.press("Luck counts", "Play the solution")
    author.choose("Check")
    assert "Play on to the end" in author.parts["lesson"]["said"]["text"]
    author.choose("Download the assignment")
    assert not author.files and "Solve it first" in author.notice

    def sit_still(played):
        while played.turn == turn:
            done = played.action("end-phase")
            played.apply(done if done in played.actions() else played.actions()[0])
            played.autoplay()

    sit_still(author.board.game)
    author.download(tmp_path)
    launcher = hexnb.play()
    pick(launcher, "Your files:Homework.toml")
    sit_still(launcher.game)
    hands = Hands(launcher._board)
    hands.choose("Check")
    hands.choose("Hand in")
    assert launcher._menu.form["progress"]["summary"] == "1 exercise solved"
    (tmp_path / "in").mkdir()
    lessons.hand_in("in/ann.json", "Ann")
    (row,) = hexnb.grade("in").itertuples()
    assert (row.game, row.exercise, row.own_work, row.notes) == (name, "Homework", True, "")


HEAD = """game = "hack-and-sack"
turn_limit = 1
phase = "krylon-movement"
[score]
krylon = 20
[[units]]
kind = "samurai"
hex = "0811"
[[units]]
kind = "bikers"
hex = "0607"
[assignment]
title = "Typed"
"""


def typed(tmp_path, text):
    (tmp_path / "typed.toml").write_text(HEAD + text)
    return lessons.assignment(tmp_path / "typed.toml")


def test_each_goal_has_its_own_chance_and_all_must_be_met(tmp_path):
    goals = "{Kind = 'Reach', hex = 812}, {kind = 'keep', unit = 'Samurai 1', chance = '50 %'}"
    task = typed(tmp_path, f"goals = [{goals}]")
    assert task.flags == ("0812",)
    assert task.check().message == "You have no unit in 0812."
    task.game.move("samurai-1", "0812")
    assert "Play on to the end" in task.check().message
    task.game.end_phase()
    assert task.check()


def test_to_hold_a_hex_is_judged_after_the_enemys_turn_and_to_win_by_the_result(tmp_path):
    task = typed(tmp_path, "last_turn = 1\ngoals = [{kind = 'hold', hex = '0812'}, {kind = 'win'}]")
    task.game.move("samurai-1", "0812")  # Trenton, which the Bikers are too far away to attack.
    assert not task.check()
    task.game.end_phase()
    assert task.game.result.winners == ("krylon",)
    assert task.check()
    task.reset()
    task.game.end_phase()
    assert not task.check()


def test_infantry_that_joins_another_counter_is_not_lost(tmp_path):
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    game.jump(turn=2, phase="ziegler-movement")
    squads = [game.place("ziegler-infantry", "0909").id for _ in range(2)]
    author = Author(game)
    for _ in squads:
        author.press("Keep a unit")
        author.click("0909")
    author.type("Last turn", "")
    author.press("Play the solution")
    game.apply(game.action("combine", unit=squads))
    while game.phase.startswith("ziegler") and game.turn == 2:
        game.end_phase()
    assert len(lessons.assignment(author.download(tmp_path)).judge.aims) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("goals = []", "needs a goal"),
        ("goals = [{kind = 'hodl', hex = '0812'}]", "Did you mean 'hold'"),
        ("goals = [{kind = 'reach'}]", "takes a hex"),
        ("goals = [{kind = 'reach', hex = '9999'}]", "9999"),
        ("goals = [{kind = 'keep', unit = 'bikers-1'}]", "one of their own"),
        ("goals = [{kind = 'destroy', unit = 'biker-1'}]", "Did you mean 'bikers-1'"),
        ("goals = [{kind = 'win', chance = '1e999999999'}]", "from 0 to 1"),
        ("goals = [{kind = 'win', chance = 50}]", "from 0 to 1"),
        ("last_turn = 99\ngoals = [{kind = 'win'}]", "last_turn"),
        ("format = 2\ngoals = [{kind = 'win'}]", "Upgrade hexnb"),
    ],
)
def test_a_slip_in_the_file_is_named(text, words, tmp_path):
    with pytest.raises(hexnb.InvalidFile, match=f"typed.toml: assignment.*{words}"):
        typed(tmp_path, text)


def test_an_assignment_can_be_uploaded_to_the_editor_and_changed(tmp_path):
    path = set_the_trap(tmp_path)
    author = Author(hexnb.new("hot-spot", "sandbox", seed=1))
    author.board._receive({"t": "upload", "name": path.name, "revision": 0}, [path.read_bytes()])
    author.agree()
    author.press("Always", "Play the solution")
    spring_the_trap(author.board.game)
    author.choose("Check")
    assert "work 50% of the time" in author.parts["lesson"]["said"]["text"]
    author.choose("Back to its goals")
    assert author.board.game.units["samurai-1"].hex == "0506" and "Remove" in author.labels()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("ending", ["json", "toml"])
def test_a_games_hints_stay_off_in_its_files(name, ending, tmp_path):
    hexnb.new(name, seed=1, hints=False).save(tmp_path / f"game.{ending}")
    game = hexnb.load(tmp_path / f"game.{ending}").fork()
    hands = Hands(game.board(game.to_act))
    assert "Hint" not in hands.labels()
    with pytest.raises(hexnb.HexnbError, match="switched off"):
        game.hint()


def test_the_launcher_and_the_editor_switch_hints():
    launcher = hexnb.play()
    pick(launcher, "Hack & Sack New Jersey:Set up a game", "Hints:Off", "Edit, or set as homework")
    assert not launcher.game.scenario.hints
    Hands(launcher._board).press("Terms", "Hints")
    assert launcher.game.hint()
