"""The teacher's table of handed-in saves, and the printable sheets."""

import csv
import io
import json
import os
import re
from base64 import b64decode
from html import unescape
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import hexnb
from hexnb.classroom import uploads
from hexnb.registry import NAMES, definition_of
from tests.inside import rules_of, state_of, to_json


def skirmish(**terms):
    """A Samurai kills Bikers, worth their Attack of 1, with a forced die."""
    game = hexnb.new("hack-and-sack", "sandbox", seed=1, **terms)
    samurai, bikers = game.place("samurai", "0606"), game.place("bikers", "0706")
    game.jump(phase="krylon-combat")
    game.attack(samurai, bikers, dice=[6])
    return game


# The table


def test_each_save_is_a_row_that_tells_how_its_game_stands(tmp_path):
    game = skirmish(options={"jokes": False}, overrides={"counters": {"legion": {"move": 9}}})
    game.concede("krylon")
    game.step = 0  # Downloaded in the middle of a replay.
    game.save(tmp_path / "b.json")
    (tmp_path / "A team").mkdir()
    other = hexnb.new("hnakra-wars", seed=2**70, players={"blue": "novice"})
    other.position = {"score": {"red": "5/2"}}
    (tmp_path / "A team/game.txt").write_text(to_json(other), encoding="utf-16")
    first, second = hexnb.tabulate(str(tmp_path)).to_dict("records")
    assert second == {
        **{"file": "b.json", "problem": "", "game": "hack-and-sack"},
        **{"scenario": game.scenario.title, "turn": 1, "finished": True, "winners": "jersey"},
        **{"score_red": None, "score_blue": None, "score_krylon": 1, "score_jersey": 0},
        **{"computer": "", "steps": 5, "lines": 1, "edits": 3, "forced_dice": 1, "seed": "1"},
        "changed_rules": "jokes = False, counters.legion.move = 9",
    }
    told = ("file", "finished", "winners", "score_red", "computer", "changed_rules", "seed")
    expected = ["A team/game.txt", False, "", 2.5, "blue novice", "", str(2**70)]
    assert [first[key] for key in told] == expected


def test_each_file_that_cannot_be_read_is_named_and_the_rest_are_still_read(tmp_path):
    game = skirmish()
    for name in ("good.json", "position.toml"):
        game.save(tmp_path / name)
    (tmp_path / "cut.json").write_text(to_json(game)[:-50])
    (tmp_path / "empty.json").touch()
    (tmp_path / "essay.docx").write_bytes(b"PK\3\4\0\0")
    (tmp_path / "notes.txt").write_text("We won.")
    for hidden in (".DS_Store", ".ipynb_checkpoints/good-checkpoint.json"):
        (tmp_path / hidden).parent.mkdir(exist_ok=True)
        (tmp_path / hidden).write_text(to_json(game))
    named = "5 files: cut.json, empty.json, essay.docx, notes.txt, position.toml"
    with pytest.warns(UserWarning, match=named):
        table = hexnb.tabulate(tmp_path).set_index("file")
    causes = ["cut off", "empty", "not text", "^$", "not a saved game", "a scenario"]
    assert all(re.search(*pair) for pair in zip(causes, table.problem, strict=True))
    assert table.turn.dropna().to_dict() == {"good.json": 1}


def zipped(files):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_course_export_is_read_as_a_zip_or_in_a_folder_and_nothing_is_unpacked(tmp_path):
    save = to_json(skirmish())
    export = {
        "Ann_1_assignsubmission_file_/": "",
        "Ann_1_assignsubmission_file_/game.json": save,
        "bo\\Game.ZIP": zipped({"game.json": save, "__MACOSX/._game.json": "x", ".DS_Store": "x"}),
        "../zoë.json": save,
    }
    (tmp_path / "all.zip").write_bytes(zipped(export))
    table = hexnb.tabulate(tmp_path / "all.zip")
    assert list(table.file) == [
        "all.zip/../zoë.json",
        "all.zip/Ann_1_assignsubmission_file_/game.json",
        "all.zip/bo/Game.ZIP/game.json",
    ]
    assert list(table.score_krylon) == [1, 1, 1]
    assert table.equals(hexnb.tabulate(tmp_path))
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


