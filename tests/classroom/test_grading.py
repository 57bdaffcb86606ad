"""From a class's files to its grade book."""

import codecs
import json
import shutil
from zipfile import ZipFile

import pytest

import hexnb
from hexnb import lessons
from hexnb.board.grade_book import GradeBook
from tests.classes import (
    five_and_five,
    machine,
    set_the_trap,
    share_the_work,
    six_and_four,
    spring_the_trap,
)
from tests.playing import GAMES, Hands, short


@pytest.fixture
def student(tmp_path, monkeypatch):
    """Have a student do some things to an exercise, and hand in."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()

    def sit(name, *deeds, make=share_the_work, games=()):
        path = tmp_path / "in" / f"{len([*tmp_path.glob('in/*')])}.json"
        with machine(tmp_path / path.stem):
            task = make()
            for deed in deeds:
                getattr(task, deed)() if isinstance(deed, str) else deed(task.game)
            lessons.hand_in(path, name=name, games=games)
        return path

    return sit


def rows(*columns, folder="in", **keywords):
    return hexnb.grade(folder, **keywords)[list(columns)].values.tolist()


def altered(path, change):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data))


def test_honest_work_hints_luck_and_the_solution_are_told_apart(student):
    student("Ann", five_and_five)
    student("Bo", six_and_four, "check", "hint", "hint", "reset", five_and_five, "check")
    student("Cy", six_and_four, "check")
    student("Di", "solve")
    student("Ed", "solve", "reset", five_and_five, "check")
    student("Flo", five_and_five, "check", "solve")
    student("Gus", "hint")
    assert rows("student", "passed", "own_work", "hints", "solution_shown", "attempts") == [
        ["Ann", True, True, 0, False, 1],
        ["Bo", True, True, 2, False, 2],
        ["Cy", False, False, 0, False, 1],
        ["Di", True, False, 0, True, 0],
        ["Ed", True, False, 0, True, 1],
        ["Flo", True, True, 0, True, 1],
        ["Gus", False, False, 1, False, 0],
    ]
    assert rows("problem", "same_as") == [["", ""]] * 7


def test_no_stored_verdict_is_trusted(student):
    altered(student("Ann", six_and_four, "check"), lambda d: d["work"][-1].update(passed=True))
    altered(student("Bo", five_and_five, "check"), lambda d: d["work"][-1].update(passed=False))
    teleport = [{"actions": [{"kind": "move", "unit": "chariot-1", "to": "0101"}]}]
    altered(student("Cy", five_and_five, "check"), lambda d: d["work"][-1].update(steps=teleport))
    assert rows("passed") == [[False], [True], [False]]
    assert rows("notes")[2] == ["The rules do not allow step 1 of this answer."]


def test_edits_and_forced_dice_show_and_win_nothing(student):
    student("Ann", lambda g: (g.remove("bikers-1"), g.remove("bikers-2")), "check")

    def loaded(game):
        game.attack(["chariot-1", "chariot-2"], "bikers-1")
        game.attack(["samurai-1", "samurai-2"], "bikers-2", dice=[6, 6])

    student("Bo", loaded, "check")
    assert rows("passed", "edits", "forced_dice") == [[False, 2, 0], [False, 0, 2]]


def test_a_copy_shows_even_under_another_name_and_with_more_work(student, tmp_path):
    original = student("Ann", five_and_five, "check")
    with machine(tmp_path / "bo"):
        lessons.progress()._receive({"t": "upload", "name": "x"}, [original.read_bytes()])
        lessons.exercise("hack-and-sack", "gang-up").hint()
        lessons.hand_in("in/bo.json", "Bo")
    student("Cy", five_and_five, "check")
    assert rows("student", "same_as") == [
        ["Ann", "Bo (bo.json)"],
        ["Bo", "Ann (0.json)"],
        ["Bo", ""],
        ["Cy", ""],
    ]


def test_a_game_says_who_really_took_each_step(student):
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    hands = Hands(game.board())
    hands.press("Hint", "Follow hint")
    hands.board.close()
    game.apply(game.hint().action)
    game.apply(game.actions()[0])
    game.players = {"krylon": "expert", "jersey": "random"}
    game.autoplay()
    game.players = {"jersey": "expert"}
    student("Ann", games=[game])
    ((who, hints, problem),) = rows("played_by", "hints", "problem")
    assert who.startswith("krylon: hint 0-1, cell 2, expert 3-") and "; jersey: random " in who
    assert (hints, problem, who.count("expert")) == (2, "", 1)
    assert hexnb.tabulate("in").computer.tolist() == ["jersey expert"]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_played_again_so_a_changed_score_shows(name, student):
    game = hexnb.new(name, short(name), seed=1)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(2)
    game.save("in/honest.json")
    shutil.copy("in/honest.json", "in/twin.json")
    score = {"score": {**game.position["score"], game.sides[0]: 99}}
    path = student("Zed", games=[game])
    altered(path, lambda d: d["games"][0]["lines"][0]["steps"][-1]["changes"].update(score))
    honest, _, changed = rows("problem", "same_as")
    assert honest[0] == "" and "twin.json" in honest[1]
    assert changed[0].startswith(f"Step {game.step} does not follow")


def test_a_boards_download_of_an_exercise_is_judged_too(student):
    task = share_the_work()
    task.solve()
    task.game.save("in/di.json")
    assert rows("student", "exercise", "own_work", "solution_shown") == [
        ["di", "share-the-work", False, True]
    ]


def test_a_zip_with_damaged_files_gives_a_row_for_each(student, tmp_path):
    good = student("Ann", five_and_five).read_bytes()
    files = {
        "Ann_1_file/a.json": codecs.BOM_UTF16_LE + good.decode().encode("utf-16-le"),
        "cut.json": good[:200],
        "empty.json": b"",
        "essay.docx": b"PK\x03\x04",
        "later.json": good.replace(b'"hand_in": 1', b'"hand_in": 2'),
        "odd.json": good.replace(b"share-the-work", b"share-the-fun"),
        "wrong.json": good.replace(b'"kind": "move"', b'"kind": 7'),
    }
    with ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    found = {
        file.partition("/")[2]: why for file, why in rows("file", "problem", folder="class.zip")
    }
    assert found.keys() == files.keys() and found.pop("Ann_1_file/a.json") == ""
    for name, words in {
        **{"cut": "cut off", "empty": "is empty", "later": "Upgrade hexnb"},
        **{"odd": "not one of hexnb's", "wrong": "work[0].kind"},
    }.items():
        assert words in found[f"{name}.json"]
    assert found["essay.docx"]


def test_an_assignment_is_judged_by_the_teachers_copy(student, tmp_path):
    (tmp_path / "set").mkdir()
    path = set_the_trap(tmp_path / "set")
    (easy := tmp_path / "set/easy.toml").write_text(path.read_text().replace('"1/2"', '"1/6"'))
    student("Ann", spring_the_trap, make=lambda: lessons.assignment(path))
    student("Bo", lambda g: spring_the_trap(g, "0708"), make=lambda: lessons.assignment(easy))
    assert rows("passed", exercises=[path]) == [[True], [False]]
    assert all("own copy" in notes for (notes,) in rows("notes"))
    shutil.copy(path, tmp_path)
    assert rows("passed") == [[True], [False]]


def test_an_exercise_written_in_a_cell_is_graded_if_it_is_passed(student):
    def make():
        game = hexnb.new("hack-and-sack", "sandbox", seed=1)
        game.place("samurai", "0607")
        return lessons.Exercise(
            game, "Go.", lambda g: g.units["samurai-1"].hex == "0707", name="go"
        )

    student("Ann", lambda g: g.move("samurai-1", "0707"), make=make)
    assert "exercises=" in rows("problem")[0][0]
    assert rows("passed", exercises=[make()]) == [[True]]


def test_grading_records_nothing_and_counts_its_files(student, autosaves, capsys):
    student("Ann", five_and_five)
    hexnb.grade("in")
    assert "0/1" in "".join(capsys.readouterr()) and not autosaves.parent.exists()


def test_the_teachers_page_has_the_grid_the_commonest_mistake_and_a_safe_csv(student):
    def mirrored(game):
        game.attack(["samurai-2", "samurai-1"], "bikers-2")
        game.attack(["chariot-2", "chariot-1"], "bikers-1")

    student("<img src=x>", lambda g: g.attack("chariot-1", "bikers-1"), "check")
    student("=1+1", six_and_four, "check", "reset", five_and_five)
    student("Cy", mirrored, "check")
    student("cy", "solve")
    book = GradeBook("in", None)
    book.grade()
    page = "".join(getattr(part, "value", "") for part in book.children)
    assert "<img" not in page and "&lt;img src=x&gt;, share-the-work: not solved" in page
    menu, caption, board = book.children[-1].children
    assert menu.value == "share-the-work, answer 1: 2 students"
    assert "=1+1 and Cy" in caption.value
    arrows = {(mark.start, mark.end) for mark in board.marks}
    assert arrows == {("0607", "0707"), ("0806", "0707"), ("0808", "0807"), ("0907", "0807")}
    csv = codecs.decode(page.partition("base64,")[2].partition('"')[0].encode(), "base64")
    assert csv.decode("utf-8-sig").splitlines() == [
        "student,solved,hack-and-sack: share-the-work",
        "<img src=x>,0,not solved",
        "'=1+1,1,solved",
        "Cy,0,solution shown",
    ]
    book.close()
    assert board.comm is None
