"""Work is recorded as it happens, comes back after a restart, and travels in one file."""

import json
import re
from pathlib import Path

import pytest

import hexnb
from hexnb import lessons
from hexnb.lessons import courses, record
from hexnb.session import autosave
from tests.classes import five_and_five, machine, share_the_work, six_and_four
from tests.playing import Hands

FIXTURES = Path(__file__).parents[1] / "fixtures" / "homework-1"


def said(hands):
    return hands.parts["lesson"]["said"]["text"]


def strip(hands):
    return [button["label"] for button in hands.parts["lesson"]["buttons"]]


def ticks(page):
    rows = (lesson for course in page["courses"] for lesson in course["lessons"])
    return {t["name"]: t["is"] for row in rows for t in row["ticks"] if t["is"] != "new"}


def solved():
    task = share_the_work()
    five_and_five(task.game)
    assert task.check()
    return task


def test_a_click_is_on_disk_at_once_and_the_board_comes_back_as_it_was_left():
    hands = Hands(lessons.exercise("hack-and-sack", "gang-up").game.board())
    hands.click("samurai-1", "0707")
    hands.choose("Hint")
    again = lessons.exercise("hack-and-sack", "gang-up", resume=True)
    assert again.game.units["samurai-1"].hex == "0707"
    assert [decision.by for decision in again.game.decisions()] == ["person"]
    assert again.hint() == again.hints[1]
    assert lessons.exercise("hack-and-sack", "gang-up").game.step == 0


def test_a_solved_exercise_comes_back_solved_and_a_reset_one_empty():
    task = solved()
    again = share_the_work(resume=True)
    assert again.game.log == task.game.log
    assert said(Hands(again.game.board())).startswith("Solved.")
    again.reset()
    assert share_the_work(resume=True).game.step == 0
    assert ticks(lessons.progress()._page) == {"share-the-work": "solved"}


def test_a_line_that_a_kill_cut_short_costs_nothing_else(autosaves):
    solved()
    with (autosaves.parent / "progress.jsonl").open("a") as file:
        file.write('\n{"progress": 1, "game": "hack-an')
    lessons.exercise("hack-and-sack", "gang-up").hint()
    assert ticks(lessons.progress()._page) == {"share-the-work": "solved", "gang-up": "tried"}


def test_the_solution_earns_no_tick():
    assert share_the_work().solve()
    assert ticks(lessons.progress()._page) == {"share-the-work": "tried"}


def test_a_folder_that_cannot_be_written_is_said_and_the_exercise_goes_on(tmp_path):
    (tmp_path / "file").touch()
    with machine(tmp_path / "file"):
        task = share_the_work()
        hands = Hands(task.game.board())
        five_and_five(task.game)
        hands.choose("Check")
    assert said(hands).startswith("Solved.") and "cannot be recorded" in said(hands)


def test_a_solved_exercise_says_how_many_remain_and_leads_on(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2] / "tutorials/hack-and-sack")
    hands = Hands(solved().game.board())
    assert "1 of 4 in this lesson, with 3 to go" in said(hands)
    assert strip(hands) == ["Next exercise", "Reset"]
    assert hands.parts["head"]["prompt"] == "Solved."
    assert lessons.progress()._page["next"]["link"] == "2-combat.ipynb"
    for name in ("gang-up", "pick-the-target", "cut-the-retreat"):
        task = lessons.exercise("hack-and-sack", name)
        task.solution(task.game)
        task.check()
    assert Hands(task.game.board()).parts["lesson"]["buttons"][0]["link"] == "3-special-units.ipynb"


@pytest.mark.parametrize("game", ["hack-and-sack", "hot-spot", "hnakra-wars"])
def test_every_exercise_has_a_lesson(game):
    assert all(courses.lesson_of((game, name)) for name in lessons.exercises(game))


def test_the_launcher_shows_ticks_and_where_to_carry_on():
    solved()
    shown = hexnb.play()._menu.form["ticks"]
    assert ticks(shown) == {"share-the-work": "solved"}
    assert shown["next"]["title"].endswith("Odds and results")


def handed_in_by_clicks(name, games=()):
    widget, files = lessons.progress(), {}
    widget.send = lambda message, buffers: files.update({message["name"]: buffers[0]})
    keys = [game["key"] for game in widget._page["form"]["games"]]
    widget._receive({"t": "hand in", "student": name, "games": [keys[n] for n in games]})
    return files, widget._page["said"]["text"]


