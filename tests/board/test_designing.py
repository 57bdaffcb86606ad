"""Designing by clicks: the editor's Map and Terms pages, and the launcher's list of files."""

import pytest

import hexnb
from hexnb.session import autosave
from tests.board.test_what_if import choose, played
from tests.playing import Hands, pick

FORD = '''
game = "classic"
title = "The Ford"
sides = ["north", "south"]
units = [{ kind = "foot", hex = "0101" }, { kind = "horse", hex = "0302" }]
[map]
rows = """
. . .
. . .
"""
[counters]
foot = { side = "north", attack = 4, defend = 4, move = 3 }
horse = { side = "south", attack = 2, defend = 2, move = 5 }
'''


def editing(page, name="classic", **given):
    game = hexnb.new(name, "sandbox", seed=1, **given)
    hands = Hands(game.board(viewer="umpire"))
    choose(hands, "Edit the position", page)
    return game, hands


def downloaded(hands, folder):
    sent = []
    hands.board.send = lambda message, buffers=(): sent.append((message, buffers))
    hands.press("Download the file")
    message, [data] = next(pair for pair in sent if pair[1])
    (folder / message["name"]).write_bytes(data)
    return folder / message["name"]


@pytest.mark.parametrize(
    ("name", "options", "brush", "terrain"),
    [
        ("classic", {}, "Woods", "woods"),
        ("hack-and-sack", {}, "Water", "water"),
        ("hot-spot", {}, "Central", "central"),
        ("hnakra-wars", {"edition": 2, "terrain": "marked"}, "Difficult", "difficult"),
    ],
)
def test_painted_terrain_is_in_the_file(name, options, brush, terrain, tmp_path):
    game, hands = editing("Map", name, options=options)
    before = game.map.terrain("0707")
    hands.press(brush)
    hands.click("0706")
    hands.send(t="paint", hexes=["0707", "0606", "no such hex"])
    again = hexnb.load(downloaded(hands, tmp_path))
    assert {g.map.terrain(h) for g in (game, again) for h in ("0706", "0707", "0606")} == {terrain}
    hands.press("Undo")
    assert (
        (game.map.terrain("0706"), game.map.terrain("0707")) == (terrain, before) != (before,) * 2
    )


@pytest.mark.parametrize("name", ["hack-and-sack", "hot-spot", "hnakra-wars"])
def test_a_new_terrain_has_a_brush(name):
    bog = {"tables": {"terrains": {"bog": {"cost": 2}}}}
    game, hands = editing("Map", name, overrides=bog)
    hands.press("Bog")
    hands.click("0706")
    assert game.map.terrain("0706") == "bog"


def test_a_whole_design_is_made_by_clicks(tmp_path):
    game, hands = editing("Counters")
    hands.press("Foot")
    hands.click("0204", "0205")
    hands.press("Militia")
    hands.click("0905")
    hands.press("Map", "Hills")
    hands.send(t="paint", hexes=["0101", "0201"])
    hands.press("Objective")
    hands.click("0905", "0905")
    hands.press("Terms")
    for key, text in {"Title": "Mill <b>Hill</b>", "Goal": "Take it.", "Turn limit": "3"}.items():
        hands.send(t="type", key=key, text=text)
    file = downloaded(hands, tmp_path)
    assert file.name == "mill-b-hill-b.toml" and "\nh h . . . . . . ~ ~\n" in file.read_text()
    mine = hexnb.load(file, seed=1)
    scenario = mine.scenario
    assert (scenario.title, scenario.about, scenario.turn_limit) == (
        "Mill <b>Hill</b>",
        "Take it.",
        3,
    )
    hands.press("Done editing")
    for each in (game, mine):
        while not each.result:
            each.end_phase()
        assert (each.turn, each.score, each.result.winners) == (3, {"red": 0, "blue": 2}, ("blue",))