def test_a_zip_that_is_damaged_or_past_a_limit_is_named_and_the_rest_are_read(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(uploads, "MOST_UNPACKED_BYTES", 100_000)
    good = zipped({"game.json": to_json(skirmish())})
    locked = bytearray(good)
    locked[good.rindex(b"PK\1\2") + 8] |= 1  # The flag for a password.
    half = zipped({"big": "x" * 60_000})
    files = {
        "1-good": (good, "^$"),
        "2-cut": (good[:-30], "damaged or cut off"),
        "3-spoiled": (good[:200] + bytes(20) + good[220:], "cannot be unpacked"),
        "4-locked": (locked, "password"),
        "5-empty": (zipped({}), "no files"),
        "6-many": (zipped(dict.fromkeys(map(str, range(2001)), "")), "limit of 2,000"),
        "7-large": (zipped({"a": "x" * 50_000, "b.zip": half}), "limit of 100,000"),
        "8-deep": (zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": good})})}), "limit of 3"),
    }
    for name, (raw, _) in files.items():
        (tmp_path / f"{name}.zip").write_bytes(raw)
    with pytest.warns(UserWarning, match="Could not read"):
        table = hexnb.tabulate(tmp_path)
    problems = {
        file.partition(".")[0]: said for file, said in zip(table.file, table.problem, strict=True)
    }
    assert [name for name, (_, said) in files.items() if not re.search(said, problems[name])] == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has other links.")
def test_a_broken_link_and_a_closed_folder_are_named(tmp_path, monkeypatch):
    def scandir(path, scan=os.scandir):
        if str(path).endswith("closed"):  # No mode would stop root.
            raise PermissionError(13, "Permission denied", path)
        return scan(path)

    (tmp_path / "closed").mkdir()
    (tmp_path / "link.json").symlink_to(tmp_path / "gone")
    monkeypatch.setattr(os, "scandir", scandir)
    with pytest.warns(UserWarning, match="2 files: closed, link.json"):
        closed, link = hexnb.tabulate(tmp_path).problem
    assert "Permission denied" in closed and "No such file" in link


def test_an_empty_folder_warns_and_a_missing_one_is_an_error(tmp_path):
    with pytest.warns(UserWarning, match="no files"):
        table = hexnb.tabulate(tmp_path)
    assert (len(table), list(table)[:2]) == (0, ["file", "problem"])
    with pytest.raises(hexnb.HexnbError, match=r"no folder .*gone"):
        hexnb.tabulate(tmp_path / "gone")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " \t=1", "a;=1", 'a;"=1', "a\r=1"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_students_text_is_no_formula_in_a_csv_file(text, separator, tmp_path):
    save = to_json(hexnb.new("hot-spot", "sandbox"))
    title = json.dumps(text)
    (tmp_path / "=sum.json").write_text(re.sub('(?<="title": )".*?"', lambda _: title, save))
    table = hexnb.tabulate(tmp_path)
    assert table.file[0] == "'=sum.json"
    assert table.scenario[0].replace("'", "").split() == text.split()
    rows = list(csv.reader(io.StringIO(table.to_csv(), newline=""), delimiter=separator))
    assert len(rows) == 2
    assert [cell for cell in rows[1] if cell.lstrip(' "').startswith(tuple("=+-@"))] == []


# The sheets


def rows_of(sheet):
    page = re.sub("<svg.*?</svg>", "", sheet.html)
    rows = re.findall("<tr>(.*?)</tr>", page, re.DOTALL)
    return [list(map(unescape, re.findall("<t[dh]>(.*?)</t[dh]>", r, re.DOTALL))) for r in rows]


def counter_row(sheet, name):
    return next(row[2:-1] for row in rows_of(sheet) if row[1] == name)


@pytest.mark.parametrize("name", NAMES)
def test_a_sheet_has_the_rules_the_credit_and_its_counters_and_needs_no_other_file(name):
    game = hexnb.new(name)
    sheet, rules, counters = hexnb.sheet(name), rules_of(game), game.counters
    text = unescape(sheet.html)
    shown = {row[1] for row in rows_of(sheet) if not row[0]}
    counters = {kind: counter for kind, counter in counters.items() if counter.name in shown}
    assert {unit.kind for unit in game.units.values()} <= set(counters)
    summary = definition_of(name).summary(state_of(game).setup, counters)
    assert len(summary) > 8 and all(note.text in text for note in summary)
    assert rules.credit in text and "Changed for this game" not in text
    assert [row[1] for row in rows_of(sheet) if not row[0]][1:] == [
        counter.name for counter in counters.values()
    ]
    assert text.count("<svg") == len(counters)
    assert not re.search(r"src=|href=|url\(|<script|@import", text)


def test_a_sheet_tells_printed_values_from_reconstructed_ones():
    sheet = hexnb.sheet("hot-spot")
    assert ["3", "NE", "NE", "C", "C", "X", "X"] in rows_of(sheet)  # 16.0
    assert ["4", "NE", "NE", "C", "X*", "X*", "X*"] in rows_of(sheet)
    assert counter_row(sheet, "Ziegler infantry") == ["1", "1", "2*", ""]
    assert "* reconstructed" in sheet.html


def test_a_sheet_follows_the_options_and_overrides_of_its_game():
    changes = {
        "counters": {"samurai": {"attack": 0, "defend": 7}},
        "tables": {"combat": {"Worse": {"1": "Dx"}}, "limits": {"guard-turn": 2}},
    }
    sheet = hexnb.sheet(
        hexnb.new("hack-and-sack", options={"zones_of_control": False}, overrides=changes)
    )
    assert counter_row(sheet, "Samurai")[:2] == ["0!", "7!"]
    assert rows_of(sheet)[1][:2] == ["1", "Dx"]
    for told in ("zones_of_control = False", "tables.limits.guard-turn = 2", "! overridden"):
        assert told in sheet.html
    assert "Attack chart, edition 2" in hexnb.sheet("hnakra-wars").html
    first = hexnb.sheet(hexnb.new("hnakra-wars", options={"edition": 1}))
    assert ["6", "-", "X", "X", "X", "X", "B", "B", "B", "B"] in rows_of(first)


def test_a_teachers_text_stays_text_on_a_sheet(tmp_path):
    mark = "<img src=x>"
    (path := tmp_path / "mine.toml").write_text(
        f'game = "hack-and-sack"\nbase = "sandbox"\ntitle = "{mark}"\nabout = "{mark}"\n'
        f'[overrides.counters.legion]\nname = "{mark}"\nabout = "{mark}"\n'
        f'[overrides.tables.conditions.haze]\nname = "{mark}"\n'
    )
    sheet = hexnb.sheet(hexnb.load(path))
    assert "<img" not in sheet.html + sheet._repr_html_()
    assert unescape(sheet.html).count(mark) == 8  # Each of the five, and the list of changes.


def test_a_sheet_is_saved_or_downloaded_as_the_same_page(tmp_path):
    sheet = hexnb.sheet("hnakra-wars")
    sheet.save(tmp_path / "sheet.html")
    offered = b64decode(re.search('base64,(.*?)"', sheet._repr_html_())[1])
    assert (tmp_path / "sheet.html").read_bytes() == offered == sheet.html.encode()
    with pytest.raises(hexnb.HexnbError, match=r"must end in \.html"):
        sheet.save(tmp_path / "sheet.pdf")
    with pytest.raises(hexnb.HexnbError, match="Did you mean 'hot-spot'"):
        hexnb.sheet("hotspot")


def test_a_print_and_play_set_has_each_counter_once_for_each_step_and_every_hex(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'game = "classic"\ntitle = "<i>Mine</i>"\nturn_limit = 3\n'
        'units = [{ kind = "foot", hex = "0101" }, { kind = "foot", hex = "0201", arrives = 2 }]\n'
        '[counters]\nfoot = { side = "red", attack = 4, defend = 2, move = 3, steps = 2 }\n'
        f'[map]\nrows = """\n{(". " * 20 + chr(10)) * 12}"""\n'
    )
    html = hexnb.sheet(hexnb.load(tmp_path / "mine.toml"), print_and_play=True).html
    figures = re.findall(r"<figure>.*?>(\d-\d-\d)<.*?<figcaption>(.*?)<", html, re.DOTALL)
    reduced = ("2-1-3", "reduced")
    assert figures == [("4-2-3", "0101"), reduced, ("4-2-3", "0201, turn 2"), reduced]
    assert "<span>1</span><span>2</span><span>3</span></div>" in html and "<i>" not in html
    tiles = html[html.index('class="tile') :]
    assert all(f">{x:02}{y:02}<" in tiles for x in range(1, 21) for y in range(1, 13))


def test_a_published_game_is_not_printed_to_play():
    with pytest.raises(hexnb.HexnbError, match="Only a design"):
        hexnb.sheet("hot-spot", print_and_play=True)