def test_one_file_carries_exercises_and_games_to_another_machine(tmp_path):
    solved().hint()
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    Hands(game.board()).press("Hint", "Follow hint")
    ((name, data),) = handed_in_by_clicks(" Zo\u00eb  O'Neil/../x ", [0])[0].items()
    assert name.startswith("Zo\u00eb-O-Neil-x-hexnb-") and name.endswith(".json")
    work = record.read()
    with machine(tmp_path):
        launcher = hexnb.play()
        for _ in range(2):
            launcher._receive({"name": name}, [data])
        assert launcher._menu.form["progress"]["form"]["student"] == "Zo\u00eb O'Neil/../x"
        assert record.read() == work
        (save,) = autosave.recent()
        assert hexnb.load(save.path).log == game.log
        launcher._receive({"t": "start afresh"})
        assert not record.read() and len([*tmp_path.glob("hexnb/progress-*.jsonl")]) == 1


@pytest.mark.parametrize(("name", "words"), [(" ", "needs your name"), ("Ann", "nothing to hand")])
def test_a_hand_in_needs_a_name_and_some_work(name, words):
    files, text = handed_in_by_clicks(name)
    assert not files and words in text


def test_a_damaged_upload_changes_nothing(tmp_path):
    solved()
    lessons.hand_in(tmp_path / "ann.json", "Ann", [hexnb.new("hot-spot", seed=1)])
    data = json.loads((tmp_path / "ann.json").read_bytes())
    data["games"][0]["game"] = "chess"
    with machine(tmp_path):
        widget = lessons.progress()
        widget._receive({"t": "upload", "name": "ann.json"}, [json.dumps(data).encode()])
        assert widget._page["said"]["text"].startswith("ann.json: There is no game 'chess'")
        assert not record.read()
    with pytest.raises(hexnb.InvalidFile, match="It is a hand-in"):
        hexnb.load(tmp_path / "ann.json")


def test_the_first_formats_still_open(autosaves):
    autosaves.parent.mkdir()
    (autosaves.parent / "progress.jsonl").write_bytes((FIXTURES / "progress.jsonl").read_bytes())
    assert ticks(lessons.progress()._page) == {"share-the-work": "solved", "The trap": "tried"}
    assert lessons.assignment(FIXTURES / "The-trap.toml").solve()
    rows = hexnb.grade(FIXTURES / "handed-in").fillna({"exercise": "", "passed": False})
    assert rows[["exercise", "passed", "hints", "solution_shown", "problem"]].values.tolist() == [
        ["share-the-work", True, 1, False, ""],
        ["The trap", True, 0, True, ""],
        ["", False, 1, False, ""],
    ]


# Feedback


def test_luck_is_called_luck_with_a_fall_that_fails_and_the_idea():
    task = share_the_work()
    hands = Hands(task.game.board())
    six_and_four(task.game)
    assert not {"bikers-1", "bikers-2"} & task.game.units.keys()
    hands.choose("Check")
    # On column 4, only a 1 leaves the defender in place.
    assert "only by luck. These orders work 83% of the time" in said(hands)
    assert "On a 1: " in said(hands) and "The Bikers in 0807 hold on." in said(hands)
    assert said(hands).endswith(f"The idea: {task.judge.idea}")
    before = task.game.position
    hands.choose("Show it fail")
    assert "bikers-2" in [piece["id"] for piece in hands.parts["pieces"]]
    hands.press("Back to the game")
    assert task.game.position == before and len(task.game.lines) == 1


def test_a_verdict_outlasts_the_computers_answer():
    task = lessons.exercise("hack-and-sack", "gang-up")
    hands, table = Hands(task.game.board()), task._table
    task.game.move("chariot-1", "0808")
    task.game.end_phase()
    plan = table.definition.rules.attack_actions(
        table.timeline.now.state,
        task.game.action("attack", unit="chariot-1", target="bikers-1"),
        True,
    )
    table.play("krylon", plan, None, [3])
    assert task.game.to_act == "jersey"
    task.check()
    task.game.autoplay()
    assert task.game.to_act != "jersey" or task.game.phase != "krylon-combat"
    assert said(hands).startswith("Not yet.")


def test_an_exercises_board_has_one_main_button_one_phase_and_no_score():
    hands = Hands(lessons.exercise("hack-and-sack", "two-flags").game.board())
    head = hands.parts["head"]
    buttons = (*head["buttons"], *hands.parts["lesson"]["buttons"])
    assert [button["label"] for button in buttons if button.get("primary")] == ["Check"]
    assert (len(head["phases"]), head["score"], head["status"]) == (1, [], [])
    assert not re.search("Camden|State of the State", str(hands.parts["panel"]))