def test_victory_points_go_round_to_none_and_leave_no_trace():
    game, hands = editing("Map")
    hands.press("Objective")
    hands.click(*["0505"] * 6)
    hands.press("Lake")
    hands.click("0505")
    assert (game.tables["victory"]["hexes"].get("0505", 0), game.map.terrain("0505")) == (0, "lake")


def test_a_stroke_that_cannot_stand_changes_nothing():
    game, hands = editing("Map")
    game.place("foot", "0303")
    hands.press("Lake")
    hands.send(t="paint", hexes=["0302", "0303"])
    assert "0303" in hands.notice and game.map.terrain("0302") == "clear"


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("Turn limit", "six", "whole number"),
        ("Turn limit", "0", "turn_limit"),
        ("Turn limit", "1000", "999"),
        ("Title", "  ", "A title has"),
        ("Goal", "x" * 2001, "2,000"),
    ],
)
def test_bad_terms_are_refused(key, text, cause):
    game, hands = editing("Terms")
    before = game.scenario
    hands.send(t="type", key=key, text=text)
    assert cause in hands.notice and game.scenario == before


def test_a_played_game_stays_under_continue_and_drafts_do_not_pile_up():
    game, hands = played("classic")
    steps = game.step
    choose(hands, "Edit the position")
    hands.press("Map")
    assert "starts the game's history afresh" in hands.parts["overlay"]["dialog"]["text"]
    hands.press(hands.labels()[0], "Woods")
    hands.click("0101", "0102", "0103")
    draft, old = (hexnb.load(entry.path) for entry in autosave.recent())
    assert (old.step, draft.step, draft.map.terrain("0103")) == (steps, 0, "woods")
    assert draft.units == old.units == game.units


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ford.toml").write_text(FORD)
    (tmp_path / "pyproject.toml").write_text('[project]\nname = "other"\n')
    return tmp_path


def listed(launcher):
    rows = {row["title"]: row for row in launcher._menu.form["rows"]}
    return [item["label"] for item in rows["Your files"]["items"]]


def test_the_launcher_starts_a_design_as_its_file_now_reads(folder):
    launcher = hexnb.play()
    assert listed(launcher) == ["ford.toml"]
    pick(launcher, "Your files:ford.toml", "South:Computer: expert")
    (folder / "ford.toml").write_text(FORD.replace("attack = 4", "attack = 7"))
    pick(launcher, "Start")
    assert (launcher.game.players, launcher.game.counters["foot"].attack) == (
        {"south": "expert"},
        7,
    )


def test_an_owners_values_are_a_click_away_with_the_usual_options(folder):
    text = 'game = "hot-spot"\nbase = "skirmish"\n[overrides.counters.crawler]\nattack = 5\n'
    (folder / "My box.TOML").write_text(text, encoding="utf-16")
    launcher = hexnb.play()
    pick(launcher, "Your files:My box.TOML", "Start")
    assert launcher.game.counters["crawler"].attack == 5


def test_a_file_with_a_slip_is_listed_and_says_what_is_wrong(folder):
    (folder / "ford.toml").write_text(FORD.replace("attack = 4", "atack = 4"))
    launcher = hexnb.play()
    pick(launcher, "Your files:ford.toml")
    assert (
        "ford.toml" in launcher._menu.form["problem"] and "atack" in launcher._menu.form["problem"]
    )
    pick(launcher, "Hack & Sack New Jersey:Play Skirmish")
    assert launcher.game.name == "hack-and-sack"


def test_many_files_fold_and_those_beside_the_notebooks_folder_count(folder, monkeypatch):
    (folder / "notebooks").mkdir()
    monkeypatch.chdir(folder / "notebooks")
    for n in range(4):
        (folder / "notebooks" / f"{n}.toml").write_text(FORD)
    launcher = hexnb.play()
    pick(launcher, "Your files:Show all 5")
    assert listed(launcher) == ["0.toml", "1.toml", "2.toml", "3.toml", "../ford.toml"]
